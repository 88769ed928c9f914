package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/study/cells"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

const (
	mostForests, mostCrossTables  = 3, 6
	mostContests, mostDifferences = 9, 42 // in one forest plot
	mostCrossed                   = 24    // agents of a side
)

// leading returns up to n of a contest's differences: any on fresh deals, and
// then those among the best agents. Where all pairs are compared, the higher
// ranked agent of each comes first.
func (v *view) leading(c *Contest, n int) []*Difference {
	rank := map[string]int{}
	for i, s := range c.Standings {
		rank[s.Agent] = i + 1
	}
	order := func(d *Difference) int {
		if d.Fresh {
			return 0
		}
		if v.c.Best {
			return rank[d.A]
		}
		return min(rank[d.A], rank[d.B])*len(rank) + max(rank[d.A], rank[d.B])
	}
	sorted := slices.SortedStableFunc(slices.Values(c.Differences), func(a, b *Difference) int { return order(a) - order(b) })
	sorted = sorted[:min(n, len(sorted))]
	for i, d := range sorted {
		if v.c.Baseline == "" && !v.c.Best && rank[d.A] > rank[d.B] {
			sorted[i] = c.Between(d.B, d.A)
		}
	}
	return sorted
}

// forests shows the differences of each contest.
func (v *view) forests() (figures []answer.Figure) {
	contests := v.shownContests()
	shown := contests[:min(mostForests*mostContests, len(contests))]
	for part := range slices.Chunk(shown, mostContests) {
		figures = append(figures, v.forest(part))
	}
	if len(shown) < len(contests) {
		omit(figures, "Shows no contest past the first %d of %s.", len(shown), words.Count(len(contests)))
	}
	return figures
}

// omit adds to what the last of some figures says is left out.
func omit(figures []answer.Figure, format string, args ...any) {
	last := &figures[len(figures)-1]
	last.Omitted = strings.TrimSpace(last.Omitted + " " + fmt.Sprintf(format, args...))
}

func (v *view) forest(contests []*Contest) answer.Figure {
	label := v.measureLabel(contests[0])
	if slices.ContainsFunc(contests, func(c *Contest) bool { return v.measureLabel(c) != label }) {
		label = "each side's own " + v.Experiment.MeasureName(v.c.Measure)
	}
	data := &answer.Forest{Scale: v.c.Measure.Scale(), Axis: v.differenceTitle(), Margin: v.c.Margin, Legend: "The first agent is"}
	var deals []int64 // of each difference that is drawn
	verdicts := map[stats.Verdict]int{}
	all := 0
	for _, c := range contests {
		panel := answer.ForestPanel{Title: v.name(c)}
		for _, d := range v.leading(c, mostDifferences/len(contests)) {
			noun := "deal"
			if d.Fresh {
				noun = "fresh deal"
			}
			remark := fmt.Sprintf("%s, %s, %s", data.Scale.Difference(d.Interval), d.Verdict, words.Plural(d.Games, noun))
			panel.Rows = append(panel.Rows, answer.ForestRow{From: d.A, Less: d.B, Interval: d.Interval, Verdict: d.Verdict, Remark: remark})
			deals = append(deals, d.Games)
			verdicts[d.Verdict]++
		}
		data.Panels = append(data.Panels, panel)
		all += len(c.Differences)
	}
	f := answer.Figure{
		Name: "differences", Title: "differences in " + label, Data: data,
		Alt: fmt.Sprintf("Forest plot of the differences in %s between pairs of agents: %s.", label, countVerdicts(verdicts)),
		Details: []string{fmt.Sprintf("Taken deal by deal, over %s. All bounds hold at once, with %s confidence.",
			words.Span(slices.Min(deals), slices.Max(deals), "deal"), words.Percent(v.Experiment.Confidence))},
	}
	if len(deals) < all {
		f.Omitted = fmt.Sprintf("Shows %d of %s: those of the best agents.", len(deals), words.Plural(all, "difference"))
	}
	return f
}

func (v *view) differenceTitle() string {
	title := "first agent less second"
	if v.c.Measure.Scale().Rate {
		title += ", in points"
	}
	if v.c.LowerIsBetter {
		title += " (lower is better)"
	}
	return title
}

func countVerdicts(counts map[stats.Verdict]int) string {
	var said []string
	for _, verdict := range []stats.Verdict{stats.Better, stats.Worse, stats.Equivalent, stats.Undecided} {
		if n := counts[verdict]; n > 0 {
			said = append(said, fmt.Sprint(n, " ", verdict))
		}
	}
	return strings.Join(said, ", ")
}

// crossFigures returns none if the scores are not worth drawing.
func (v *view) crossFigures() (figures []answer.Figure) {
	if v.Leads != nil && v.AlwaysWon() {
		return nil
	}
	tables := v.c.CrossTables
	for _, t := range tables[:min(mostCrossTables, len(tables))] {
		figures = append(figures, v.crossFigure(t))
	}
	if len(tables) > mostCrossTables {
		omit(figures, "Shows no cross table past the first %d of %s.", mostCrossTables, words.Count(len(tables)))
	}
	return figures
}

// heaviest labels a side's agents with their weights. If there are too many, it
// keeps those that weigh most, in their order.
func heaviest(agents []string, weights []float64) (labels []string, kept []int) {
	for i := range agents {
		kept = append(kept, i)
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	kept = kept[:min(mostCrossed, len(kept))]
	slices.Sort(kept)
	for _, i := range kept {
		label := agents[i]
		if weights[i] >= 0.005 {
			label += fmt.Sprintf(" [%.0f%%]", 100*weights[i])
		}
		labels = append(labels, label)
	}
	return labels, kept
}

func (v *view) crossFigure(t *CrossTable) answer.Figure {
	e := v.Experiment
	data := &answer.Matrix{
		Label: e.MeasureLabel(0, cells.Score), Scale: words.Rates, Target: e.Target(&e.Cells[t.Cell]),
		RowTitle: e.Game.Sides[0].Name, ColumnTitle: e.Game.Sides[1].Name,
	}
	if e.Side == 1 {
		data.Target = 1 - data.Target
	}
	if v.c.BothSeats {
		data.Label, data.RowTitle, data.ColumnTitle = "row agent's score from both seats", "agent", "opponent"
	}
	var rows, columns []int
	data.Rows, rows = heaviest(t.Rows, t.RowMix)
	data.Columns, columns = heaviest(t.Columns, t.ColumnMix)
	var deals []int64
	for _, row := range rows {
		var rates []stats.Interval
		for _, column := range columns {
			rates = append(rates, t.Scores[row][column].Interval)
			deals = append(deals, t.Scores[row][column].Games)
		}
		data.Values = append(data.Values, rates)
	}
	title := data.Label + " in each pairing" + at(t.Setting)
	f := answer.Figure{
		Name: "cross_table", Title: title, Data: data,
		Details: []string{words.Span(slices.Min(deals), slices.Max(deals), "deal") + " a pairing.", "[Brackets] give the equilibrium mix, by the estimated scores."},
		Alt:     fmt.Sprintf("Cross table of the %s, with the equilibrium mix: %s against %s.", title, strings.Join(data.Rows, ", "), strings.Join(data.Columns, ", ")),
	}
	if pairings := len(t.Rows) * len(t.Columns); len(deals) < pairings {
		f.Omitted = fmt.Sprintf("Shows %d of %s, keeping the agents that weigh most in the mix.", len(deals), words.Plural(pairings, "pairing"))
	}
	return f
}
