package balance

import (
	"fmt"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// mostGrowth is how many times the cap a setting may need, for more games to be worth suggesting.
const mostGrowth = 100

// advise says what to run next, and what would settle the settings that reached the cap.
func (d *describer) advise(a *answer.Answer) {
	best := d.b.Settings[0]
	var needed int64
	if undecided := d.b.with(stats.Undecided); undecided != nil && !a.Unfinished {
		needed = d.b.gamesToSettle(undecided[0])
		a.Warnf("At the cap of %s a cell, %s stayed undecided. %s",
			words.Plural(d.e.MaxGames, "game"), words.Plural(len(undecided), "setting"), cure(undecided[0], needed))
	}
	switch {
	case best.Verdict == stats.Balanced && d.e.Game.NoWinners:
		a.SuggestReplay("Watch a game of the first balanced setting.", best.Worst.Cell.Number)
	case best.Verdict == stats.Balanced:
		a.Suggest("Test whether the first balanced setting survives better play. "+
			"A game without the search policy needs a ladder under [audit].",
			"audit", d.flagsFor(best)...)
	case needed > 0 && needed <= mostGrowth*d.e.MaxGames:
		// The estimate is rough, and a cell stops as soon as it has a verdict.
		games := min(experiment.MaxGames, 2*needed)
		a.SuggestKeepingGames("Settle what is undecided, keeping the games so far.", a.Study, "--games",
			strconv.FormatInt(games, 10))
	case best.Verdict != stats.Undecided:
		a.Suggest("Widen the ranges in the file, and search them for a setting.", "tune")
	}
}

// cure takes what [Balance.gamesToSettle] returns.
func cure(s *Setting, needed int64) string {
	if needed == 0 {
		return fmt.Sprintf("More games like these would not settle %s: a figure lies on a limit, has no value, or is "+
			"blurred by crashes and forfeits. Mend those, or allow it more room.", s.Label)
	}
	return fmt.Sprintf("If its games go on as they have, about %s a cell would settle %s. "+
		"Raise max_games (--games), or allow it more room.", words.Count(needed), s.Label)
}

// flagsFor returns the flags that narrow the grid to a setting. They leave the agents,
// and the keys that it is judged across, as they are.
func (d *describer) flagsFor(s *Setting) (flags []string) {
	for _, key := range d.e.Keys {
		across := slices.ContainsFunc(d.b.across, func(other int) bool { return d.e.Keys[other].Axis == key.Axis })
		value := key.Value(s.Worst.Cell.At)
		if across || key.Side != experiment.NoSide || !key.Varies() || value.String() == "" {
			continue
		}
		text := value.String()
		if _, isNumber := value.Number(); !isNumber && text != "true" && text != "false" {
			text = strconv.Quote(text)
		}
		flags = append(flags, "--set", key.Name+"="+text)
	}
	return flags
}
