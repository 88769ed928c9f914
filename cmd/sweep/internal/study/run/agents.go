package run

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// bestAgents says, for each side with several agents, which one scored highest in the most
// settings. It pools no games, since cells share their deals.
func (d *describer) bestAgents() (sentences []string) {
	if d.e.Game.NoWinners {
		return nil
	}
	for side, s := range d.e.Game.Sides {
		settings := d.contested(side)
		led := map[string]int{}
		for _, rows := range settings {
			if row := d.scoredHighest(side, rows); row != nil {
				led[d.e.Agent(row.Cell, side).Name]++
			}
		}
		agents := slices.SortedFunc(maps.Keys(led), func(a, b string) int { return led[b] - led[a] })
		if len(agents) == 0 || len(agents) > 1 && led[agents[0]] == led[agents[1]] {
			continue
		}
		where := ""
		if len(settings) > 1 {
			where = fmt.Sprintf(" in %s of %s", words.Count(led[agents[0]]), words.Plural(len(settings), "setting"))
		}
		sentences = append(sentences, fmt.Sprintf("As %s, %s scored highest%s; "+
			"`sweep compare` tests whether it is really better.", s.Name, agents[0], where))
	}
	return sentences
}

// contested returns the groups of two or more rows that differ only in a side's agent.
func (d *describer) contested(side int) (settings [][]*summary.Row) {
	e := d.e
	axis := e.SideKey(side).Axis
	zipped := slices.ContainsFunc(e.Keys, func(k experiment.Key) bool {
		return k.Axis == axis && k.Name != e.Game.Sides[side].Name
	})
	if len(e.Agents[side]) < 2 || zipped {
		return nil
	}
	for _, group := range e.GroupBy(func(key int) bool { return e.Keys[key].Axis != axis }) {
		var rows []*summary.Row
		for _, cell := range group.Cells {
			if row := d.view.Row(cell); row != nil && !e.Agent(row.Cell, side).Empty() {
				rows = append(rows, row)
			}
		}
		if len(rows) > 1 {
			settings = append(settings, rows)
		}
	}
	return settings
}

// scoredHighest returns the row in which a side scored more than in any other, whichever way
// the games that crashed or were forfeited would have gone. It is nil if there is none.
func (d *describer) scoredHighest(side int, rows []*summary.Row) *summary.Row {
	possible := func(row *summary.Row) stats.Interval { return row.Evidence(d.e, overview.Score, side).Possible() }
	best := slices.MaxFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(possible(a).Low, possible(b).Low) })
	for _, row := range rows {
		if row != best && !possible(best).Proves(stats.Above(possible(row).High)) {
			return nil
		}
	}
	return best
}
