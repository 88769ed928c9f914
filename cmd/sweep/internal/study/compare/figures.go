package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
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
	contests := filter(shown, func(contest *Contest) bool { return slices.ContainsFunc(contest.Pairs, (*Pair).known) })
	if c.best && contests != nil {
		figures = append(figures, c.standingsFigure(contests))
	}
	for part := range slices.Chunk(first(contests, mostForests*mostPanels), mostPanels) {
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

func countDeals(n int64, fresh bool) string {
	if fresh {
		return words.Plural(n, "fresh deal")
	}
	return words.Plural(n, "deal")
}

func (c *Comparison) pairsFigure(contests []*Contest) answer.Figure {
	axis := c.scale.Heading("first agent less second")
	if c.study.LowerIsBetter {
		axis += " (lower is better)"
	}
	forest := &answer.Forest{Scale: c.scale, Axis: axis, Margin: c.study.Margin, Legend: "The first agent is"}
	var deals []int64 // of each pair that is drawn
	all := 0
	for _, contest := range contests {
		panel, labels := answer.ForestPanel{Title: c.name(contest)}, rankedLabels(contest)
		pairs := first(filter(contest.drawn, (*Pair).known), mostRows/len(contests))
		for _, p := range pairs {
			less := labels[p.B]
			if less != p.B && slices.ContainsFunc(pairs, func(other *Pair) bool { return other.A == p.B }) {
				less, _, _ = strings.Cut(less, " ") // its own row spells it out
			}
			panel.Rows = append(panel.Rows, answer.ForestRow{
				From: labels[p.A], Less: less, Interval: p.Bounds, Verdict: p.Verdict,
				Remark: fmt.Sprintf("%s, %s, %s", c.scale.Difference(p.Bounds), words.Verdict(p.Verdict), countDeals(p.Games, p.Fresh)),
			})
			deals = append(deals, p.Games)
		}
		forest.Panels = append(forest.Panels, panel)
		all += len(contest.Pairs)
	}
	label := c.sharedLabel(contests)
	f := answer.Figure{
		Name: "differences", Title: "differences in " + label, Data: forest,
		Details: []string{words.Span(slices.Min(deals), slices.Max(deals), "deal") + " a pair.", c.guarantee().String()},
		Alt:     fmt.Sprintf("Forest plot of the differences in %s between %s of agents.", label, words.Plural(len(deals), "pair")),
	}
	if len(deals) < all {
		f.Omitted = fmt.Sprintf("Shows %d of %s: those of the best agents.", len(deals), words.Plural(all, "difference"))
	}
	return f
}

// rankedLabels names a contest's agents for a chart. Where a name may be cut short,
// each starts with its rank, so that no two read the same.
func rankedLabels(contest *Contest) map[string]string {
	const longest = 16 // letters that are sure to fit
	ranked := slices.ContainsFunc(contest.agents, func(agent string) bool { return utf8.RuneCountInString(agent) > longest })
	labels := map[string]string{}
	for i, s := range contest.Standings {
		labels[s.Agent] = s.Agent
		if ranked {
			labels[s.Agent] = fmt.Sprintf("#%d %s", i+1, s.Agent)
		}
	}
	return labels
}

// standingsFigure shows the pick of --best on fresh deals, above the leaders of its race.
func (c *Comparison) standingsFigure(all []*Contest) answer.Figure {
	contests := first(all, mostPanels)
	label := c.sharedLabel(contests)
	forest := &answer.Forest{Scale: c.scale, Axis: label, Plain: true}
	drawn, agents := 0, 0
	for _, contest := range contests {
		panel, labels := answer.ForestPanel{Title: c.name(contest)}, rankedLabels(contest)
		for _, s := range first(contest.Standings, mostRows/len(contests)) {
			if s.Games > 0 {
				remark := c.scale.Full(s.Figure) + ", " + countDeals(s.Games, s.Fresh)
				panel.Rows = append(panel.Rows, answer.ForestRow{From: labels[s.Agent], Interval: s.Figure, Remark: remark})
			}
		}
		forest.Panels = append(forest.Panels, panel)
		drawn += len(panel.Rows)
	}
	for _, contest := range all {
		agents += len(contest.Standings)
	}
	f := answer.Figure{
		Name: "standings", Title: label + " by agent, the leader first", Data: forest,
		Alt:     fmt.Sprintf("Forest plot of the %s of %s.", label, words.Plural(drawn, "agent")),
		Details: []string{"The race flatters its leaders, except on fresh deals.", answer.EachOwn(c.experiment.Confidence).String()},
	}
	if drawn < agents {
		f.Omitted = fmt.Sprintf("Shows %d of %s: the highest ranked.", drawn, words.Plural(agents, "standing"))
	}
	return f
}

// sharedLabel names the measure of several contests.
func (c *Comparison) sharedLabel(contests []*Contest) string {
	label := c.measureLabel(contests[0])
	if slices.ContainsFunc(contests, func(contest *Contest) bool { return c.measureLabel(contest) != label }) {
		return "each side's own " + c.experiment.MeasureName(c.study.Measure)
	}
	return label
}

func (c *Comparison) crossFigures() (figures []answer.Figure) {
	for _, t := range first(c.CrossTables, mostCrossTables) {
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
	kept = first(kept, mostCrossed)
	slices.Sort(kept)
	for _, i := range kept {
		label := agents[i]
		if weights[i] >= never {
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
	var drawn []*Standing
	for _, row := range rows {
		var scores []stats.Interval
		for _, column := range columns {
			scores = append(scores, t.Scores[row][column].Figure)
			drawn = append(drawn, t.Scores[row][column])
		}
		matrix.Values = append(matrix.Values, scores)
	}
	title := matrix.Label + " in each pairing" + at(t.Setting)
	f := answer.Figure{
		Name: "cross_table", Title: title, Data: matrix,
		Details: []string{dealsOf(drawn) + " a pairing.", "[Brackets] give the equilibrium mix, by the estimated scores."},
		Alt: fmt.Sprintf("Cross table of the %s, with the equilibrium mix: %s against %s.",
			title, strings.Join(matrix.Rows, ", "), strings.Join(matrix.Columns, ", ")),
	}
	if pairings := len(t.Rows) * len(t.Columns); len(drawn) < pairings {
		f.Omitted = fmt.Sprintf("Shows %d of %s, keeping the agents that weigh most in the mix.", len(drawn), words.Plural(pairings, "pairing"))
	}
	return f
}
