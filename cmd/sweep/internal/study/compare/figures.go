package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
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
	sorted := slices.DeleteFunc(slices.Clone(c.Differences), func(d *Difference) bool { return !d.known() })
	slices.SortStableFunc(sorted, func(a, b *Difference) int { return order(a) - order(b) })
	sorted = sorted[:min(n, len(sorted))]
	for i, d := range sorted {
		if v.c.Baseline == "" && !v.c.Best && rank[d.A] > rank[d.B] {
			sorted[i] = d.reversed()
		}
	}
	return sorted
}

// forests shows the differences of each contest.
func (v *view) forests() (figures []answer.Figure) {
	contests := v.drawnContests()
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
	label := v.sharedLabel(contests)
	data := &answer.Forest{Scale: v.c.Measure.Scale(), Axis: v.differenceTitle(), Margin: v.c.Margin, Legend: "The first agent is"}
	var deals []int64 // of each difference that is drawn
	var drawn []*Difference
	all := 0
	for _, c := range contests {
		panel := answer.ForestPanel{Title: v.name(c)}
		leading := v.leading(c, mostDifferences/len(contests))
		labels := rankedLabels(c)
		for _, d := range leading {
			less := labels[d.B]
			if less != d.B && slices.ContainsFunc(leading, func(other *Difference) bool { return other.A == d.B }) {
				less, _, _ = strings.Cut(less, " ") // its own row spells it out
			}
			noun := "deal"
			if d.Fresh {
				noun = "fresh deal"
			}
			remark := fmt.Sprintf("%s, %s, %s", data.Scale.Difference(d.Interval), words.Verdict(d.Verdict), words.Plural(d.Games, noun))
			panel.Rows = append(panel.Rows, answer.ForestRow{From: labels[d.A], Less: less, Interval: d.Interval, Verdict: d.Verdict, Remark: remark})
			deals = append(deals, d.Games)
			drawn = append(drawn, d)
		}
		data.Panels = append(data.Panels, panel)
		all += len(c.Differences)
	}
	f := answer.Figure{
		Name: "differences", Title: "differences in " + label, Data: data,
		Alt:     fmt.Sprintf("Forest plot of the differences in %s between pairs of agents: %s.", label, countVerdicts(drawn)),
		Details: []string{words.Span(slices.Min(deals), slices.Max(deals), "deal") + " a pair.", v.guarantee()},
	}
	if len(deals) < all {
		f.Omitted = fmt.Sprintf("Shows %d of %s: those of the best agents.", len(deals), words.Plural(all, "difference"))
	}
	return f
}

// rankedLabels names a contest's agents for a chart. Where a name may be cut short,
// each starts with its rank, so that no two read the same.
func rankedLabels(c *Contest) map[string]string {
	const longest = 16 // letters that are sure to fit
	ranked := slices.ContainsFunc(c.Standings, func(s *Standing) bool { return utf8.RuneCountInString(s.Agent) > longest })
	labels := map[string]string{}
	for i, s := range c.Standings {
		labels[s.Agent] = s.Agent
		if ranked {
			labels[s.Agent] = fmt.Sprintf("#%d %s", i+1, s.Agent)
		}
	}
	return labels
}

// pickFigures shows the winner of --best on fresh deals, above the leaders of its race.
func (v *view) pickFigures() []answer.Figure {
	if !v.c.Best {
		return nil
	}
	all := v.drawnContests()
	contests := all[:min(mostContests, len(all))]
	if len(contests) == 0 {
		return nil
	}
	label := v.sharedLabel(contests)
	data := &answer.Forest{Scale: v.c.Measure.Scale(), Axis: label, Plain: true}
	drawn, agents := 0, 0
	for _, c := range contests {
		panel, labels := answer.ForestPanel{Title: v.name(c)}, rankedLabels(c)
		for i, s := range c.Standings[:min(mostDifferences/len(contests), len(c.Standings))] {
			noun := "deal"
			if i == 0 && c.Final != nil {
				s, noun = c.Final, "fresh deal"
			}
			if s.Games > 0 {
				remark := data.Scale.Full(s.Interval) + ", " + words.Plural(s.Games, noun)
				panel.Rows = append(panel.Rows, answer.ForestRow{From: labels[s.Agent], Interval: s.Interval, Remark: remark})
			}
		}
		data.Panels = append(data.Panels, panel)
		drawn += len(panel.Rows)
	}
	for _, c := range all {
		agents += len(c.Standings)
	}
	f := answer.Figure{
		Name: "standings", Title: label + " by agent, the leader first", Data: data,
		Alt:     fmt.Sprintf("Forest plot of the %s of %s.", label, words.Plural(drawn, "agent")),
		Details: []string{"With " + v.Intervals() + ". The leaders' figures are flattered by the race, except on fresh deals."},
	}
	if drawn < agents {
		f.Omitted = fmt.Sprintf("Shows %d of %s: the highest ranked.", drawn, words.Plural(agents, "standing"))
	}
	return []answer.Figure{f}
}

// drawnContests returns the shown contests that have a difference to draw.
func (v *view) drawnContests() []*Contest {
	return slices.DeleteFunc(v.shownContests(), func(c *Contest) bool { return !slices.ContainsFunc(c.Differences, (*Difference).known) })
}

// sharedLabel names the measure of several contests.
func (v *view) sharedLabel(contests []*Contest) string {
	label := v.measureLabel(contests[0])
	if slices.ContainsFunc(contests, func(c *Contest) bool { return v.measureLabel(c) != label }) {
		return "each side's own " + v.Experiment.MeasureName(v.c.Measure)
	}
	return label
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
		if weights[i] >= never {
			label += fmt.Sprintf(" [%.0f%%]", 100*weights[i])
		}
		labels = append(labels, label)
	}
	return labels, kept
}

func (v *view) crossFigure(t *CrossTable) answer.Figure {
	e := v.Experiment
	data := &answer.Matrix{
		Label: e.MeasureLabel(0, overview.Score), Scale: words.Rates, Target: e.Target(&e.Cells[t.Cell]),
		RowTitle: e.Game.Sides[0].Name, ColumnTitle: e.Game.Sides[1].Name,
	}
	if e.Side == 1 {
		data.Target = 1 - data.Target
	}
	if v.c.Rotated {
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
