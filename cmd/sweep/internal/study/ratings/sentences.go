package ratings

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
	"sweep/stats/rating"
)

// MostFindings is a headline and three sentences that support it.
const MostFindings = 4

// Findings says who leads in each league, and then, as far as there is room, which have a
// cycle and what their seats are worth.
func (r *Ratings) Findings() []string {
	var leaders, cycles, seats []string
	for _, l := range r.leagues[:min(MostFindings, len(r.leagues))] {
		for _, pool := range l.contests() {
			leaders = append(leaders, l.within(l.leader(pool)))
		}
		if ring := l.fit.Cycle(); ring != nil {
			cycles = append(cycles, l.within(l.cycle(ring)))
		}
		if edge := l.fit.Edge(); edge != nil {
			seats = append(seats, l.within(l.seatFinding(edge)))
		}
	}
	findings := slices.Concat(r.overview(), leaders, cycles, seats)
	return findings[:min(MostFindings, len(findings))]
}

// overview counts the leagues that each agent leads, where they are too many for a sentence each.
func (r *Ratings) overview() []string {
	var leaders []string
	counts := map[string]int{}
	for _, l := range r.leagues {
		for _, pool := range l.contests() {
			leader := "no agent" + l.asSide(pool[0].Agent)
			if strongest, proved := l.fit.Strongest(pool); proved {
				leader = l.name(strongest) + l.asSide(strongest)
			}
			leaders = append(leaders, leader)
			counts[leader]++
		}
	}
	if len(r.leagues) == 1 || len(leaders) <= MostFindings {
		return nil
	}
	leaders = words.Distinct(leaders)
	slices.SortStableFunc(leaders, func(a, b string) int { return counts[b] - counts[a] })
	for i, leader := range leaders {
		leaders[i] = leader + " in " + words.Count(counts[leader])
	}
	return []string{fmt.Sprintf("Of %s, the proved strongest is %s.", words.Plural(len(r.leagues), "setting"), words.List(leaders))}
}

// Check claims that every league has an agent that is the strongest, or one for each side.
func (r *Ratings) Check() (check answer.Check) {
	for _, l := range r.leagues {
		for _, pool := range l.contests() {
			proof := stats.Open
			if _, proved := l.fit.Strongest(pool); proved {
				proof = stats.Proved
			}
			check.Add(proof, l.titled("no agent is proved the strongest"+l.asSide(pool[0].Agent)))
		}
	}
	return check
}

// contests returns the pools that have several agents.
func (l *league) contests() [][]rating.Standing {
	return slices.DeleteFunc(l.fit.Pools(), func(pool []rating.Standing) bool { return len(pool) < 2 })
}

func (l *league) leader(pool []rating.Standing) string {
	first, second := pool[0].Agent, pool[1].Agent
	strongest, proved := l.fit.Strongest(pool)
	claim := "to beat"
	if l.fit.League.Sided {
		claim = "stronger than"
	}
	if !proved {
		var names []string
		for _, agent := range l.fit.Contenders(pool) {
			names = append(names, l.name(agent))
		}
		return fmt.Sprintf("No agent is proved the strongest%s: %s ranks first, but is not proved %s %s.",
			l.asSide(first), l.name(first), claim, words.List(names))
	}
	headline := l.name(strongest) + " is the strongest" + l.asSide(strongest)
	gap, fixed := l.fit.Gap(first, second)
	switch {
	case strongest != first:
		return fmt.Sprintf("%s: it is proved %s every other agent, though %s ranks first.", headline, claim, l.name(first))
	case fixed:
		return fmt.Sprintf("%s, by %s Elo over %s.", headline, withBounds(gap), l.name(second))
	}
	return headline + ", by more than these games can measure."
}

func (l *league) cycle(ring []int) string {
	var steps []string
	for i, agent := range ring {
		steps = append(steps, l.name(agent)+" beats "+l.name(ring[(i+1)%len(ring)]))
	}
	return "There is a cycle, which no ratings can show: " + words.List(steps) + "."
}

