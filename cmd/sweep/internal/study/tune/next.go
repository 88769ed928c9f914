package tune

import (
	"fmt"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/words"
)

// advise says how sure the answer is, and what to do with it.
func (t *tuning) advise(a *answer.Answer) {
	e := t.games.Experiment
	a.Certainty = fmt.Sprintf("The figures with bounds come from deals that had no part in the search, and all hold at once, with %s confidence. "+
		"The search tried only some settings, so a better one may exist.", words.Percent(e.Confidence))
	switch {
	case a.CheckFailure != "" || len(t.firsts()) == 0:
		a.SuggestMoreGames("Search further, keeping the games so far. If the goals are missed by much, widen them or the ranges first.", t.Budget)
	case e.Game.NoWinners:
		a.Next = &answer.Step{Why: "See all the figures of the best setting.", Command: "sweep run tuned.toml", Inside: true}
	default:
		a.Next = &answer.Step{
			Why:     "Test whether the best setting survives better play. A game without the search policy needs a ladder under [audit].",
			Command: "sweep audit tuned.toml", Inside: true,
		}
	}
}
