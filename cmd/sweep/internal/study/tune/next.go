package tune

import (
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/sim"
	"sweep/stats"
)

// suggest gives a next step, if one is known to be of use.
func (t *tuning) suggest(a *answer.Answer) {
	switch {
	case a.Unfinished:
	case t.met() < len(t.study.Each):
		if budget := t.budgetToProve(); budget > 0 {
			games := strconv.FormatInt(budget, 10)
			a.Warnf("The budget ran out with the goals undecided. "+
				"If further games go as these did, --games %s would prove them.", games)
			a.SuggestKeepingGames("Search and check further, keeping the games so far.", a.Study, "--games", games)
		}
	case t.study.hasLadder:
		a.Next = &answer.Step{
			Why: "Test whether the setting survives better play.", Command: "sweep audit " + tunedFile, Inside: true,
		}
	default:
		a.Next = &answer.Step{Why: "See all the figures of the setting.", Command: "sweep run " + tunedFile, Inside: true}
	}
}

// hasLadder reports whether an audit of the file would have stronger play to try.
func hasLadder(f *parse.File) bool {
	search := f.Policy(f.Experiment.Side, "search")
	searches := search != nil && slices.ContainsFunc(search.Params, func(p sim.Param) bool { return p.Name == "effort" })
	return !f.Experiment.Game.NoWinners && (searches || f.Root.Get("audit").Get("ladder") != nil)
}

// budgetToProve returns the budget that would prove the first finalists' goals, if further
// games went as these did. It is 0 if no likely budget would prove them all.
func (t *tuning) budgetToProve() int64 {
	// The check's shares are rounded to its looks, and its means will stray.
	const spare, mostTimes = 2, 64
	firsts := t.firsts()
	if len(firsts) < len(t.study.Each) {
		return 0
	}
	var needed int64
	for _, cell := range cellsOf(firsts) {
		for _, r := range cell.results {
			if r.Verdict == stats.Balanced {
				continue
			}
			games := r.Evidence(t.list.Experiment, cell.row).GamesToProve(stats.Within(r.Min, r.Max), cell.candidate.alpha)
			if games == 0 {
				return 0
			}
			needed = max(needed, games)
		}
	}
	share := max(1, int64(t.brief.Proof*float64(t.brief.Games))) // the first finalist's
	for times := int64(2); times <= mostTimes && times*t.study.Budget <= maxBudget; times *= 2 {
		if times*share >= spare*needed {
			return times * t.study.Budget
		}
	}
	return 0
}
