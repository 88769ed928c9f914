package compare

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// featuredContests is how many have their leader's cell featured.
const featuredContests = 6

func (c *Comparison) describe(games *study.Evaluator) *answer.Answer {
	view, shown := overview.NewView(c.Summary), c.shownContests()
	a := view.Begin(games, c.tables()...)
	a.Findings = c.findings(shown)
	a.Guarantee = c.guarantee()
	a.Brief = []answer.Part{answer.Plain(c.sections(shown, overview.ShortListing)...)}
	a.Sections = c.sections(shown, overview.LongListing)
	a.Figures = c.contestFigures(shown)
	if view.Leads == nil || !c.Summary.AlwaysWon() {
		a.Figures = append(a.Figures, c.crossFigures()...)
	}
	if c.CrossTables == nil {
		view.DrawRates(a)
	}
	view.ListEffects(a)
	if c.study.Measure != overview.Score {
		a.Cells.Chief = c.study.Measure
	}
	for _, contest := range study.First(c.Contests, featuredContests) {
		leader := slices.Index(contest.agents, contest.Standings[0].Agent)
		a.Cells.Feature(c.Summary.Row(contest.places[leader][0].cell))
	}
	a.Cells.Keep = slices.Clone(a.Cells.Featured)
	a.Cells.Feature(view.LeadExtremes())
	c.warn(a, shown)
	c.suggest(a)
	c.check(&a.Check)
	return a
}

// Pairs returns those of all contests.
func (c *Comparison) Pairs() (all []*Pair) {
	for _, contest := range c.Contests {
		all = append(all, contest.Pairs...)
	}
	return all
}

// shownContests leaves out those that repeat the first side's.
func (c *Comparison) shownContests() []*Contest {
	repeat := c.sidesRepeat()
	return study.Filter(c.Contests, func(contest *Contest) bool { return contest.Side == 0 || !repeat })
}

// sidesRepeat reports whether every side has the same contests. They do if seats rotate, and all
// sides have the same agents in every combination.
func (c *Comparison) sidesRepeat() bool {
	e, sides := c.experiment, c.study.Sides
	differs := func(side int) bool { return !slices.Equal(e.AgentNames(side), e.AgentNames(0)) }
	return c.study.rotates(e) && len(sides) == len(e.Game.Sides) && !slices.ContainsFunc(sides, differs) && e.FullGrid()
}

func (c *Comparison) guarantee() answer.Guarantee {
	return answer.Guarantee{Confidence: c.experiment.Confidence, Together: true, OneSided: c.study.Gate, Of: "the differences"}
}

func (c *Comparison) suggest(a *answer.Answer) {
	var switches []string
	if c.best {
		switches = []string{"--" + bestSwitch}
	}
	if c.study.Gate {
		switches = []string{"--check"}
	}
	if slices.ContainsFunc(c.Pairs(), func(p *Pair) bool { return p.Verdict == stats.Undecided && !p.blocked }) {
		a.SuggestMoreGames("Settle more of the undecided pairs, keeping the games so far.", c.experiment.MaxGames, switches...)
	} else if len(a.Cells.Featured) > 0 {
		a.SuggestReplay("Watch the leading agent play.", a.Cells.Featured[0].Cell.Number)
	}
}

// check claims of every agent that it is what the file accepts, against the baseline.
func (c *Comparison) check(check *answer.Check) {
	if !c.ranksByBaseline() {
		return
	}
	pairs := c.Pairs()
	unproved := study.Filter(pairs, func(p *Pair) bool { return c.proof(p) != stats.Proved })
	failure := fmt.Sprintf("not proved %s in %s of %s", c.goal(), words.Count(len(unproved)), words.Plural(len(pairs), "comparison"))
	for _, p := range pairs {
		check.Add(c.proof(p), failure)
	}
	for _, side := range c.study.Unjudged {
		check.Add(stats.Open, fmt.Sprintf("the agents of %s were not compared with %s", c.experiment.Game.Sides[side].Name, c.study.Baseline))
	}
}
