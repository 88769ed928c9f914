package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// ContestName says who is compared, and where.
func ContestName(r *study.Results, c *study.Contest) string {
	name := seat(r, c.Side)
	name = strings.ToUpper(name[:1]) + name[1:]
	if c.Opponent != "" {
		name += " against " + c.Opponent
	}
	if c.Setting != "" {
		name += ", at " + c.Setting
	}
	return name
}

// seat says from where a side's agents played.
func seat(r *study.Results, side int) string {
	name := r.Experiment.Game.Sides[side].Name
	switch {
	case !r.Comparison.BothSeats:
		return "as " + name
	case len(r.Experiment.Compare.Sides) == 2 && !sameAgents(r):
		return "from both seats (the agents of " + name + ")"
	}
	return "from both seats"
}

// Contests returns the contests worth showing. Where deals are played from both
// seats, the second side's repeat the first's if it has the same agents.
func Contests(r *study.Results) []*study.Contest {
	mirrored := r.Comparison.BothSeats && len(r.Experiment.Compare.Sides) == 2 && sameAgents(r) && r.Experiment.FullGrid()
	return slices.DeleteFunc(slices.Clone(r.Comparison.Contests), func(c *study.Contest) bool { return mirrored && c.Side == 1 })
}

func sameAgents(r *study.Results) bool {
	return slices.Equal(r.Experiment.AgentNames(0), r.Experiment.AgentNames(1))
}

// CompareLabel names the figure that a contest compares.
func CompareLabel(r *study.Results, c *study.Contest) string {
	e := r.Experiment
	label := MeasureLabel(e, c.Side, e.Compare.Measure)
	if owner, rest := e.Owner(e.Compare.Measure); owner >= 0 {
		return "mean own " + rest
	}
	if r.Comparison.BothSeats {
		return strings.TrimPrefix(label, e.Game.Sides[c.Side].Name+" ")
	}
	return label
}

// claim words a difference as a clause.
func (v *view) claim(c *study.Contest, d *study.Difference) string {
	scale, deals := ScaleOf(v.e.Compare.Measure), Plural(d.Games, "deal")
	switch d.Verdict {
	case stats.Better, stats.Worse:
		gap := scale.Gap(d.Interval)
		if !scale.Rate {
			gap += " in " + CompareLabel(v.Results, c)
		}
		return fmt.Sprintf("%s is %s than %s by %s, over %s", d.A, d.Verdict, d.B, gap, deals)
	case stats.Equivalent:
		return fmt.Sprintf("%s is equivalent to %s: the difference, %s over %s, is within ±%s", d.A, d.B, scale.Difference(d.Interval), deals, scale.Amount(v.e.Compare.Margin))
	}
	return fmt.Sprintf("%s cannot yet be told from %s: the difference is %s over %s%s", d.A, d.B, scale.Difference(d.Interval), deals, needed(d, "; "))
}

func needed(d *study.Difference, gap string) string {
	if d.Needed == 0 {
		return ""
	}
	return gap + "about " + Count(d.Needed) + " deals would settle it"
}

func (v *view) compareAnswer() (sentences []string) {
	const most = 6
	contests := Contests(v.Results)
	if len(contests) > most {
		sentences = v.leaders(contests, 1)
	} else {
		sentences = v.leaders(contests, 3)
		for _, c := range contests {
			sentences = append(sentences, ContestName(v.Results, c)+": "+v.contestAnswer(c)+".")
		}
	}
	for _, t := range v.Comparison.CrossTables[:min(3, len(v.Comparison.CrossTables))] {
		if slices.Max(t.RowMix) < 0.995 && slices.Max(t.ColumnMix) < 0.995 {
			first, _ := v.crossNames()
			sentences = append(sentences, fmt.Sprintf("By the estimated scores no one agent is best against all%s: the %s does best to play %s.", at(t.Setting), first, mix(t.Rows, t.RowMix)))
		}
	}
	return sentences
}

func at(setting string) string {
	if setting == "" {
		return ""
	}
	return ", at " + setting
}

func (v *view) contestAnswer(c *study.Contest) string {
	first, baseline := c.Standings[0].Agent, v.e.Compare.Baseline
	switch {
	case c.Final != nil:
		text := fmt.Sprintf("%s is the pick of %s. On %s that did not choose it, its %s is %s", first, Plural(len(c.Standings), "agent"),
			Plural(c.Final.Games, "deal"), CompareLabel(v.Results, c), ScaleOf(v.e.Compare.Measure).Full(c.Final.Interval))
		for _, d := range c.Differences {
			if d.Fresh {
				text += ". On those, " + v.claim(c, d)
			}
		}
		return text
	case v.Best:
		return first + " leads so far"
	case len(c.Differences) == 1 && baseline != "":
		return v.claim(c, c.Differences[0])
	case baseline != "":
		var parts []string
		for _, kind := range []struct {
			verdict stats.Verdict
			words   string
		}{{stats.Better, "better than"}, {stats.Equivalent, "equivalent to"}, {stats.Worse, "worse than"}, {stats.Undecided, "undecided against"}} {
			var agents []string
			for _, d := range c.Differences {
				if d.Verdict == kind.verdict {
					agents = append(agents, d.A)
				}
			}
			if agents != nil {
				parts = append(parts, fmt.Sprintf("%s %s %s %s", list(agents), map[bool]string{true: "is", false: "are"}[len(agents) == 1], kind.words, baseline))
			}
		}
		return strings.Join(parts, "; ")
	}
	lead := "no agent is proved best; "
	if leader(c) != "" {
		lead = first + " is best; "
	}
	if len(c.Standings) == 2 {
		lead = ""
	}
	if d := c.Between(first, c.Standings[1].Agent); d != nil {
		return lead + v.claim(c, d)
	}
	return first + " leads so far"
}

