package tune

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// advise says how sure the answer is, and what to do with it.
func (t *tuning) advise(a *answer.Answer) {
	e := t.games.Experiment
	a.Certainty = fmt.Sprintf("The figures with bounds come from deals that had no part in the search, and all hold at once, with %s confidence. "+
		"The search tried only some settings, so a better one may exist.", words.Percent(e.Confidence))
	switch {
	case a.CheckFailure() != "" || len(t.firsts()) == 0:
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

// budgetToProve guesses the budget that would prove the first settings' undecided
// goals. It is 0 if one of those lies outside its range, or too near an end of it.
func (t *tuning) budgetToProve() int64 {
	const spare, most = 1.5, 64 // the check's shares are rounded to its looks
	factor := int64(2)
	for _, f := range t.firsts() {
		for _, r := range slices.Concat(f.results...) {
			if f.verdict != stats.Undecided || r.Verdict != stats.Undecided {
				continue
			}
			if r.Absent || r.Unbounded || r.Value <= r.Min || r.Value >= r.Max {
				return 0
			}
			// Bounds narrow with the square root of the games.
			excess := max((r.Value-r.Low)/(r.Value-r.Min), (r.High-r.Value)/(r.Max-r.Value))
			for factor <= most && float64(factor) < spare*excess*excess {
				factor *= 2
			}
		}
	}
	if factor > most || factor*t.Budget > maxBudget {
		return 0
	}
	return factor * t.Budget
}
