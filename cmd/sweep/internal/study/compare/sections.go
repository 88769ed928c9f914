package compare

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
)

// sections lists the contests and the cross tables. Limit is the most agents of a contest.
func (c *Comparison) sections(contests []*Contest, limit int) (sections []answer.Section) {
	note := func(format string, args ...any) {
		last := &sections[len(sections)-1]
		last.Notes = append(last.Notes, fmt.Sprintf(format, args...))
	}
	for _, contest := range study.First(contests, limit/2) {
		listing := answer.Listing{Heading: c.name(contest) + c.direction(), Most: limit, File: "summary.csv"}
		sections = append(sections, answer.List(listing, contest.Standings, c.standingColumns(contest)...))
	}
	if sections == nil {
		return nil
	}
	if more := len(contests) - limit/2; more > 0 {
		note("compare.csv has %s.", words.Plural(more, "more contest"))
	}
	if slices.ContainsFunc(c.Pairs(), func(p *Pair) bool { return p.Games+p.LeftOut < p.Deals }) {
		note("Deals in which %s is null for both agents are not counted.", c.measureName())
	}
	if !c.experiment.Repeatable() {
		note("A program here does not repeat its games, so they are not paired.")
	}
	for _, t := range study.First(c.CrossTables, limit/4) {
		sections = append(sections, c.crossSection(t))
	}
	if more := len(c.CrossTables) - limit/4; more > 0 {
		note("equilibrium.csv has %s.", words.Plural(more, "more setting"))
	}
	return sections
}

// direction ends a heading, if less of the measure is better.
func (c *Comparison) direction() string {
	if c.study.LowerIsBetter {
		return " (lower is better)"
	}
	return ""
}

func (c *Comparison) standingColumns(contest *Contest) []answer.Column[*Standing] {
	columns := []answer.Column[*Standing]{
		answer.TextColumn("rank", func(s *Standing) string { return words.Count(slices.Index(contest.Standings, s) + 1) }),
		answer.TextColumn("agent", func(s *Standing) string { return s.Agent }),
		answer.CountColumn("deals", func(s *Standing) int64 { return s.Games }),
		{Heading: c.measureLabel(contest), Text: func(s *Standing) string {
			if s.Games == 0 {
				return "none"
			}
			return c.scale.Short(s.Figure)
		}},
		{Heading: c.scale.Heading("difference"), Text: func(s *Standing) string {
			if s.Beside == nil || !s.Beside.known() {
				return ""
			}
			return c.scale.Difference(s.Beside.Bounds)
		}},
	}
	if slices.ContainsFunc(contest.Pairs, func(p *Pair) bool { return p.Lead != nil }) {
		columns = append(columns, answer.Column[*Standing]{Heading: "ahead/behind", Text: func(s *Standing) string {
			if s.Beside == nil || s.Beside.Lead == nil {
				return ""
			}
			return share(s.Beside.Lead.A) + "/" + share(s.Beside.Lead.B)
		}})
	}
	return append(columns, answer.TextColumn("verdict", func(s *Standing) string { return s.Remark }))
}

// share rounds to a whole percentage, but never to none or all.
func share(x float64) string {
	switch {
	case x > 0 && x < 0.01:
		return "<1%"
	case x < 1 && x > 0.99:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*x)
}

// crossNames names a cross table's rows, its columns and its figure. Where each deal is
// played from both seats, none belongs to a side.
func (c *Comparison) crossNames() (rows, columns, figure string) {
	e := c.experiment
	if c.study.rotates(e) {
		return "agent", "opponent", "row agent's score from both seats"
	}
	return e.Game.Sides[0].Name, e.Game.Sides[1].Name, e.MeasureLabel(0, overview.Score)
}

func (c *Comparison) crossSection(t *CrossTable) answer.Section {
	rows, opponents, figure := c.crossNames()
	columns := []answer.Column[[]*Standing]{
		answer.TextColumn(rows+` \ `+opponents, func(row []*Standing) string { return row[0].Agent }),
	}
	for i, opponent := range t.Columns {
		score := func(row []*Standing) string { return words.Rates.Short(row[i].Figure) }
		columns = append(columns, answer.Column[[]*Standing]{Heading: opponent, Text: score})
	}
	equilibrium := fmt.Sprintf("An equilibrium of these estimates is, as %s, %s; as %s, %s.",
		rows, mix(t.Rows, t.RowMix), opponents, mix(t.Columns, t.ColumnMix))
	return answer.List(answer.Listing{
		Heading: fmt.Sprintf("Cross table%s: the %s, over %s", at(t.Setting), figure, t.deals()),
		Notes:   []string{answer.EachOwn(c.experiment.Confidence).String(), equilibrium},
	}, t.Scores, columns...)
}

// deals says how many the table's pairings have.
func (t *CrossTable) deals() string {
	var deals []int64
	for _, s := range slices.Concat(t.Scores...) {
		deals = append(deals, s.Games)
	}
	return words.Span(slices.Min(deals), slices.Max(deals), "deal")
}

// leastWeight is the least in a mix that does not round to 0%.
const leastWeight = 0.005

func mix(agents []string, weights []float64) string {
	var parts []string
	for i, weight := range weights {
		if weight >= leastWeight {
			parts = append(parts, fmt.Sprintf("%s %.0f%%", agents[i], 100*weight))
		}
	}
	return cmp.Or(words.List(parts), "no agent as much as 1%") + " of the time"
}
