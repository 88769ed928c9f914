package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

func (a *Audit) describe(games *study.Evaluator) *answer.Answer {
	out := overview.NewView(a.lineups).Begin(games, a.table())
	out.Subtitle = fmt.Sprintf("%s: %s, %s, a budget of %s, seed %d", a.e.Game.Name,
		words.Plural(len(a.Cells), "cell"), words.Plural(a.rungs(), "rung"), words.Plural(a.Budget, "game"), a.e.Seed)
	out.Guarantee = answer.Guarantee{Confidence: a.e.Confidence, Together: true, Of: "the changes on the top rung"}

	ranked := a.worstFirst()
	worst := ranked[0]
	advice := a.advise(out, ranked)
	out.Findings = a.findings(ranked, advice)
	a.warn(out, ranked)
	a.list(out, ranked)
	out.Figures = slices.Concat(a.ladderFigure(ranked), a.changesFigure(worst))
	out.Cells.Feature(a.rows[worst.deciding.lineup], a.rows[worst.given.lineup])
	for _, c := range ranked {
		failure := fmt.Sprintf("the result is %s in %s of %s",
			c.Verdict, words.Count(a.count(c.Verdict)), words.Plural(len(a.Cells), "cell"))
		out.Check.Add(c.Verdict.Proof(Holds), failure)
	}
	return out
}

// worstFirst ranks the cells by verdict, and then by how far their score moves.
func (a *Audit) worstFirst() []*Cell {
	moved := func(c *Cell) float64 {
		change, _ := a.decisive(c.deciding)
		return math.Abs(change.bounds.Value)
	}
	return slices.SortedStableFunc(slices.Values(a.Cells), func(x, y *Cell) int {
		return cmp.Or(slices.Index(verdicts, y.Verdict)-slices.Index(verdicts, x.Verdict), cmp.Compare(moved(y), moved(x)))
	})
}

// advise sets the next step. If some budget would settle an undecided cell, it returns
// a sentence that says which.
func (a *Audit) advise(out *answer.Answer, ranked []*Cell) (advice string) {
	// A cell that needs more than this many times the budget lies too near the edge to be worth it.
	const mostTimes = 256
	var budget int64
	settled := 0
	for _, c := range ranked {
		if c.Verdict != stats.Undecided {
			continue
		}
		if needed := a.budgetToSettle(c); needed > 0 && needed <= mostTimes*a.Budget {
			budget = max(budget, needed)
			settled++
		}
	}
	const settle = "Settle what is undecided, keeping the games so far."
	worst := ranked[0]
	switch {
	case worst.Verdict == stats.Undecided && settled > 0:
		out.SuggestKeepingGames(settle, out.Study, "--games", fmt.Sprint(budget))
	case worst.Verdict == stats.Undecided && !a.failuresBlock(worst):
		out.SuggestMoreGames(settle, a.Budget)
	default:
		out.SuggestReplay("Watch a game on the top rung.", worst.top.lineup.Number)
	}
	if settled == 0 || out.Unfinished {
		return ""
	}
	what := "it"
	if len(ranked) > 1 {
		what = words.Plural(settled, "more cell")
	}
	return fmt.Sprintf("If further games go as these did, --games %d would settle %s.", budget, what)
}

// failuresBlock reports whether crashes or forfeits keep a cell undecided at any budget.
func (a *Audit) failuresBlock(c *Cell) bool {
	changes := slices.Concat(c.top.changes, changesOf(c.testsOf(bestResponse)))
	failed := slices.ContainsFunc(changes, func(change change) bool { return !change.evidence.IsWhole() })
	return c.Verdict == stats.Undecided && failed && a.budgetToSettle(c) == 0
}

const topIsNoBetter = "The top rung is not proved better play than the agents given in %s. " +
	"Add a stronger rung under [audit], or give weaker agents under [agents]."

const searchNeverBluffs = "This game has hidden information, and search neither bluffs nor mixes its hidden moves, so the change " +
	"may be its weakness and not the game's. Give secret choices that are made together as moves at once, " +
	"or list agents that mix under [audit]."

// warn says what makes a verdict mean less than it seems to.
func (a *Audit) warn(out *answer.Answer, ranked []*Cell) {
	a.warnOfUnclimbed(out, a.e)
	weakTop := func(c *Cell) bool {
		return c.Verdict == Untested || a.stronger(changesOf(c.testsOf(bestResponse))) == stats.Disproved
	}
	if i := slices.IndexFunc(ranked, weakTop); i >= 0 {
		out.Warnf(topIsNoBetter, a.name(ranked[i]))
	}
	if worst := ranked[0]; worst.Verdict == Fragile && a.e.Game.Hides && slices.ContainsFunc(worst.deciding.setting.Agents, isSearch) {
		out.Warnf(searchNeverBluffs)
	}
	if i := slices.IndexFunc(ranked, a.failuresBlock); i >= 0 {
		out.Warnf("More games are unlikely to settle %s, since those that crashed or were forfeited "+
			"could have gone either way. Mend what fails, and run again.", a.name(ranked[i]))
	}
	for _, c := range ranked {
		falls := proving(c.testsOf(step), loses)
		if falls != nil && falls[0].changes[0].bounds.Value < -a.Tolerance {
			out.Warnf("The ladder is out of order in %s: %s. List its rungs from the weakest to the strongest.",
				a.name(c), a.climb(falls[0]))
			break
		}
	}
	if !out.Unfinished && a.Cells[0].second.deals == 0 {
		out.Warnf("The budget left no games for the tests besides the top level. Raise it with --games.")
	}
}

func (s *Study) warnOfUnclimbed(out *answer.Answer, e *experiment.Experiment) {
	var unclimbed []string
	for side, l := range s.Ladders {
		if len(l.Rungs) == 0 && len(e.AgentNames(side)) > 0 {
			unclimbed = append(unclimbed, e.Game.Sides[side].Name)
		}
	}
	if unclimbed != nil {
		out.Warnf("There is no ladder for %s, whose play stays as given in every test. List one under [audit] as ladder.%s.",
			words.List(unclimbed), unclimbed[0])
	}
}

func (a *Audit) name(c *Cell) string { return a.e.Describe(c.Number - 1) }

func (a *Audit) sideName(side int) string { return a.e.Game.Sides[side].Name }
