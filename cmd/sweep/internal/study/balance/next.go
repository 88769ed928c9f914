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

// advise says how sure the verdicts are, and what to do with them.
func (v *view) advise(a *answer.Answer) {
	e := v.Experiment
	a.Certainty = fmt.Sprintf("All verdicts hold at once, with %s confidence, for the agents that played.", words.Percent(e.Confidence))
	balanced := v.b.With(stats.Balanced)
	switch {
	case balanced != nil && e.Game.NoWinners:
		a.SuggestReplay("Watch a game of the first balanced setting.", balanced[0].Worst.Cell.Number)
	case balanced != nil:
		a.Suggest("Test whether the first balanced setting survives better play. A game without the search policy needs a ladder under [audit].",
			"audit", v.flagsFor(balanced[0])...)
	case v.b.With(stats.Undecided) != nil:
		a.SuggestMoreGames("Settle what is undecided, keeping the games so far.", e.MaxGames)
	default:
		a.Suggest("Widen the ranges in the file, and search them for a setting.", "tune")
	}
}

// flagsFor returns the flags that narrow the grid to a setting. They leave the agents,
// and the keys that it is judged across, as they are.
func (v *view) flagsFor(s *Setting) (flags []string) {
	for _, key := range v.Experiment.Keys {
		across := slices.ContainsFunc(v.b.Across, func(other int) bool { return v.Experiment.Keys[other].Axis == key.Axis })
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
