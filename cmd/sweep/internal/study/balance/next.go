package balance

import (
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// advise says what to run next, and warns of the settings that reached the cap.
func (d *describer) advise(a *answer.Answer) {
	if undecided := d.b.with(stats.Undecided); undecided != nil && !a.Unfinished && !d.b.hasFound() {
		a.Warnf("At the cap of %s a cell, %s stayed undecided. Raise max_games (--games), or allow more room. "+
			"No number of games settles a figure that lies on a limit, or that crashes and forfeits could put on either side.",
			words.Plural(d.e.MaxGames, "game"), words.Plural(len(undecided), "setting"))
	}
	best := d.b.Settings[0]
	switch {
	case best.Verdict == stats.Balanced && d.e.Game.NoWinners:
		a.SuggestReplay("Watch a game of the first balanced setting.", best.Worst.Cell.Number)
	case best.Verdict == stats.Balanced:
		a.Suggest("Test whether the first balanced setting survives better play. "+
			"A game without the search policy needs a ladder under [audit].",
			"audit", d.flagsFor(best)...)
	case best.Verdict == stats.Undecided:
		a.SuggestMoreGames("Settle more of what is undecided, keeping the games so far.", d.e.MaxGames)
	default:
		a.Suggest("Widen the ranges in the file, and search them for a setting.", "tune")
	}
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
