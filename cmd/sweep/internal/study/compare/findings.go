package compare

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

const (
	mostSupport = 3 // sentences after the headline
	mostNamed   = 3 // agents in a sentence on many contests
)

// findings has the result of a lone contest. Several get a count, and then a sentence each
// if they are few, or else one for each side.
func (c *Comparison) findings(contests []*Contest) []string {
	if len(contests) == 0 {
		return nil
	}
	sentence := func(contest *Contest) string { return c.name(contest) + ": " + contest.result + "." }
	if len(contests) == 1 {
		return append([]string{sentence(contests[0])}, contests[0].support...)
	}
	var bySide []string
	for _, side := range c.study.Sides {
		if own := filter(contests, func(contest *Contest) bool { return contest.Side == side }); own != nil {
			bySide = append(bySide, words.Capital(c.seat(side))+", "+c.countByAgent(own)+".")
		}
	}
	findings := bySide
	if len(bySide) > 1 {
		decided := filter(contests, func(contest *Contest) bool { return contest.proved != nil })
		findings = []string{words.Capital(c.provedIn("one agent or another", len(decided), len(contests))) + "."}
	}
	if len(contests) <= mostSupport {
		for _, contest := range contests {
			findings = append(findings, sentence(contest))
		}
	} else if len(bySide) > 1 {
		findings = append(findings, first(bySide, mostSupport)...)
	}
	return findings
}

// countByAgent says in how many of some contests each agent is proved to meet the goal.
func (c *Comparison) countByAgent(contests []*Contest) string {
	var agents []string
	count := map[string]int{}
	for _, contest := range contests {
		for _, agent := range contest.proved {
			agents = append(agents, agent)
			count[agent]++
		}
	}
	if agents == nil {
		return c.provedIn("", 0, len(contests))
	}
	agents = words.Distinct(agents)
	slices.SortStableFunc(agents, func(a, b string) int { return count[b] - count[a] })
	clauses := []string{c.provedIn(agents[0], count[agents[0]], len(contests))}
	for _, agent := range first(agents, mostNamed)[1:] {
		clauses = append(clauses, agent+" in "+words.Count(count[agent]))
	}
	if others := len(agents) - mostNamed; others > 0 {
		clauses = append(clauses, words.Plural(others, "other agent")+" in at least 1")
	}
	return words.List(clauses)
}

// provedIn says that somebody is proved to meet the goal in n contests.
func (c *Comparison) provedIn(who string, n, contests int) string {
	all := words.Plural(contests, "contest")
	if n == 0 {
		return fmt.Sprintf("no agent is proved %s in any of %s", c.goal(), all)
	}
	return fmt.Sprintf("%s is proved %s in %s of %s", who, c.goal(), words.Count(n), all)
}

// goal words what a contest sets out to prove of an agent.
func (c *Comparison) goal() string {
	switch {
	case !c.ranksByBaseline():
		return "best"
	case c.acceptsNotWorse():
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
	}
	return "undecided against"
}

// wordPair words the verdict on a pair as a clause.
func (c *Comparison) wordPair(contest *Contest, p *Pair) string {
	if !p.known() {
		return fmt.Sprintf("nothing is known of how %s compares with %s", p.A, p.B)
	}
	verdict := fmt.Sprintf("%s is %s %s", p.A, c.relation(p.Verdict), p.B)
	deals := words.Plural(p.Games, "deal")
	switch p.Verdict {
	case stats.Better, stats.Worse:
		gap := c.scale.Gap(p.Bounds)
		if !c.study.byWins() {
			gap += " in " + c.measureLabel(contest)
		}
		return fmt.Sprintf("%s by %s, over %s", verdict, gap, deals)
	case stats.Equivalent:
		verdict += ", to within " + c.scale.Amount(c.study.Margin)
	case stats.Undecided:
		verdict = fmt.Sprintf("%s cannot yet be told from %s", p.A, p.B)
	}
	return fmt.Sprintf("%s: the difference is %s over %s", verdict, c.scale.Difference(p.Bounds), deals)
}

// remark gives the verdict of the pair beside a standing. Rival is what to call its B.
func (c *Comparison) remark(s *Standing, rival string) string {
	text := c.relation(s.Beside.Verdict) + " " + rival
	if s.Beside.Games != s.Games {
		text += ", over " + words.Plural(s.Beside.Games, "deal")
	}
	return text
}

// forecast ends the remark on an undecided pair.
func forecast(p *Pair) string {
	if p.Needed == 0 {
		return ""
	}
	return "; at this rate, settled in about " + words.Plural(p.Needed, "deal")
}

// name says who is compared, and where.
func (c *Comparison) name(contest *Contest) string {
	name := words.Capital(c.seat(contest.Side))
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
	e := c.experiment
	if !c.study.rotates(e) {
		return "as " + e.Game.Sides[side].Name
	}
	seats := "from every seat"
	if len(e.Game.Sides) == 2 {
		seats = "from both seats"
	}
	if len(c.study.Sides) > 1 && !c.sidesRepeat() {
		return seats + " (the agents of " + e.Game.Sides[side].Name + ")"
	}
	return seats
}

// measureLabel names the figure that a contest compares.
func (c *Comparison) measureLabel(contest *Contest) string {
	e := c.experiment
	label := e.MeasureLabel(contest.Side, c.study.Measure)
	switch {
	case c.own != nil && c.study.Measure.Stat == experiment.Mean:
		return "mean own " + c.own.name
	case c.own != nil:
		return "share of games with own " + c.own.name
	case c.study.rotates(e) && c.study.byWins():
		return strings.TrimPrefix(label, e.Game.Sides[contest.Side].Name+" ")
	}
	return label
}
