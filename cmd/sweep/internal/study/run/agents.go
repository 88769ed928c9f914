package run

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
)

// bestAgents says, for each side with several agents, which won most often in the
// most settings. It pools no games, since cells share their deals.
func (v *view) bestAgents() (sentences []string) {
	if v.Experiment.Game.NoWinners {
		return nil
	}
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
	zipped := slices.ContainsFunc(e.Keys, func(k experiment.Key) bool { return k.Axis == axis && k.Name != e.Game.Sides[side].Name })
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
// none if all of them do, or if the games that crashed could have put another first.
func (v *view) wonMost(side int, rows []*summary.Row) (agents []string) {
	rate := func(row *summary.Row) float64 { return float64(row.WinsOf[side]) / float64(row.Games) }
	highest := rate(slices.MaxFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(rate(a), rate(b)) }))
	for _, row := range rows {
		if rate(row) == highest {
			agents = append(agents, v.Experiment.Agent(row.Cell, side).Name)
		} else if float64(row.WinsOf[side]+row.Crashes.Games)/float64(row.Games) >= highest {
			return nil
		}
	}
	if len(agents) == len(rows) {
		return nil
	}
	return agents
}
