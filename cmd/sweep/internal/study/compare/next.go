package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/stats"
)

// advise says how sure the differences are, and what would add to them.
func (v *view) advise(a *answer.Answer) {
	a.Certainty = v.guarantee()
	var switches []string
	if v.c.Best {
		switches = []string{"--best"}
	}
	if slices.ContainsFunc(v.c.Differences(), func(d *Difference) bool { return d.Verdict == stats.Undecided }) {
		a.SuggestMoreGames("Settle more of the undecided pairs, keeping the games so far.", v.Experiment.MaxGames, switches...)
	} else if len(a.Cells.Featured) > 0 {
		a.SuggestReplay("Watch the leading agent play.", a.Cells.Featured[0].Cell.Number)
	}
}
