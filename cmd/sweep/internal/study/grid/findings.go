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
	nearest, _ := v.candidates()
	a.Cells.Feature(nearest[:min(closest, len(nearest))]...)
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
	nearest, mirrors := v.candidates()
	best, m := nearest[0], v.Fairness()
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
		if mirrors == nil {
			s = "No cell is close to fair. " + s
		} else {
			s = "No cell with unlike agents is close to fair. " + s
		}
	}
	if v.isMirror(best) {
		s += " Each cell here is a mirror match, so this measures only the advantage of a seat."
	}
	var next []string
	for _, row := range nearest[1:min(3, len(nearest))] {
		if v.Unfairness(row) <= max(v.Experiment.Fair.Tolerance, v.Unfairness(best)+best.Score.Radius()) && v.Unfairness(row) <= 0.1 {
			next = append(next, fmt.Sprintf("%s, at %s", v.Experiment.Label(row.Cell), against(row)))
		}
	}
	sentences := []string{s}
	if next != nil {
		sentences = append(sentences, "Also close: "+strings.Join(next, "; ")+".")
	}
	if mirrors != nil && v.Unfairness(mirrors[0]) <= v.Unfairness(best) {
		sentences = append(sentences, fmt.Sprintf("That leaves out mirror matches, in which an agent plays itself, such as %s, at %s.",
			v.Experiment.Label(mirrors[0].Cell), against(mirrors[0])))
	}
	return sentences
}

// candidates returns the rows that may be offered as fair, and apart from them the
// mirror matches, each the fairest first. If there are only mirror matches, they are
// the candidates.
func (v *view) candidates() (nearest, mirrors []*summary.Row) {
	for _, row := range v.Nearest() {
		if v.isMirror(row) {
			mirrors = append(mirrors, row)
		} else {
			nearest = append(nearest, row)
		}
	}
	if nearest == nil {
		return mirrors, nil
	}
	return nearest, mirrors
}

// isMirror reports whether an agent plays itself in a symmetric game whose agents are
// swept. That is as fair as the seats are, however good the agent.
func (v *view) isMirror(row *summary.Row) bool {
	e := v.Experiment
	if !e.Game.Symmetric || len(e.Agents[0]) == 1 && len(e.Agents[1]) == 1 {
		return false
	}
	return e.Agent(row.Cell, 0).Name == e.Agent(row.Cell, 1).Name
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

// bestAgents says, for each side with several agents, which won most often in the
// most settings. It pools no games, since cells share their deals.
func (v *view) bestAgents() (sentences []string) {
	for side, s := range v.Experiment.Game.Sides {
		settings := v.contested(side)
		led := map[string]int{}
		most := 0
		for _, rows := range settings {
			for _, agent := range v.wonMost(side, rows) {
				led[agent]++
				most = max(most, led[agent])
			}
		}
		if most == 0 {
			continue
		}
		best := slices.DeleteFunc(slices.Clone(v.Experiment.AgentNames(side)), func(agent string) bool { return led[agent] < most })
		claim := best[0] + " won most often"
		if len(settings) > 1 {
			claim += fmt.Sprintf(" in %s of %s", words.Count(most), words.Plural(len(settings), "setting"))
		}
		test := "it is really better"
		if len(best) > 1 {
			claim, test = words.List(best)+" tie for the most wins", "any is really better"
		}
		if len(best) > 1 && len(settings) > 1 {
			claim += fmt.Sprintf(", each leading in %s of %s", words.Count(most), words.Plural(len(settings), "setting"))
		}
		sentences = append(sentences, fmt.Sprintf("As %s, %s; `sweep compare` tests whether %s.", s.Name, claim, test))
	}
	return sentences
}

// contested returns the groups of two or more rows that differ only in a side's agent.
func (v *view) contested(side int) (settings [][]*summary.Row) {
	e := v.Experiment
	axis := e.SideKey(side).Axis
	zipped := slices.ContainsFunc(e.Keys, func(k space.Key) bool { return k.Axis == axis && k.Name != e.Game.Sides[side].Name })
	if len(e.Agents[side]) < 2 || zipped {
		return nil
	}
	groups := map[string][]*summary.Row{}
	for _, row := range v.Rows {
		if e.Agent(row.Cell, side).Empty() {
			continue
		}
		at := slices.Clone(row.Cell.At)
		at[axis] = 0
		setting := fmt.Sprint(at)
		groups[setting] = append(groups[setting], row)
	}
	for _, rows := range groups {
		if len(rows) > 1 {
			settings = append(settings, rows)
		}
	}
	return settings
}

// wonMost returns the agents that share a side's highest win rate in some rows, or
// none if all of them do.
func (v *view) wonMost(side int, rows []*summary.Row) (agents []string) {
	rate := func(row *summary.Row) float64 { return float64(row.WinsOf[side]) / float64(row.Games) }
	highest := rate(slices.MaxFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(rate(a), rate(b)) }))
	for _, row := range rows {
		if rate(row) == highest {
			agents = append(agents, v.Experiment.Agent(row.Cell, side).Name)
		}
	}
	if len(agents) == len(rows) {
		return nil
	}
	return agents
}
