package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/study/cells"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// contestSections cuts the contests to about limit rows each.
func (v *view) contestSections(limit int) (sections []answer.Section) {
	contests := v.shownContests()
	for _, c := range contests[:min(limit/2, len(contests))] {
		sections = append(sections, v.contestSection(c, limit))
	}
	if len(sections) == 0 {
		return nil
	}
	last := &sections[len(sections)-1]
	if more := len(contests) - len(sections); more > 0 {
		last.Notes = append(last.Notes, fmt.Sprintf("compare.csv has %s.", words.Plural(more, "more contest")))
	}
	last.Notes = append(last.Notes, fmt.Sprintf("Differences are taken deal by deal, and all of their bounds hold at once, with %s confidence.", words.Percent(v.Experiment.Confidence)))
	return sections
}

func (v *view) crossSections(limit int) (sections []answer.Section) {
	for _, t := range v.c.CrossTables[:min(limit/4, len(v.c.CrossTables))] {
		sections = append(sections, v.crossSection(t))
	}
	return sections
}

// brief leaves out the grid of a cross table that is too wide for the terminal.
func (v *view) brief() []answer.Part {
	parts := []answer.Part{answer.Plain(v.contestSections(cells.ShortListing)...)}
	for _, whole := range v.crossSections(cells.ShortListing) {
		bare := answer.Section{Heading: whole.Heading, Notes: append([]string{"It is too wide to show here; see summary.md."}, whole.Notes...)}
		parts = append(parts, answer.Part{Layouts: [][]answer.Section{{whole}, {bare}}})
	}
	return parts
}

func (v *view) contestSection(c *Contest, limit int) answer.Section {
	scale, baseline := v.c.Measure.Scale(), v.c.Baseline
	g := &answer.Grid{Header: []string{"rank", "agent", "deals", v.measureLabel(c), scale.Heading("difference"), "verdict"}, Text: 2, Remarks: true}
	s := answer.Section{Heading: v.name(c), Grid: g}
	if v.c.LowerIsBetter {
		s.Heading += " (lower is better)"
	}
	for i, standing := range c.Standings[:min(limit, len(c.Standings))] {
		var d *Difference
		switch {
		case v.c.Best:
			if j := slices.IndexFunc(c.Differences, func(d *Difference) bool { return !d.Fresh && d.A == standing.Agent }); j >= 0 {
				d = c.Differences[j]
			}
		case baseline != "":
			d = c.Between(standing.Agent, baseline)
		case i+1 < len(c.Standings):
			d = c.Between(standing.Agent, c.Standings[i+1].Agent)
		}
		difference, verdict := "", ""
		if d != nil {
			phrases := map[stats.Verdict]string{stats.Better: "better than ", stats.Worse: "worse than ", stats.Equivalent: "equivalent to ", stats.Undecided: "undecided against "}
			difference, verdict = scale.Difference(d.Interval), phrases[d.Verdict]+d.B+needed(d, "; ")
		} else if standing.Agent == baseline {
			verdict = "the baseline"
		}
		g.Rows = append(g.Rows, []string{strconv.Itoa(i + 1), standing.Agent, words.Count(standing.Games), scale.Short(standing.Interval), difference, verdict})
	}
	if more := len(c.Standings) - limit; more > 0 {
		s.Notes = []string{fmt.Sprintf("compare.csv has %s.", words.Plural(more, "more agent"))}
	}
	return s
}

// crossNames names the rows and columns of a cross table. Where each deal is
// played from both seats, neither belongs to a side.
func (v *view) crossNames() (rows, columns string) {
	if v.c.BothSeats {
		return "player", "opponent"
	}
	return v.Experiment.Game.Sides[0].Name, v.Experiment.Game.Sides[1].Name
}

func (v *view) crossSection(t *CrossTable) answer.Section {
	first, second := v.crossNames()
	figure := v.Experiment.MeasureLabel(0, cells.Score)
	if v.c.BothSeats {
		figure = "player's score from both seats"
	}
	g := &answer.Grid{Header: append([]string{first + ` \ ` + second}, t.Columns...), Text: 1}
	least, most := t.Scores[0][0].Games, int64(0)
	for i, scores := range t.Scores {
		row := []string{t.Rows[i]}
		for _, s := range scores {
			row, least, most = append(row, words.Rates.Short(s.Interval)), min(least, s.Games), max(most, s.Games)
		}
		g.Rows = append(g.Rows, row)
	}
	deals := strings.Join(slices.Compact([]string{words.Count(least), words.Count(most)}), " to ")
	s := answer.Section{Heading: fmt.Sprintf("Cross table%s: the %s, with %s, over %s deals", at(t.Setting), figure, v.Intervals(), deals), Grid: g}
	s.Notes = append(s.Notes, fmt.Sprintf("At equilibrium the %s plays %s, and the %s plays %s.", first, mix(t.Rows, t.RowMix), second, mix(t.Columns, t.ColumnMix)))
	return s
}

func mix(agents []string, weights []float64) string {
	var parts []string
	for i, weight := range weights {
		switch {
		case weight >= 0.995:
			return agents[i] + " always"
		case weight >= 0.005:
			parts = append(parts, fmt.Sprintf("%s %.0f%%", agents[i], 100*weight))
		}
	}
	return words.List(parts) + " of the time"
}
