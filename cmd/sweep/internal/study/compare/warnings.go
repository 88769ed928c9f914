package compare

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// failures counts games that were forfeited or crashed.
type failures struct {
	games int64
	// example is one of them, which is replayed with --swap if it is swapped.
	example answer.Game
	swapped bool
}

// addUnlisted adds those of the seatings that have no row in the summary.
func (f *failures) addUnlisted(a *arena) {
	for _, s := range a.seatings {
		if s.listed {
			continue
		}
		add := func(games, number int64) {
			f.merge(failures{games: games, example: answer.Game{Cell: s.cell, Number: number}, swapped: s.swapped})
		}
		for _, end := range a.Experiment.ForfeitEnds() {
			if end < len(s.tally.Ends) {
				add(s.tally.Ends[end].Games, s.tally.Ends[end].First)
			}
		}
		if crashes := s.tally.Crashes; crashes.Games > 0 {
			add(crashes.Games, crashes.Numbers[0])
		}
	}
}

func (f *failures) merge(other failures) {
	if f.games == 0 {
		f.example, f.swapped = other.example, other.swapped
	}
	f.games += other.games
}

// warn adds what limits the answer.
func (v *view) warn(a *answer.Answer) {
	v.warnOfFailures(a)
	v.warnOfLeftOutDeals(a)
	v.warnOfLeftOutCells(a)
	if a.Unfinished {
		return
	}
	v.warnOfSureWins(a)
	if v.c.Best {
		v.warnOfThreats(a)
	} else {
		v.warnOfCap(a)
	}
}

func (v *view) warnOfFailures(a *answer.Answer) {
	var all failures
	for _, s := range v.c.stages {
		all.merge(s.failures)
	}
	if all.games == 0 {
		return
	}
	where := "with the seats changed"
	switch {
	case v.c.Best && v.c.Rotated:
		where += " or in the final"
	case v.c.Best:
		where = "in the final"
	}
	see := "See one:"
	if all.swapped {
		see = "To see one, add --swap to:"
	}
	a.Warnings = append(a.Warnings, answer.Warning{
		Text:   fmt.Sprintf("A forfeit or a crash ended %s %s, which summary.csv does not count. %s", words.Plural(all.games, "game"), where, see),
		Replay: &all.example,
	})
}

func (v *view) warnOfLeftOutDeals(a *answer.Answer) {
	all := differencesOf(v.shownContests())
	if n := countFunc(all, func(d *Difference) bool { return d.LeftOut > 0 }); n > 0 {
		most := slices.MaxFunc(all, func(x, y *Difference) int { return int(x.LeftOut - y.LeftOut) })
		cause := "a forfeit, a crash or a null"
		if v.c.Measure.Scale().Rate {
			cause = "a crash"
		}
		a.Warnf("In %s, %s left some deals without a difference: %s of %s between %s and %s. The bounds allow for those deals going either way.",
			words.Plural(n, "comparison"), cause, words.Count(most.LeftOut), words.Count(most.Deals), most.A, most.B)
	}
	if n := countFunc(all, func(d *Difference) bool { return d.Games+d.LeftOut < d.Deals }); n > 0 {
		a.Warnf("In %s, the deals in which %s is null for both agents are not counted.", words.Plural(n, "comparison"), v.Experiment.MeasureName(v.c.Measure))
	}
	if n := countFunc(all, func(d *Difference) bool { return d.OnForfeits }); n > 0 {
		a.Warnf("In %s the verdict could be due to forfeits, so --check does not pass it.", words.Plural(n, "comparison"))
	}
}

func (v *view) warnOfLeftOutCells(a *answer.Answer) {
	e := v.Experiment
	for _, side := range v.c.Unjudged {
		a.Warnf("The agents of %s are not compared, since the baseline %s is not among them.", e.Game.Sides[side].Name, v.c.Baseline)
	}
	idle := v.c.idleCells()
	if len(idle) == 0 {
		return
	}
	cause := "no other agent meets the same opponent there"
	if v.c.Best {
		cause = "--best needs every agent to meet the same opponents"
	}
	a.Warnf("No comparison uses %s, such as %s, since %s. Check zip, where and empty seats.", words.Plural(len(idle), "cell"), e.Describe(idle[0]), cause)
}

