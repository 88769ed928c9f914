package audit

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// advise says how sure the verdicts are, and what to do about the worst of them.
func (a *Audit) advise(out *answer.Answer, worst *Cell) {
	out.Certainty = fmt.Sprintf("A verdict of holds or fragile is proved with %s confidence, to within %s. It says nothing of play stronger than the top rung.",
		words.Percent(a.e.Confidence), words.Rates.Amount(a.Tolerance))
	top := a.rows[worst.top.lineup]
	const settle = "Settle what is undecided, keeping the games so far."
	switch budget, settled, _ := a.outlook(); {
	case worst.Verdict == stats.Undecided && settled > 0:
		out.SuggestKeepingGames(settle, out.Study, "--games", fmt.Sprint(budget))
	case worst.Verdict == stats.Undecided || top == nil:
		out.SuggestMoreGames(settle, a.Budget)
	case worst.Verdict == Holds:
		out.SuggestReplay("Watch a game at the top of the ladder.", top.Cell.Number)
	default:
		out.SuggestReplay("Watch how the top of the ladder plays the fragile setting.", top.Cell.Number)
	}
}
