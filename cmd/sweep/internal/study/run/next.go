package run

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
)

// advise says which study would make the answer surer.
func (d *describer) advise(a *answer.Answer) {
	sweepsSettings := slices.ContainsFunc(d.view.Swept, func(k experiment.Key) bool { return k.Side == experiment.NoSide })
	sweepsAgents := slices.ContainsFunc(d.view.Swept, func(k experiment.Key) bool { return k.Side != experiment.NoSide })
	switch {
	case d.e.Contest() && (sweepsSettings || !sweepsAgents):
		a.SuggestKeepingGames("Prove where the game is fair.", "balance")
	case sweepsAgents:
		a.Suggest("Prove which agents are better.", "compare")
	default:
		a.SuggestMoreGames("Halve the intervals, keeping the games so far.", cellGames(d.e))
	}
}
