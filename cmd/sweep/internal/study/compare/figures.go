package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

const (
	mostForests     = 3
	mostPanels      = 9  // in one forest plot
	mostRows        = 42 // likewise
	mostInPanel     = 21 // all the pairs of seven agents
	mostCrossTables = 6
	mostCrossed     = 24 // agents of a side
)

// contestFigures draws the pairs of each contest that has any.
func (c *Comparison) contestFigures(shown []*Contest) (figures []answer.Figure) {
	contests := study.Filter(shown, func(contest *Contest) bool { return slices.ContainsFunc(contest.Pairs, (*Pair).known) })
	for part := range slices.Chunk(study.First(contests, mostForests*mostPanels), mostPanels) {
		figures = append(figures, c.pairsFigure(part))
	}
	omitPast(figures, mostForests*mostPanels, len(contests), "contest")
	return figures
}

// omitPast has the last of some figures say that only so many of all are drawn.
func omitPast(figures []answer.Figure, most, all int, noun string) {
	if all > most {
		last := &figures[len(figures)-1]
		last.Omitted = strings.TrimSpace(fmt.Sprintf("%s Shows no %s past the first %d of %s.", last.Omitted, noun, most, words.Count(all)))
	}
}

// pairsFigure has a panel for each contest, with the first of its pairs.
func (c *Comparison) pairsFigure(contests []*Contest) answer.Figure {
	forest := &answer.Forest{
		Scale: c.scale, Axis: c.scale.Heading("first agent less second") + c.direction(),
		Margin: c.study.Margin, Legend: "The first agent is",
	}
	most := min(mostRows/len(contests), mostInPanel)
	var deals []int64 // of each row that is drawn
	all := 0
	for _, contest := range contests {
		panel, pairs := answer.ForestPanel{Title: c.name(contest)}, study.Filter(contest.drawn, (*Pair).known)
		for _, p := range study.First(pairs, most) {
			panel.Rows = append(panel.Rows, c.forestRow(contest, p))
			deals = append(deals, p.Games)
		}
		forest.Panels = append(forest.Panels, panel)
		all += len(pairs)
	}
	title := "differences in " + c.measureName()
	f := answer.Figure{
		Name: "differences", Title: title, Data: forest, Alt: fmt.Sprintf("Forest plot of %d %s.", len(deals), title),
		Details: []string{words.Span(slices.Min(deals), slices.Max(deals), "deal") + " each.", c.guarantee().String()},
	}
	if len(deals) < all {
		f.Omitted = fmt.Sprintf("Shows %d of %s differences: those of the best agents.", len(deals), words.Count(all))
	}
	return f
}

// forestRow starts each name with its rank, so that no two read the same when they are cut short.
// With --best, the rank is enough for a second agent that one of the top rows names.
func (c *Comparison) forestRow(contest *Contest, p *Pair) answer.ForestRow {
	rank := func(agent string) string {
		return fmt.Sprint("#", 1+slices.IndexFunc(contest.Standings, func(s *Standing) bool { return s.Agent == agent }))
	}
	row := answer.ForestRow{
		From: rank(p.A) + " " + p.A, Less: rank(p.B) + " " + p.B, Interval: p.Bounds, Verdict: p.Verdict,
		Remark: c.scale.Difference(p.Bounds) + ", " + words.Verdict(p.Verdict),
	}
	isNamed := slices.ContainsFunc(study.First(contest.drawn, mostRows/mostPanels), func(other *Pair) bool { return other.A == p.B })
	if c.best && isNamed {
		row.Less = rank(p.B)
	}
	if p.Fresh {
		row.Remark += ", on fresh deals"
	}
	return row
}

func (c *Comparison) crossFigures() (figures []answer.Figure) {
	for _, t := range study.First(c.CrossTables, mostCrossTables) {
		figures = append(figures, c.crossFigure(t))
	}
	omitPast(figures, mostCrossTables, len(c.CrossTables), "cross table")
	return figures
}

// heaviest labels a side's agents with their weights. If there are too many, it
// keeps those that weigh most, in their order.
func heaviest(agents []string, weights []float64) (labels []string, kept []int) {
	kept = indexes(len(agents))
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	kept = study.First(kept, mostCrossed)
	slices.Sort(kept)
	for _, i := range kept {
		label := agents[i]
		if weights[i] >= leastWeight {
			label += fmt.Sprintf(" [%.0f%%]", 100*weights[i])
		}
		labels = append(labels, label)
	}
	return labels, kept
}

func (c *Comparison) crossFigure(t *CrossTable) answer.Figure {
	e := c.experiment
	matrix := &answer.Matrix{Scale: words.Rates, Target: e.Target(&e.Cells[t.Cell])}
	matrix.RowTitle, matrix.ColumnTitle, matrix.Label = c.crossNames()
	if e.Side == 1 {
		matrix.Target = 1 - matrix.Target
	}
	var rows, columns []int
	matrix.Rows, rows = heaviest(t.Rows, t.RowMix)
	matrix.Columns, columns = heaviest(t.Columns, t.ColumnMix)
	for _, row := range rows {
		var scores []stats.Interval
		for _, column := range columns {
			scores = append(scores, t.Scores[row][column].Figure)
		}
		matrix.Values = append(matrix.Values, scores)
	}
	title := matrix.Label + " in each pairing" + at(t.Setting)
	f := answer.Figure{
		Name: "cross_table", Title: title, Data: matrix,
		Details: []string{t.deals() + " a pairing.", "[Brackets] give the equilibrium mix, by the estimated scores."},
		Alt: fmt.Sprintf("Cross table of the %s, with the equilibrium mix: %s against %s.",
			title, strings.Join(matrix.Rows, ", "), strings.Join(matrix.Columns, ", ")),
	}
	if drawn, pairings := len(rows)*len(columns), len(t.Rows)*len(t.Columns); drawn < pairings {
		f.Omitted = fmt.Sprintf("Shows %d of %s, keeping the agents that weigh most in the mix.", drawn, words.Plural(pairings, "pairing"))
	}
	return f
}