func (l *league) seatFinding(edge *rating.Edge) string {
	best, worst := l.fit.League.Seats[edge.Best], l.fit.League.Seats[edge.Worst]
	switch {
	case edge.Proof == stats.Proved:
		return fmt.Sprintf("Playing %s is worth %s Elo over %s.", best, withBounds(edge.Elo), worst)
	case edge.Elo.Low > 0: // a proof needs wider bounds than these, which would seem to be one
		return "No side is proved to have an advantage."
	}
	return fmt.Sprintf("No side is proved to have an advantage: %s leads %s by %s Elo.", best, worst, withBounds(edge.Elo))
}

func (l *league) warnings() []string {
	warnings := l.whyUnrated()
	warnf := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	for _, s := range l.fit.Standings {
		if !s.Rated && l.fit.League.Agents[s.Agent].Anchor != nil {
			warnf("The anchor %s has no rating to hold, so the mean of the rated agents is 0 instead. "+
				"Anchor one that both wins and loses.", l.label(s.Agent))
		}
	}
	if c := l.fit.Conflict(); c != nil {
		warnf("The anchors hold %s %s Elo over %s, where the games show %s. That bends the other ratings, "+
			"and may change their order. Keep one anchor for a table that fits the games.",
			l.label(c.Above), whole(c.Held), l.label(c.Below), withBounds(c.Shown))
	}
	if l.fit.IgnoresSeats() && l.hasRatings() {
		warnf("The games cannot fix the seats' advantage, so the ratings make no allowance for it. " +
			"That takes agents with several games in each seat, and wins from every seat.")
	}
	if misfits := l.fit.Misfits(); misfits != nil {
		r := misfits[0]
		warnf("One number misleads for %s. Most of all, %s finishes ahead of %s in %s of games, "+
			"where the ratings expect %s. Read the cross table as well.", words.Plural(len(misfits), "pairing"),
			l.label(r.Agent), l.label(r.Rival), words.Rates.Rough(r.Seen.Mean), words.Rates.Rough(r.Rated))
	}
	return warnings
}

// The reasons for which an agent has no rating, worded for one agent or several, and their cures.
const (
	neverLost = "never lost or drew. Add a stronger rival"
	neverWon  = "never won or drew. Add a weaker rival"
	oneWay    = "either won or lost every game against the rated agents. Add a rival in between"
	notLinked = "had no chain of both wins and losses to a rated agent. Add games against those"
	neverMet  = "never finished a game against another agent. Add some that do"
)

// whyUnrated has a sentence for each reason that the games give some agents no rating.
func (l *league) whyUnrated() (sentences []string) {
	names := map[string][]string{} // by reason
	for _, s := range l.fit.Standings {
		if !s.Rated {
			reason := l.reasonFor(s)
			names[reason] = append(names[reason], l.label(s.Agent))
		}
	}
	for _, reason := range []string{neverLost, neverWon, oneWay, notLinked, neverMet} {
		if names[reason] != nil {
			sentences = append(sentences, fmt.Sprintf("There is no rating for %s, which %s.", words.List(names[reason]), reason))
		}
	}
	return sentences
}

func (l *league) reasonFor(s rating.Standing) string {
	var everAhead, everBehind bool
	for rival := range l.fit.Standings {
		if r, met := l.fit.Record(s.Agent, rival); met {
			everAhead = everAhead || r.Seen.Mean > 0
			everBehind = everBehind || r.Seen.Mean < 1
		}
	}
	switch {
	case !everAhead && !everBehind:
		return neverMet
	case !everBehind:
		return neverLost
	case !everAhead:
		return neverWon
	case !math.IsInf(s.Rating.Low, 0) || !math.IsInf(s.Rating.High, 0):
		return oneWay
	}
	return notLinked
}
