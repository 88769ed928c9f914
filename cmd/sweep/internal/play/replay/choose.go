package replay

import (
	"cmp"
	"math/bits"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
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
	row  *summary.Row
	game int64
}

// spread returns up to n rows from all over the grid, such that the first few
// are spread too. Stepping by the golden ratio keeps it out of step with any axis.
func spread(rows []*summary.Row, n int) (chosen []*summary.Row) {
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
func notable(r *summary.Summary, row *summary.Row) (games []int64) {
	e := r.Experiment
	own := slices.SortedStableFunc(slices.Values(row.Ends[:e.OwnEnds]), func(a, b tally.End) int { return cmp.Compare(b.Games, a.Games) })
	for _, forfeit := range e.ForfeitEnds() {
		games = append(games, row.Ends[forfeit].First)
	}
	for _, end := range own {
		games = append(games, end.First)
	}
	if length := e.Game.MetricIndex(e.Game.Length); length >= 0 {
		for _, stat := range []experiment.Stat{experiment.ShortestGame, experiment.LongestGame} {
			game, _ := r.Value(row, experiment.Column{Stat: stat, Index: length}).Number()
			games = append(games, int64(game))
		}
	}
	return words.Distinct(slices.DeleteFunc(games, func(game int64) bool { return game <= 0 }))
}

// examples returns the games that the answer names, if they can be replayed.
func examples(cells *answer.Cells) (choices []choice) {
	for _, game := range cells.Examples {
		i := slices.IndexFunc(cells.Rows, func(row *summary.Row) bool { return row.Cell.Number == game.Cell })
		if i >= 0 && !cells.Rows[i].Stale {
			choices = append(choices, choice{cells.Rows[i], game.Number})
		}
	}
	return choices
}

// firstOfGroups returns those of some rows that are the first cell of a group.
func firstOfGroups(groups []answer.Group, rows []*summary.Row) []*summary.Row {
	first := map[int]bool{}
	for _, g := range groups {
		first[g.Cells[0]] = true
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row *summary.Row) bool { return !first[row.Cell.Number] })
}

// choose lists the games to show, the most wanted first: those that the answer names,
// those of the featured cells, and then those of a cell in each group and of a spread of others.
func choose(cells *answer.Cells) []choice {
	r := cells.Summary
	if !r.Experiment.Repeatable() {
		return nil // they would not be the games that the run played
	}
	stale := func(row *summary.Row) bool { return row.Stale }
	featured := slices.DeleteFunc(slices.Clone(cells.Featured), stale)
	for _, end := range r.Experiment.ForfeitEnds() {
		// A warning names the first forfeit of each kind.
		i := slices.IndexFunc(r.Rows, func(row *summary.Row) bool { return row.Ends[end].Games > 0 })
		if i >= 0 && !r.Rows[i].Stale && !slices.Contains(featured, r.Rows[i]) {
			featured = append(featured, r.Rows[i])
		}
	}
	others := slices.DeleteFunc(slices.Clone(r.Rows), func(row *summary.Row) bool { return row.Stale || slices.Contains(featured, row) })
	grouped := firstOfGroups(cells.Groups, others)
	wanted := examples(cells)
	for _, rows := range [][]*summary.Row{featured, words.Distinct(slices.Concat(grouped, spread(others, spreadCells)))} {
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
		wanted = append(wanted, slices.Concat(rounds...)...)
	}
	most := int64(mostGames)
	if r.Experiment.RunsCommands() {
		most = min(max(r.Games()/playedPerReplayed, fewestCommandGames), mostCommandGames+int64(len(grouped)), most)
	}
	wanted = words.Distinct(wanted)
	return wanted[:min(int(most), len(wanted))]
}
