package run

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

// advise says how sure the answer is, and which study would make it surer.
func (v *view) advise(a *answer.Answer) {
	a.Certainty = fmt.Sprintf("These are estimates from %s, with %s in brackets.", words.Plural(v.Games(), "game"), v.Intervals())
	if len(v.Rows) > 1 {
		a.Certainty += " Each interval holds for its own cell, so the best of many cells tends to look better than it is."
	}
	isSetting := func(k experiment.Key) bool { return k.Side == experiment.NoSide }
	switch {
	case v.Contest() && slices.ContainsFunc(v.Swept, isSetting):
		a.SuggestKeepingGames("Prove which settings are fair.", "balance")
	case slices.ContainsFunc(v.Swept, func(k experiment.Key) bool { return !isSetting(k) }):
		a.Suggest("Prove which agents are better.", "compare")
	case v.Contest():
		a.SuggestKeepingGames("Prove whether this setting is fair.", "balance")
	default:
		a.SuggestMoreGames("Halve the intervals, keeping the games so far.", cellGames(v.Experiment))
	}
}
