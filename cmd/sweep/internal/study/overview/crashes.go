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

// addCrashes adds crashes.csv and a warning, if any game crashed.
func (v *View) addCrashes(a *answer.Answer) {
	e := v.Experiment
	if !e.CountCrashes || v.gamesWith(e.CrashEnd()) == 0 {
		return
	}
	a.Tables = append(a.Tables, answer.Table{File: "crashes.csv", Field: "crashes", Table: v.crashesTable()})
	text := fmt.Sprintf("%s of %s crashed (end_%s), and the rates leave them out.",
		words.Count(v.gamesWith(e.CrashEnd())), words.Plural(v.Games(), "game"), e.Game.Ends[e.CrashEnd()])
	if n := v.Count(func(row *summary.Row) bool { return row.Finished == 0 }); n > 0 {
		text += fmt.Sprintf(" In %s every game crashed.", words.Plural(n, "cell"))
	}
	first := v.firstWith(e.CrashEnd())
	text += fmt.Sprintf(" crashes.csv lists up to %d of each cell. The first is in %s: %s. See it:",
		tally.MaxCrashNumbers, e.Describe(first.Index), strings.TrimSuffix(first.Crashes.Cause, "."))
	game := &answer.Game{Cell: first.Cell.Number, Number: first.Crashes.Numbers[0]}
	a.Warnings = append(a.Warnings, answer.Warning{Text: text, Replay: game})
}

// warnOfUndeclaredTeams warns of a game in which no side ever wins alone. Its sides may be
// partners, whose wins and losses have all been taken for draws.
func (v *View) warnOfUndeclaredTeams(a *answer.Answer) {
	const enough = 30 // games; fewer may all be drawn by chance
	e := v.Experiment
	var drawn int64
	for _, row := range v.Rows {
		if e.Seats(row.Cell) < 2 {
			continue
		}
		if slices.Max(row.WinsOf) > 0 {
			return
		}
		drawn += row.Finished
	}
	// In Go, Symmetric is a statement that the sides are rivals. In a file it is a default.
	// An import has asked.
	declared := e.Imported || e.Game.Teams != nil || e.Game.NoWinners || e.Game.Symmetric && e.External == nil
	if drawn >= enough && !declared {
		a.Warnf("No side ever won alone, so every game counts as a draw. If sides win together in this game, " +
			"declare its teams; if nobody wins it, set winners = false under [external], or NoWinners in Go.")
	}
}
