package compare

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
)

// brief leaves out the grid of a cross table that is too wide for the terminal.
func (c *Comparison) brief(contests []*Contest) []answer.Part {
	parts := []answer.Part{answer.Plain(c.contestSections(contests, overview.ShortListing)...)}
	for _, whole := range c.crossSections(overview.ShortListing) {
		bare := answer.Section{Heading: whole.Heading, Notes: append([]string{"It is too wide to show here; see summary.md."}, whole.Notes...)}
		parts = append(parts, answer.Part{Layouts: [][]answer.Section{{whole}, {bare}}})
	}
	return parts
}

// note adds to the last of some sections, if there are any.
func note(sections []answer.Section, format string, args ...any) {
	if len(sections) > 0 {
		last := &sections[len(sections)-1]
		last.Notes = append(last.Notes, fmt.Sprintf(format, args...))
	}
}

// contestSections lists up to limit agents, of half as many contests.
func (c *Comparison) contestSections(contests []*Contest, limit int) (sections []answer.Section) {
	for _, contest := range first(contests, limit/2) {
		listing := answer.Listing{Heading: c.name(contest), Most: limit, File: "summary.csv"}
		if c.study.LowerIsBetter {
			listing.Heading += " (lower is better)"
		}
		if contest.caption != "" {
			listing.Heading += ": " + contest.caption
		}
		sections = append(sections, answer.List(listing, contest.Standings, c.standingColumns(contest)...))
	}
	if more := len(contests) - len(sections); more > 0 {
		note(sections, "compare.csv has %s.", words.Plural(more, "more contest"))
	}
	if slices.ContainsFunc(c.Pairs(), func(p *Pair) bool { return p.Games+p.LeftOut < p.Deals }) {
		note(sections, "Deals in which %s is null for both agents are not counted.", c.experiment.MeasureName(c.study.Measure))
	}
	if !c.experiment.Repeatable() {
		note(sections, "A program here does not repeat its games, so they are not paired.")
	}
	return sections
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

func (c *Comparison) crossSections(limit int) (sections []answer.Section) {
	for _, t := range first(c.CrossTables, limit/4) {
		sections = append(sections, c.crossSection(t))
	}
	if more := len(c.CrossTables) - len(sections); more > 0 {
		note(sections, "equilibrium.csv has %s.", words.Plural(more, "more setting"))
	}
	return sections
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
	all := slices.Concat(t.Scores...)
	equilibrium := "Every pairing has the same estimate, so any mix is an equilibrium."
	if slices.ContainsFunc(all, func(s *Standing) bool { return s.Figure.Value != all[0].Figure.Value }) {
		equilibrium = fmt.Sprintf("The equilibrium of these estimates is, as %s, %s; as %s, %s.",
			rows, mix(t.Rows, t.RowMix), opponents, mix(t.Columns, t.ColumnMix))
	}
	return answer.List(answer.Listing{
		Heading: fmt.Sprintf("Cross table%s: the %s, over %s", at(t.Setting), figure, dealsOf(all)),
		Notes:   []string{answer.EachOwn(c.experiment.Confidence).String(), equilibrium},
	}, t.Scores, columns...)
}

// dealsOf says how many deals some standings have.
func dealsOf(standings []*Standing) string {
	var deals []int64
	for _, s := range standings {
		deals = append(deals, s.Games)
	}
	return words.Span(slices.Min(deals), slices.Max(deals), "deal")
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
