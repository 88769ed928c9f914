package replay

import (
	"cmp"
	"math/bits"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
)

const (
	mostGames   = 120
	spreadCells = 36
	// A command is slow to start and may be slow to answer, so replaying adds
	// no more than a small share to the games that the run played.
	mostCommandGames   = 24
	fewestCommandGames = 3
	playedPerReplayed  = 20
)

// A choice is a game worth watching.
type choice struct {
	row  *study.Row
	game int64
}

// Featured returns the rows that the answer and its warnings name, the chief first.
func Featured(r *study.Results) (rows []*study.Row) {
	const closest = 3
	e := r.Experiment
	add := func(row *study.Row) {
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	if r.Balance != nil {
		for _, s := range r.Balance.Settings[:min(closest, len(r.Balance.Settings))] {
			add(s.Worst)
		}
	}
	if r.Comparison != nil {
		contests := r.Comparison.Contests
		for _, c := range contests[:min(2*closest, len(contests))] {
			if i := slices.IndexFunc(r.Rows, func(row *study.Row) bool { return leads(e, c, row.Cell) }); i >= 0 {
				add(r.Rows[i])
			}
		}
	}
	if lead := slices.IndexFunc(e.Game.Metrics, func(m sim.Metric) bool { return m.Lead }); lead >= 0 {
		measured := slices.DeleteFunc(slices.Clone(r.Rows), func(row *study.Row) bool { return row.Metrics[lead].N == 0 })
		byMean := func(a, b *study.Row) int { return cmp.Compare(a.Metrics[lead].Mean, b.Metrics[lead].Mean) }
		if len(measured) > 0 {
			add(slices.MinFunc(measured, byMean))
			add(slices.MaxFunc(measured, byMean))
		}
	}
	if r.Purpose == experiment.ForRun {
		nearest := slices.SortedStableFunc(slices.Values(r.Rows), func(a, b *study.Row) int { return cmp.Compare(r.Unfairness(a), r.Unfairness(b)) })
		for _, row := range nearest[:min(closest, len(nearest))] {
			add(row)
		}
	}
	for end := e.OwnEnds; end < len(e.Game.Ends); end++ {
		if i := slices.IndexFunc(r.Rows, func(row *study.Row) bool { return row.Ends[end].Games > 0 }); i >= 0 {
			add(r.Rows[i])
		}
	}
	return rows
}

// leads reports whether a cell is one in which a contest's best agent plays.
func leads(e *experiment.Experiment, c *study.Contest, cell *experiment.Cell) bool {
	for factor, level := range e.Cells[c.Cell].At {
		if factor != e.SideAxis(c.Side).Factor && cell.At[factor] != level {
			return false
		}
	}
	return len(c.Standings) > 0 && e.Agent(cell, c.Side).Name == c.Standings[0].Agent
}

// spread returns up to n rows from all over the grid, such that the first few
// are spread too. Stepping by the golden ratio keeps it out of step with any axis.
func spread(rows []*study.Row, n int) (chosen []*study.Row) {
	const golden = 0x9e3779b97f4a7c15 // 2⁶⁴/φ
	for turn := uint64(0); len(chosen) < min(n, len(rows)); turn += golden {
		if i, _ := bits.Mul64(turn, uint64(len(rows))); !slices.Contains(chosen, rows[i]) {
			chosen = append(chosen, rows[i])
		}
	}
	return chosen
}

// notable returns a row's first game with each ending, forfeits foremost and
// then the commonest, and its shortest and longest game.
func notable(r *study.Results, row *study.Row) (games []int64) {
	e := r.Experiment
	own := slices.SortedStableFunc(slices.Values(row.Ends[:e.OwnEnds]), func(a, b tally.End) int { return cmp.Compare(b.Games, a.Games) })
	add := func(game int64) {
		if game > 0 && !slices.Contains(games, game) {
			games = append(games, game)
		}
	}
	for _, end := range slices.Concat(row.Ends[e.OwnEnds:], own) {
		add(end.First)
	}
	if length := e.Game.MetricIndex(e.Game.Length); length >= 0 {
		for _, stat := range []experiment.Stat{experiment.ShortestGame, experiment.LongestGame} {
			game, _ := r.Value(row, experiment.Column{Stat: stat, Index: length}).Number()
			add(int64(game))
		}
	}
	return games
}

// choose lists the games to show, the most wanted first: those of the featured
// cells, and then those of a spread of others.
func choose(r *study.Results) (choices []choice) {
	stale := func(row *study.Row) bool { return row.Stale }
	featured := slices.DeleteFunc(Featured(r), stale)
	others := slices.DeleteFunc(slices.Clone(r.Rows), func(row *study.Row) bool { return row.Stale || slices.Contains(featured, row) })
	for _, rows := range [][]*study.Row{featured, spread(others, spreadCells)} {
		// Every cell gets a game before any gets a second.
		var rounds [][]choice
		for _, row := range rows {
			for i, game := range notable(r, row) {
				if i == len(rounds) {
					rounds = append(rounds, nil)
				}
				rounds[i] = append(rounds[i], choice{row, game})
			}
		}
		choices = append(choices, slices.Concat(rounds...)...)
	}
	return choices[:min(len(choices), allowance(r))]
}

func allowance(r *study.Results) int {
	if !r.Experiment.RunsCommands() {
		return mostGames
	}
	var played int64
	for _, row := range r.Rows {
		played += row.Games
	}
	return int(min(max(played/playedPerReplayed, fewestCommandGames), mostCommandGames))
}
