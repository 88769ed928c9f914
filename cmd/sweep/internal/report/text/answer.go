package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
)

// answer says what the results come to.
func (v *view) answer() []string {
	switch {
	case v.Balance != nil:
		return slices.Concat(v.balanceAnswer(), v.mattersMost())
	case v.Comparison != nil:
		return v.compareAnswer()
	}
	// With no number to tune, the question is which agent is best.
	if !slices.ContainsFunc(v.swept, func(d experiment.Dimension) bool { return d.Numeric() }) {
		return slices.Concat(v.leadAnswer(), v.bestAgents(), v.fairest(), v.mattersMost())
	}
	return slices.Concat(v.leadAnswer(), v.fairest(), v.mattersMost(), v.bestAgents())
}

// result words a cell's figure, with its interval and its games.
func (v *view) result(row *study.Row, m experiment.Measure) string {
	return v.figure(row, m, Scale.Full) + " in " + Plural(row.Games, "game")
}

func (v *view) fairest() []string {
	nearest, m := v.nearest(), v.fairness()
	best := nearest[0]
	switch {
	case len(v.e.Cells) == 1:
		return []string{fmt.Sprintf("The %s is %s.", v.label(m), v.result(best, m))}
	case !slices.ContainsFunc(v.Rows, func(row *study.Row) bool { return row.Wins < row.Games }):
		return []string{fmt.Sprintf("The %s won every game in every cell.", v.e.SideName())}
	}
	_, shared := v.SharedTarget()
	against := func(row *study.Row) string {
		if shared {
			return v.result(row, m)
		}
		return v.result(row, m) + ", against a fair " + v.ownTarget(row)
	}
	s := fmt.Sprintf("Nearest to fair (%s): %s, where the %s is %s.", v.target(), v.e.Label(best.Cell), v.label(m), against(best))
	if v.Unfairness(best) > 0.1 {
		s = "No cell is close to fair. " + s
	}
	var next []string
	for _, row := range nearest[1:min(3, len(nearest))] {
		if v.Unfairness(row) <= max(v.e.Balance.Tolerance, v.Unfairness(best)+best.Score.Radius()) && v.Unfairness(row) <= 0.1 {
			next = append(next, fmt.Sprintf("%s, at %s", v.e.Label(row.Cell), against(row)))
		}
	}
	if next == nil {
		return []string{s}
	}
	return []string{s, "Also close: " + strings.Join(next, "; ") + "."}
}

// leadAnswer gives the range of the metric that the game leads with.
func (v *view) leadAnswer() []string {
	if v.leads == nil {
		return nil
	}
	m := v.leads[0]
	rows := slices.DeleteFunc(slices.Clone(v.Rows), func(row *study.Row) bool { return row.Metrics[m.Index].N == 0 })
	byMean := func(a, b *study.Row) int { return cmp.Compare(a.Metrics[m.Index].Mean, b.Metrics[m.Index].Mean) }
	switch {
	case len(rows) == 0:
		return nil
	case len(v.e.Cells) == 1:
		return []string{fmt.Sprintf("The %s is %s.", v.label(m), v.result(rows[0], m))}
	}
	low, high := slices.MinFunc(rows, byMean), slices.MaxFunc(rows, byMean)
	if low == high {
		return []string{fmt.Sprintf("The %s is the same in every cell: %s.", v.label(m), v.result(low, m))}
	}
	return []string{fmt.Sprintf("The lowest %s is %s, with %s. The highest is %s, with %s.",
		v.label(m), v.result(low, m), v.e.Label(low.Cell), v.result(high, m), v.e.Label(high.Cell))}
}

func (v *view) mattersMost() []string {
	if len(v.Effects) == 0 || v.Effects[0].Direction == study.Flat {
		return nil
	}
	top := v.Effects[0]
	return []string{fmt.Sprintf("%s matters most: alone it explains %.0f%% of the variation in the %s, which %s.",
		top.Dimension.Name, 100*top.Alone, v.label(v.fairness()), trend(top))}
}

func trend(e study.Effect) string {
	switch e.Direction {
	case study.Up:
		return "rises with it"
	case study.Down:
		return "falls as it rises"
	case study.Flat:
		return "hardly moves with it"
	}
	return fmt.Sprintf("is highest at %s=%s and lowest at %[1]s=%[3]s", e.Dimension.Name, e.Dimension.Labels[e.Highest], e.Dimension.Labels[e.Lowest])
}

func (v *view) effects() []Section {
	if len(v.Effects) == 0 {
		return nil
	}
	g := &Grid{Header: []string{"parameter", "alone", "with interactions", "the score"}, Text: 1, Remarks: true}
	for _, e := range v.Effects {
		g.Rows = append(g.Rows, []string{e.Dimension.Name, fmt.Sprintf("%.1f%%", 100*e.Alone), fmt.Sprintf("%.1f%%", 100*e.Total), trend(e)})
	}
	return []Section{{Heading: "Shares of the variation in the " + v.label(score), Grid: g}}
}

// bestAgents counts, for each side with several agents, the settings in which
// each did best. It pools no games, since cells share their deals.
func (v *view) bestAgents() (sentences []string) {
	for side, s := range v.e.Game.Sides {
		factor := v.e.SideAxis(side).Factor
		rate := func(row *study.Row) float64 { return float64(row.WinsOf[side]) / float64(row.Games) }
		groups, at := map[string][]*study.Row{}, []int32(nil)
		for _, row := range v.Rows {
			if len(v.e.SideAxis(side).Agents) < 2 {
				break
			}
			if !v.e.Agent(row.Cell, side).Empty() {
				at = append(at[:0], row.Cell.At...)
				at[factor] = 0
				setting := fmt.Sprint(at)
				groups[setting] = append(groups[setting], row)
			}
		}
		led, contested := map[string]int{}, 0
		zipped := slices.ContainsFunc(v.e.Axes, func(a experiment.Axis) bool { return a.Factor == factor && a.Name != s.Name })
		for _, rows := range groups {
			if len(rows) < 2 || zipped {
				continue
			}
			slices.SortStableFunc(rows, func(a, b *study.Row) int { return cmp.Compare(rate(b), rate(a)) })
			if contested++; rate(rows[0]) > rate(rows[1]) {
				led[v.e.Agent(rows[0].Cell, side).Name]++
			}
		}
		if len(led) == 0 {
			continue
		}
		best := slices.MaxFunc(v.e.AgentNames(side), func(a, b string) int { return led[a] - led[b] })
		where := ""
		if contested > 1 {
			where = fmt.Sprintf(" in %s of %s", Count(led[best]), Plural(contested, "setting"))
		}
		sentences = append(sentences, fmt.Sprintf("As %s, %s won most often%s; `sweep compare` tests whether it is really better.", s.Name, best, where))
	}
	return sentences
}