func (v *view) compareSections(limit, width int) (sections []Section) {
	contests := Contests(v.Results)
	for _, c := range contests[:min(limit/2, len(contests))] {
		sections = append(sections, v.contestSection(c, limit))
	}
	if len(sections) == 0 {
		return nil
	}
	last := &sections[len(sections)-1]
	if more := len(contests) - len(sections); more > 0 {
		last.Notes = append(last.Notes, fmt.Sprintf("compare.csv has %s.", Plural(more, "more contest")))
	}
	last.Notes = append(last.Notes, fmt.Sprintf("Differences are taken deal by deal, and all of their bounds hold at once, with %s confidence.", Percent(v.e.Confidence)))
	for _, t := range v.Comparison.CrossTables[:min(limit/4, len(v.Comparison.CrossTables))] {
		sections = append(sections, v.crossSection(t, width))
	}
	return sections
}

func (v *view) contestSection(c *study.Contest, limit int) Section {
	scale, baseline := ScaleOf(v.e.Compare.Measure), v.e.Compare.Baseline
	g := &Grid{Header: []string{"rank", "agent", "deals", CompareLabel(v.Results, c), "difference" + strings.Replace(scale.points(), " ", ", ", 1), "verdict"}, Text: 2, Remarks: true}
	s := Section{Heading: ContestName(v.Results, c), Grid: g}
	if v.e.Compare.LowerIsBetter {
		s.Heading += " (lower is better)"
	}
	for i, standing := range c.Standings[:min(limit, len(c.Standings))] {
		var d *study.Difference
		switch {
		case v.Best:
			if j := slices.IndexFunc(c.Differences, func(d *study.Difference) bool { return !d.Fresh && d.A == standing.Agent }); j >= 0 {
				d = c.Differences[j]
			}
		case baseline != "":
			d = c.Between(standing.Agent, baseline)
		case i+1 < len(c.Standings):
			d = c.Between(standing.Agent, c.Standings[i+1].Agent)
		}
		difference, verdict := "", ""
		if d != nil {
			words := map[stats.Verdict]string{stats.Better: "better than ", stats.Worse: "worse than ", stats.Equivalent: "equivalent to ", stats.Undecided: "undecided against "}
			difference, verdict = scale.Difference(d.Interval), words[d.Verdict]+d.B+needed(d, "; ")
		} else if standing.Agent == baseline {
			verdict = "the baseline"
		}
		g.Rows = append(g.Rows, []string{strconv.Itoa(i + 1), standing.Agent, Count(standing.Games), scale.Short(standing.Interval), difference, verdict})
	}
	if more := len(c.Standings) - limit; more > 0 {
		s.Notes = []string{fmt.Sprintf("compare.csv has %s.", Plural(more, "more agent"))}
	}
	return s
}

// crossNames names the rows and columns of a cross table. Where each deal is
// played from both seats, neither belongs to a side.
func (v *view) crossNames() (rows, columns string) {
	if v.Comparison.BothSeats {
		return "player", "opponent"
	}
	return v.e.Game.Sides[0].Name, v.e.Game.Sides[1].Name
}

func (v *view) crossSection(t *study.CrossTable, width int) Section {
	first, second := v.crossNames()
	figure := MeasureLabel(v.e, 0, score)
	if v.Comparison.BothSeats {
		figure = "player's score from both seats"
	}
	g := &Grid{Header: append([]string{first + ` \ ` + second}, t.Columns...), Text: 1}
	least, most := t.Scores[0][0].Games, int64(0)
	for i, scores := range t.Scores {
		row := []string{t.Rows[i]}
		for _, s := range scores {
			row, least, most = append(row, Rates.Short(s.Interval)), min(least, s.Games), max(most, s.Games)
		}
		g.Rows = append(g.Rows, row)
	}
	deals := strings.Join(slices.Compact([]string{Count(least), Count(most)}), " to ")
	s := Section{Heading: fmt.Sprintf("Cross table%s: the %s, with %s, over %s deals", at(t.Setting), figure, v.intervals(), deals), Grid: g}
	if _, total := g.widths(); total > width {
		s.Grid, s.Notes = nil, []string{"It is too wide to show here; see summary.md."}
	}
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
	return list(parts) + " of the time"
}
