package cells

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
)

// crashes warns of the games that crashed, and of cells that have no others.
func (v *View) crashes() []answer.Warning {
	e := v.Experiment
	if !e.CountCrashes {
		return nil
	}
	first := v.firstWith(e.CrashEnd())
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
	text += fmt.Sprintf(" In %s %s. The cause of the first: %s. See it:",
		e.Describe(first.Index), crashedGames(first), strings.TrimSuffix(first.Crashes.Cause, "."))
	return []answer.Warning{{Text: text, Replay: &answer.Game{Cell: first.Cell.Number, Number: first.Crashes.Numbers[0]}}}
}

// crashedGames names the first few of a row's.
func crashedGames(row *summary.Row) string {
	const most = 5
	var numbers []string
	for _, number := range row.Crashes.Numbers[:min(most, len(row.Crashes.Numbers))] {
		numbers = append(numbers, strconv.FormatInt(number, 10))
	}
	switch {
	case row.Crashes.Games == 1:
		return "that was game " + numbers[0]
	case row.Crashes.Games > most:
		return fmt.Sprintf("they were games %s and %s more", strings.Join(numbers, ", "), words.Count(row.Crashes.Games-most))
	}
	return "they were games " + strings.Join(numbers, ", ")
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
		"No side ever won alone, so every game counts as a draw. If sides win together in this game, declare %s; if nobody wins it, set %s.", teams, noWinners)}}
}
