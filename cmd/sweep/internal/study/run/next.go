package run

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
)

// advise says which study would make the answer surer.
func (d *describer) advise(a *answer.Answer) {
	isSetting := func(k experiment.Key) bool { return k.Side == experiment.NoSide }
	switch {
	case d.e.Contest() && slices.ContainsFunc(d.view.Swept, isSetting):
		a.SuggestKeepingGames("Prove which settings are fair.", "balance")
	case slices.ContainsFunc(d.view.Swept, func(k experiment.Key) bool { return !isSetting(k) }):
		a.Suggest("Prove which agents are better.", "compare")
	case d.e.Contest():
		a.SuggestKeepingGames("Prove whether this setting is fair.", "balance")
	default:
		a.SuggestMoreGames("Halve the intervals, keeping the games so far.", cellGames(d.e))
	}
}
