package compare

import (
	"fmt"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// contestSections cuts the contests to about limit rows each.
func (v *view) contestSections(limit int) (sections []answer.Section) {
	contests := v.shownContests()
	forecast := false // whether any row or sentence says how many deals are needed
	for _, c := range contests[:min(limit/2, len(contests))] {
		sections = append(sections, v.contestSection(c, limit, v.hasSentence(contests, c)))
		for i := range c.Standings[:min(limit, len(c.Standings))] {
			d := v.differenceFor(c, i)
			forecast = forecast || d != nil && d.Needed > 0
		}
	}
	if len(sections) == 0 {
		return nil
	}
	last := &sections[len(sections)-1]
	if more := len(contests) - len(sections); more > 0 {
		last.Notes = append(last.Notes, fmt.Sprintf("compare.csv has %s.", words.Plural(more, "more contest")))
	}
	last.Notes = append(last.Notes, v.guarantee())
	if forecast {
		last.Notes = append(last.Notes, "The deals needed for a pair assume that its estimate is the truth.")
	}
	return sections
}

// guarantee says how differences are taken, and what their bounds promise.
func (v *view) guarantee() string {
	e := v.Experiment
	text := "Differences are taken deal by deal, and all of their bounds hold at once"
	if !e.Repeatable() {
		text = "A program here does not repeat its games, so they are not paired. The bounds of all differences hold at once"
	}
	text += ", with " + words.Percent(e.Confidence) + " confidence"
	if slices.ContainsFunc(v.c.Differences(), func(d *Difference) bool { return d.Assumed }) {
		text += ", if " + e.MeasureName(v.c.Measure) + " keeps to the range seen so far"
	}
	return text + "."
}

func (v *view) crossSections(limit int) (sections []answer.Section) {
	for _, t := range v.c.CrossTables[:min(limit/4, len(v.c.CrossTables))] {
		sections = append(sections, v.crossSection(t))
	}
	if more := len(v.c.CrossTables) - len(sections); more > 0 {
		last := &sections[len(sections)-1]
		last.Notes = append(last.Notes, fmt.Sprintf("equilibrium.csv has %s.", words.Plural(more, "more setting")))
	}
	return sections
}

// brief leaves out the grid of a cross table that is too wide for the terminal.
func (v *view) brief() []answer.Part {
	parts := []answer.Part{answer.Plain(v.contestSections(overview.ShortListing)...)}
	for _, whole := range v.crossSections(overview.ShortListing) {
		bare := answer.Section{Heading: whole.Heading, Notes: append([]string{"It is too wide to show here; see summary.md."}, whole.Notes...)}
		parts = append(parts, answer.Part{Layouts: [][]answer.Section{{whole}, {bare}}})
	}
	return parts
}

// contestSection leaves out the differences that the contest's sentence gives, if it has one.
func (v *view) contestSection(c *Contest, limit int, hasSentence bool) answer.Section {
	scale := v.c.Measure.Scale()
	g := &answer.Grid{Header: []string{"rank", "agent", "deals", v.measureLabel(c), scale.Heading("difference"), "ahead/behind", "verdict"}, Text: 2}
	s := answer.Section{Heading: v.name(c), Grid: g}
	if v.c.LowerIsBetter {
		s.Heading += " (lower is better)"
	}
	for i, standing := range c.Standings[:min(limit, len(c.Standings))] {
		if i == 0 && c.Final != nil {
			standing = c.Final
		}
		d := v.differenceFor(c, i)
		if hasSentence && d != nil && d.Fresh {
			d = nil
		}
		g.Rows = append(g.Rows, v.standingRow(c, i+1, standing, d))
	}
	const differenceColumn, leadColumn = 4, 5
	switch {
	case hasSentence && !v.c.Best && len(c.Standings) == 2:
		dropColumns(g, differenceColumn, len(g.Header))
	case !slices.ContainsFunc(c.Differences, func(d *Difference) bool { return d.Lead != nil }):
		dropColumns(g, leadColumn, leadColumn+1)
	}
	g.Remarks = len(g.Header) > differenceColumn
	if c.Final != nil {
		s.Notes = append(s.Notes, fmt.Sprintf("The first row is from fresh deals. The others are from the deals that chose the pick, which flatter the leaders: it had %s there.", v.figure(c.Standings[0])))
	}
	if more := len(c.Standings) - limit; more > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("summary.csv has %s.", words.Plural(more, "more agent")))
	}
	return s
}

func dropColumns(g *answer.Grid, from, to int) {
	g.Header = slices.Delete(g.Header, from, to)
	for i, row := range g.Rows {
		g.Rows[i] = slices.Delete(row, from, to)
	}
}