// idleCells returns the cells that are in no contest.
func (c *Comparison) idleCells() []int {
	used := make([]bool, len(c.Experiment.Cells))
	for _, s := range c.stages {
		for _, f := range s.fields {
			for _, p := range slices.Concat(f.places...) {
				used[p.cell] = true
			}
		}
	}
	return slices.DeleteFunc(indexes(len(used)), func(cell int) bool { return used[cell] })
}

// warnOfSureWins points to a metric where one side wins whoever plays.
func (v *view) warnOfSureWins(a *answer.Answer) {
	differs := func(d *Difference) bool { return d.Value != 0 }
	if !v.c.byWins() || v.Leads == nil || !v.AlwaysWon() || slices.ContainsFunc(v.c.Differences(), differs) {
		return
	}
	e := v.Experiment
	a.Warnf("The %s won every game, so wins cannot tell these agents apart. Under [compare], set metric = %q, and lower_is_better if less is better.", e.SideName(), e.MeasureName(v.Leads[0]))
}

func (v *view) warnOfCap(a *answer.Answer) {
	open := slices.DeleteFunc(differencesOf(v.shownContests()), func(d *Difference) bool { return v.c.settled(d) || d.OnForfeits })
	if len(open) == 0 {
		return
	}
	a.Warnf("At the cap of %s, %s stayed undecided%s. %s", v.cap(), words.Plural(len(open), "comparison"), v.onTheMargin(open), cure(open))
}

// onTheMargin explains why a difference that has a verdict is counted as open.
func (v *view) onTheMargin(open []*Difference) string {
	n := countFunc(open, func(d *Difference) bool { return d.Verdict == stats.Worse })
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(", counting %s in which the agent is worse, but perhaps by less than the margin", words.Count(n))
}

func (v *view) cap() string { return words.Plural(v.Experiment.MaxGames, "deal") }

// cure says what would decide some differences.
func cure(open []*Difference) string {
	curable := func(d *Difference) bool { return d.Needed > 0 || d.LeftOut == 0 && d.known() }
	if len(open) == 0 || slices.ContainsFunc(open, curable) {
		return "Raise max_games (--games), or widen the margin."
	}
	return "More deals are unlikely to help while so many have no difference."
}

// warnOfThreats accounts for every rival that --best left undecided.
func (v *view) warnOfThreats(a *answer.Answer) {
	var threats []*Difference
	count, harmless := 0, 0
	for _, c := range v.shownContests() {
		for _, rival := range c.Standings[1:] {
			d := c.Between(rival.Agent, c.Standings[0].Agent)
			switch {
			case rival.Threat && d != nil:
				count++
				threats = append(threats, d)
			case rival.Threat:
				count++
			case !rival.Dropped && d.Verdict == stats.Undecided:
				harmless++
			}
		}
	}
	if count == 0 {
		return
	}
	others := ""
	if harmless > 0 {
		others = fmt.Sprintf(" Another %s cannot, and so can stay undecided.", words.Count(harmless))
	}
	a.Warnf("At the cap of %s, %s could still be better than the pick by more than %s.%s %s",
		v.cap(), words.Plural(count, "rival"), v.c.Measure.Scale().Amount(v.c.Margin), others, cure(threats))
}

// checkFailure says why --check fails, or returns "" if it looked at everything that
// was asked, and all passed.
func (c *Comparison) checkFailure(unfinished bool) string {
	failed := c.pairs - countFunc(c.Differences(), c.passes)
	switch {
	case unfinished:
		return "the run is unfinished"
	case failed > 0:
		return fmt.Sprintf("not proved %s in %s of %s", c.goal(), words.Count(failed), words.Plural(c.pairs, "comparison"))
	case len(c.Unjudged) > 0:
		return fmt.Sprintf("the agents of %s were not compared with %s", c.Experiment.Game.Sides[c.Unjudged[0]].Name, c.rival())
	}
	return ""
}

// goal words what an agent must be proved, to pass.
func (c *Comparison) goal() string {
	if c.acceptsNotWorse() {
		return fmt.Sprintf("to be at most %s behind %s", c.Measure.Scale().Amount(c.Margin), c.rival())
	}
	return "better than " + c.rival()
}

func (c *Comparison) rival() string {
	if c.Baseline == "" {
		return "its rival"
	}
	return c.Baseline
}
