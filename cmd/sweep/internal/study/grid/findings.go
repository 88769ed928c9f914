package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/space"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/cells"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
)

// A view words the answer.
type view struct{ *cells.View }

func describe(games *study.Evaluator, s *summary.Summary) *answer.Answer {
	v := &view{cells.NewView(s)}
	a := v.Begin(games)
	a.Findings = v.findings()
	a.Brief = []answer.Part{v.Brief()}
	if v.Leads != nil {
		a.Cells.Chief = v.Leads[0]
	}
	const closest = 3
	a.Cells.Feature(v.LeadExtremes())
	a.Cells.Feature(v.Nearest()[:min(closest, len(v.Rows))]...)
	if !a.Unfinished {
		v.warnOfWidth(a)
	}
	return a
}

// wideInterval is the radius past which a win rate says little.
const wideInterval = 0.05

func (v *view) warnOfWidth(a *answer.Answer) {
	e := v.Experiment
	if e.Precision > 0 {
		if n := v.Count(func(row *summary.Row) bool { return !precise(e, row.WinRate) }); n > 0 {
			a.Warnf("At the cap of %s, %s fell short of the precision of ±%s. Raise max_games (--games).",
				words.Plural(e.MaxGames, "game"), words.Plural(n, "cell"), words.Rates.Amount(e.Precision))
		}
		return
	}
	if n := v.Count(func(row *summary.Row) bool { return row.WinRate.Radius() > wideInterval }); n > 0 {
		a.Warnf("In %s the win rate's interval is wider than ±%s. Four times the games would halve it.", words.Plural(n, "cell"), words.Rates.Amount(wideInterval))
	}
}

func (v *view) findings() []string {
	// With no number to tune, the question is which agent is best.
	if !slices.ContainsFunc(v.Swept, func(k space.Key) bool { return k.Numeric() }) {
		return slices.Concat(v.leadAnswer(), v.bestAgents(), v.fairest(), v.MattersMost())
	}
	return slices.Concat(v.leadAnswer(), v.fairest(), v.MattersMost(), v.bestAgents())
}

// result words a cell's figure, with its interval and its games.
func (v *view) result(row *summary.Row, m experiment.Measure) string {
	return v.Figure(row, m, words.Scale.Full) + " in " + words.Plural(row.Games, "game")
}

func (v *view) fairest() []string {
	nearest, m := v.Nearest(), v.Fairness()
	best := nearest[0]
	switch {
	case len(v.Experiment.Cells) == 1:
		return []string{fmt.Sprintf("The %s is %s.", v.Label(m), v.result(best, m))}
	case v.AlwaysWon():
		return []string{fmt.Sprintf("The %s won every game in every cell.", v.Experiment.SideName())}
	}
	_, shared := v.SharedTarget()
	against := func(row *summary.Row) string {
		if shared {
			return v.result(row, m)
		}
		return v.result(row, m) + ", against a fair " + v.OwnTarget(row)
	}
	s := fmt.Sprintf("Nearest to fair (%s): %s, where the %s is %s.", v.Target(), v.Experiment.Label(best.Cell), v.Label(m), against(best))
	if v.Unfairness(best) > 0.1 {
		s = "No cell is close to fair. " + s
	}
	var next []string
	for _, row := range nearest[1:min(3, len(nearest))] {
		if v.Unfairness(row) <= max(v.Experiment.Fair.Tolerance, v.Unfairness(best)+best.Score.Radius()) && v.Unfairness(row) <= 0.1 {
			next = append(next, fmt.Sprintf("%s, at %s", v.Experiment.Label(row.Cell), against(row)))
		}
	}
	if next == nil {
		return []string{s}
	}
	return []string{s, "Also close: " + strings.Join(next, "; ") + "."}
}

// leadAnswer gives the range of the metric that the game leads with.
func (v *view) leadAnswer() []string {
	low, high := v.LeadExtremes()
	if low == nil {
		return nil
	}
	m := v.Leads[0]
	if len(v.Experiment.Cells) == 1 {
		return []string{fmt.Sprintf("The %s is %s.", v.Label(m), v.result(low, m))}
	}
	if low == high {
		return []string{fmt.Sprintf("The %s is the same in every cell: %s.", v.Label(m), v.result(low, m))}
	}
	return []string{fmt.Sprintf("The lowest %s is %s, with %s. The highest is %s, with %s.",
		v.Label(m), v.result(low, m), v.Experiment.Label(low.Cell), v.result(high, m), v.Experiment.Label(high.Cell))}
}

// bestAgents counts, for each side with several agents, the settings in which
// each did best. It pools no games, since cells share their deals.
func (v *view) bestAgents() (sentences []string) {
	for side, s := range v.Experiment.Game.Sides {
		axis := v.Experiment.SideKey(side).Axis
		rate := func(row *summary.Row) float64 { return float64(row.WinsOf[side]) / float64(row.Games) }
		groups, at := map[string][]*summary.Row{}, []int32(nil)
		for _, row := range v.Rows {
			if len(v.Experiment.Agents[side]) < 2 {
				break
			}
			if !v.Experiment.Agent(row.Cell, side).Empty() {
				at = append(at[:0], row.Cell.At...)
				at[axis] = 0
				setting := fmt.Sprint(at)
				groups[setting] = append(groups[setting], row)
			}
		}
		led, contested := map[string]int{}, 0
		zipped := slices.ContainsFunc(v.Experiment.Keys, func(k space.Key) bool { return k.Axis == axis && k.Name != s.Name })
		for _, rows := range groups {
			if len(rows) < 2 || zipped {
				continue
			}
			slices.SortStableFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(rate(b), rate(a)) })
			if contested++; rate(rows[0]) > rate(rows[1]) {
				led[v.Experiment.Agent(rows[0].Cell, side).Name]++
			}
		}
		if len(led) == 0 {
			continue
		}
		best := slices.MaxFunc(v.Experiment.AgentNames(side), func(a, b string) int { return led[a] - led[b] })
		where := ""
		if contested > 1 {
			where = fmt.Sprintf(" in %s of %s", words.Count(led[best]), words.Plural(contested, "setting"))
		}
		sentences = append(sentences, fmt.Sprintf("As %s, %s won most often%s; `sweep compare` tests whether it is really better.", s.Name, best, where))
	}
	return sentences
}