// differenceFor returns the difference that goes beside a contest's ith standing, or nil.
func (v *view) differenceFor(c *Contest, i int) *Difference {
	agent := c.Standings[i].Agent
	switch {
	case v.c.Best:
		// Only the winner has fresh differences, and it has no others.
		if j := slices.IndexFunc(c.Differences, func(d *Difference) bool { return d.A == agent }); j >= 0 {
			return c.Differences[j]
		}
	case v.c.Baseline != "":
		return c.Between(agent, v.c.Baseline)
	case i+1 < len(c.Standings):
		return c.Between(agent, c.Standings[i+1].Agent)
	}
	return nil
}

func (v *view) figure(s *Standing) string {
	if s.Games == 0 {
		return "none"
	}
	return v.c.Measure.Scale().Short(s.Interval)
}

func (v *view) standingRow(c *Contest, rank int, s *Standing, d *Difference) []string {
	var difference, lead, remark string
	switch {
	case d != nil:
		remark = v.remark(c, s, d)
		if d.known() {
			difference = v.c.Measure.Scale().Difference(d.Interval)
		}
		if d.Lead != nil {
			lead = share(d.Lead.A) + "/" + share(d.Lead.B)
		}
	case s == c.Final:
		remark = "the pick"
	case s.Threat:
		remark = "undecided: it never met the leader"
	case s.Agent == v.c.Baseline:
		remark = "the baseline"
	}
	return []string{strconv.Itoa(rank), s.Agent, words.Count(s.Games), v.figure(s), difference, lead, remark}
}

// remark gives the verdict beside a standing.
func (v *view) remark(c *Contest, s *Standing, d *Difference) string {
	rival := d.B
	if c.Final != nil && rival == c.Final.Agent {
		rival = "the pick"
	}
	text := v.relation(d.Verdict) + " " + rival
	switch {
	case d.Fresh:
		text += ", on fresh deals"
	case d.Games != s.Games:
		text += ", over " + words.Plural(d.Games, "deal")
	}
	switch {
	case d.Verdict != stats.Undecided:
	case v.c.Best && !d.Fresh && !s.Threat:
		text += "; at most the margin ahead"
	case d.Needed > 0:
		text += "; " + needed(d)
	}
	return text
}

// crossNames names the rows and columns of a cross table. Where each deal is
// played from both seats, neither belongs to a side.
func (v *view) crossNames() (rows, columns string) {
	if v.c.Rotated {
		return "player", "opponent"
	}
	return v.Experiment.Game.Sides[0].Name, v.Experiment.Game.Sides[1].Name
}

func (v *view) crossSection(t *CrossTable) answer.Section {
	first, second := v.crossNames()
	figure := v.Experiment.MeasureLabel(0, overview.Score)
	if v.c.Rotated {
		figure = "player's score from both seats"
	}
	g := &answer.Grid{Header: append([]string{first + ` \ ` + second}, t.Columns...), Text: 1}
	least, most := t.Scores[0][0].Games, int64(0)
	for i, scores := range t.Scores {
		row := []string{t.Rows[i]}
		for _, s := range scores {
			row = append(row, words.Rates.Short(s.Interval))
			least, most = min(least, s.Games), max(most, s.Games)
		}
		g.Rows = append(g.Rows, row)
	}
	s := answer.Section{Heading: fmt.Sprintf("Cross table%s: the %s, with %s, over %s", at(t.Setting), figure, v.Intervals(), words.Span(least, most, "deal")), Grid: g}
	note := fmt.Sprintf("At equilibrium, by these estimates, the %s plays %s, and the %s plays %s.", first, mix(t.Rows, t.RowMix), second, mix(t.Columns, t.ColumnMix))
	if t.level() {
		note = "Every pairing has the same estimate, so any mix is an equilibrium."
	}
	s.Notes = []string{note}
	return s
}

// level reports whether all scores are the same.
func (t *CrossTable) level() bool {
	return !slices.ContainsFunc(slices.Concat(t.Scores...), func(s Standing) bool { return s.Value != t.Scores[0][0].Value })
}

// These weights round to 100% and to 0%.
const always, never = 0.995, 0.005

func mix(agents []string, weights []float64) string {
	var parts []string
	for i, weight := range weights {
		switch {
		case weight >= always:
			return agents[i] + " always"
		case weight >= never:
			parts = append(parts, fmt.Sprintf("%s %.0f%%", agents[i], 100*weight))
		}
	}
	if parts == nil {
		return "no agent as much as 1% of the time"
	}
	return words.List(parts) + " of the time"
}
