package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

const (
	mostSupport = 3 // sentences after the headline
	mostNamed   = 3 // agents in a sentence on many contests
)

// findings has the result of a lone contest. Several get a count, and then a sentence each
// if they are few.
func (c *Comparison) findings(contests []*Contest) []string {
	var results []string
	for _, contest := range study.First(contests, mostSupport) {
		results = append(results, c.name(contest)+": "+contest.result+".")
	}
	switch {
	case len(contests) == 0:
		return nil
	case len(contests) == 1:
		return append(results, contests[0].support...)
	case len(contests) > mostSupport:
		results = nil
	}
	headline := fmt.Sprintf("Of %s, %s.", words.Plural(len(contests), "contest"), c.countByAgent(contests))
	return append([]string{headline}, results...)
}

// countByAgent says in how many of some contests each agent is proved to meet the goal.
func (c *Comparison) countByAgent(contests []*Contest) string {
	count := map[string]int{}
	for _, contest := range contests {
		for _, agent := range contest.proved {
			count[agent]++
		}
	}
	agents := slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
	if agents == nil {
		return c.wordProved(nil) + " in any"
	}
	clauses := []string{c.wordProved(agents[:1]) + " in " + words.Count(count[agents[0]])}
	for _, agent := range study.First(agents, mostNamed)[1:] {
		clauses = append(clauses, agent+" in "+words.Count(count[agent]))
	}
	if others := len(agents) - mostNamed; others > 0 {
		clauses = append(clauses, words.Plural(others, "other agent")+" in at least 1")
	}
	return words.List(clauses)
}

// wordProved says in a clause that some agents are proved to meet the goal.
func (c *Comparison) wordProved(agents []string) string {
	if len(agents) > 1 {
		return words.List(agents) + " are proved " + c.goal()
	}
	return cmp.Or(words.List(agents), "no agent") + " is proved " + c.goal()
}

// goal words what a contest sets out to prove of an agent.
func (c *Comparison) goal() string {
	switch {
	case !c.ranksByBaseline():
		return "best"
	case c.study.AcceptNotWorse:
		return "to be " + c.relation(NotWorse) + " " + c.study.Baseline
	}
	return "better than " + c.study.Baseline
}

// relation puts a verdict between two agents' names.
func (c *Comparison) relation(verdict stats.Verdict) string {
	switch verdict {
	case stats.Better, stats.Worse:
		return string(verdict) + " than"
	case stats.Equivalent:
		return "equivalent to"
	case NotWorse:
		return "at most " + c.scale.Amount(c.study.Margin) + " behind"
	case NotBetter:
		return "less than " + c.scale.Amount(c.study.Margin) + " ahead of"
	}
	return "undecided against"
}

// wordPair words the verdict on a pair as a clause.
func (c *Comparison) wordPair(p *Pair) string {
	verdict := fmt.Sprintf("%s is %s %s", p.A, c.relation(p.Verdict), p.B)
	measure, deals := c.measureName(), words.Plural(p.Games, "deal")
	switch {
	case !p.known():
		return fmt.Sprintf("nothing is known of how %s compares with %s", p.A, p.B)
	case p.Verdict == stats.Better || p.Verdict == stats.Worse:
		return fmt.Sprintf("%s by %s in %s, over %s", verdict, c.scale.Gap(p.Bounds), measure, deals)
	case p.Verdict == stats.Equivalent:
		verdict += ", to within " + c.scale.Amount(c.study.Margin)
	}
	return fmt.Sprintf("%s: the difference in %s is %s%s over %s", verdict, measure, c.scale.Difference(p.Bounds), c.scale.Points(), deals)
}

// listBeside gives a standing the pair that is listed with it, and that pair's verdict. Rival is
// what to call its B.
func (c *Comparison) listBeside(s *Standing, p *Pair, rival string) {
	s.Beside = p
	s.Remark = c.relation(p.Verdict) + " " + rival
	if p.Games != s.Games {
		s.Remark += ", over " + words.Plural(p.Games, "deal")
	}
	if p.Needed > 0 {
		s.Remark += "; at this rate, settled in about " + words.Plural(p.Needed, "deal")
	}
}

// name says who is compared, and where.
func (c *Comparison) name(contest *Contest) string {
	name := c.seat(contest.Side)
	if contest.Opponent != "" {
		name += " against " + contest.Opponent
	}
	return name + at(contest.Setting)
}

func at(setting string) string {
	if setting == "" {
		return ""
	}
	return ", at " + setting
}

// seat says from where a side's agents played.
func (c *Comparison) seat(side int) string {
	name := c.experiment.Game.Sides[side].Name
	switch {
	case !c.study.rotates(c.experiment):
		return "As " + name
	case len(c.study.Sides) > 1 && !c.sidesRepeat():
		return "From every seat (the agents of " + name + ")"
	}
	return "From every seat"
}

// measureName is the measure's name in the file, less the side's if it is each agent's own.
func (c *Comparison) measureName() string {
	if c.own != nil {
		return "own " + c.own.name
	}
	return c.experiment.MeasureName(c.study.Measure)
}

// measureLabel heads the figure that a contest compares. Where seats rotate, it is no side's.
func (c *Comparison) measureLabel(contest *Contest) string {
	if c.study.rotates(c.experiment) {
		return c.measureName()
	}
	return c.experiment.MeasureLabel(contest.Side, c.study.Measure)
}
