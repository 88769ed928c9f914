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
	mostCrossTables = 6
	mostCrossed     = 24 // agents of a side
)

// contestFigures draws the standings of --best, and the pairs of each contest that has any.
func (c *Comparison) contestFigures(shown []*Contest) (figures []answer.Figure) {
	contests := study.Filter(shown, func(contest *Contest) bool { return slices.ContainsFunc(contest.Pairs, (*Pair).known) })
	if c.best && contests != nil {
		figures = append(figures, c.standingsFigure(study.First(contests, mostPanels)))
		omitPast(figures, mostPanels, len(contests), "contest")
	}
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

// A forestRow is a pair or a standing, with the deals that it rests on.
type forestRow struct {
	drawn answer.ForestRow
	deals int64
	fresh bool
}

// forestFigure fills a forest with a panel for each contest, which has the first of its rows.
func (c *Comparison) forestFigure(name string, forest *answer.Forest, contests []*Contest, rowsOf func(*Contest) []forestRow) answer.Figure {
	var deals []int64 // of each row that is drawn
	all := 0
	for _, contest := range contests {
		panel, rows := answer.ForestPanel{Title: c.name(contest)}, rowsOf(contest)
		for _, row := range study.First(rows, mostRows/len(contests)) {
			noun := "deal"
			if row.fresh {
				noun = "fresh deal"
			}
			row.drawn.Remark += ", " + words.Plural(row.deals, noun)
			panel.Rows = append(panel.Rows, row.drawn)
			deals = append(deals, row.deals)
		}
		forest.Panels = append(forest.Panels, panel)
		all += len(rows)
	}
	title := name + " in " + c.measureName()
	f := answer.Figure{
		Name: name, Title: title, Data: forest, Alt: fmt.Sprintf("Forest plot of %d %s.", len(deals), title),
		Details: []string{words.Span(slices.Min(deals), slices.Max(deals), "deal") + " each."},
	}
	if len(deals) < all {
		f.Omitted = fmt.Sprintf("Shows %d of %s %s: those of the best agents.", len(deals), words.Count(all), name)
	}
	return f
}

func (c *Comparison) pairsFigure(contests []*Contest) answer.Figure {
	forest := &answer.Forest{
		Scale: c.scale, Axis: c.scale.Heading("first agent less second") + c.direction(),
		Margin: c.study.Margin, Legend: "The first agent is",
	}
	f := c.forestFigure("differences", forest, contests, func(contest *Contest) (rows []forestRow) {
		labels := rankedLabels(contest)
		for _, p := range study.Filter(contest.drawn, (*Pair).known) {
			rows = append(rows, forestRow{deals: p.Games, fresh: p.Fresh, drawn: answer.ForestRow{
				From: labels[p.A], Less: labels[p.B], Interval: p.Bounds, Verdict: p.Verdict,
				Remark: c.scale.Difference(p.Bounds) + ", " + words.Verdict(p.Verdict),
			}})
		}
		return rows
	})
	f.Details = append(f.Details, c.guarantee().String())
	return f
}

// standingsFigure shows the pick of --best on fresh deals, above the leaders of its race.
func (c *Comparison) standingsFigure(contests []*Contest) answer.Figure {
	forest := &answer.Forest{Scale: c.scale, Axis: c.measureName() + c.direction(), Plain: true}
	f := c.forestFigure("standings", forest, contests, func(contest *Contest) (rows []forestRow) {
		labels := rankedLabels(contest)
		for _, s := range study.Filter(contest.Standings, func(s *Standing) bool { return s.Games > 0 }) {
			drawn := answer.ForestRow{From: labels[s.Agent], Interval: s.Figure, Remark: c.scale.Full(s.Figure)}
			rows = append(rows, forestRow{drawn: drawn, deals: s.Games, fresh: s.Fresh})
		}
		return rows
	})
	f.Details = append(f.Details,
		"The race flatters its leaders, except on fresh deals.", answer.EachOwn(c.experiment.Confidence).String())
	return f
}

// rankedLabels names a contest's agents for a chart. Each starts with its rank, so that no two
// read the same when they are cut short.
func rankedLabels(contest *Contest) map[string]string {
	labels := map[string]string{}
	for i, s := range contest.Standings {
		labels[s.Agent] = fmt.Sprintf("#%d %s", i+1, s.Agent)
	}
	return labels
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
