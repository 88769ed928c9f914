package overview

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// firstCrash returns the first row in which a game crashed, or nil.
func (v *View) firstCrash() *summary.Row {
	if !v.Experiment.CountCrashes {
		return nil
	}
	return v.firstWith(v.Experiment.CrashEnd())
}

// crashesTable has what `replay` needs for each crashed game whose number is kept.
func (v *View) crashesTable() *table.Table {
	return &table.Table{Columns: []string{"cell", "game"}, Rows: func(yield func([]sim.Value) bool) {
		for _, row := range v.Rows {
			for _, game := range row.Crashes.Numbers {
				if !yield([]sim.Value{sim.IntValue(row.Cell.Number), table.Count(game)}) {
					return
				}
			}
		}
	}}
}

// crashes warns of the games that crashed, and of cells that have no others.
func (v *View) crashes() []answer.Warning {
	e, first := v.Experiment, v.firstCrash()
	if first == nil {
		return nil
	}
	var crashed int64
	for _, row := range v.Rows {
		crashed += row.Crashes.Games
	}
	text := fmt.Sprintf("%s of %s crashed (end_%s), and the rates leave them out.",
		words.Count(crashed), words.Plural(v.Games(), "game"), e.Game.Ends[e.CrashEnd()])
	if n := v.Count(func(row *summary.Row) bool { return row.Finished == 0 }); n > 0 {
		text += fmt.Sprintf(" In %s every game crashed.", words.Plural(n, "cell"))
	}
	listed := "them"
	if v.Count(func(row *summary.Row) bool { return row.Crashes.Games > tally.MaxCrashNumbers }) > 0 {
		listed = fmt.Sprintf("the first %d of each cell", tally.MaxCrashNumbers)
	}
	text += fmt.Sprintf(" crashes.csv lists %s. The first is in %s: %s. See it:", listed, e.Describe(first.Index),
		strings.TrimSuffix(first.Crashes.Cause, "."))
	return []answer.Warning{{Text: text, Replay: &answer.Game{Cell: first.Cell.Number, Number: first.Crashes.Numbers[0]}}}
}

// undeclaredTeams warns of a game in which no side ever wins alone. Its sides may be
// partners, whose wins and losses have all been taken for draws.
func (v *View) undeclaredTeams() []answer.Warning {
	e := v.Experiment
	// In Go, Symmetric is a statement that the sides are rivals. In a file it is a default.
	declared := e.Game.Teams != nil || e.Game.NoWinners || e.Game.Symmetric && e.External == nil
	if declared {
		return nil
	}
	var shared int64
	for _, row := range v.Rows {
		if e.Seats(row.Cell) < 2 {
			continue
		}
		if slices.Max(row.WinsOf) > 0 {
			return nil
		}
		shared += row.Finished
	}
	// Fewer may all be drawn by chance.
	const enough = 30
	if shared < enough {
		return nil
	}
	teams, noWinners := "teams under [external]", "winners = false"
	if e.External == nil {
		teams, noWinners = "Teams in its sim.Info", "NoWinners"
	}
	return []answer.Warning{{Text: fmt.Sprintf(
		"No side ever won alone, so every game counts as a draw. If sides win together in this game, declare %s; "+
			"if nobody wins it, set %s.", teams, noWinners)}}
}
