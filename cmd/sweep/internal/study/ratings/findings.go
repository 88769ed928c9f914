package ratings

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// The most that is put before people. The files have everything.
const (
	toldDivisions  = 4
	shownDivisions = 50
	briefRows      = 40
	sectionRows    = 500
)

// Describe adds the season's findings, warnings, tables for people and figures to an
// answer, and says how certain they are. The note is a sentence on what the scores are of.
func (s *Season) Describe(a *answer.Answer, note string) {
	var brief []answer.Section
	for i, d := range s.divisions[:min(shownDivisions, len(s.divisions))] {
		for _, warning := range d.warnings() {
			a.Warnf("%s", d.within(warning))
		}
		a.Sections = append(a.Sections, d.sections(sectionRows)...)
		if i >= toldDivisions {
			continue
		}
		for _, finding := range d.unbent().findings() {
			a.Findings = append(a.Findings, d.within(finding))
		}
		brief = append(brief, d.sections(briefRows)...)
		a.Figures = append(a.Figures, d.figures()...)
	}
	if len(s.divisions) > toldDivisions {
		a.Findings = append(a.Findings, fmt.Sprintf("Those are the first %d of %s; %s has them all.", toldDivisions, words.Plural(len(s.divisions), "setting"), RatingsFile))
	}
	first := s.divisions[0]
	for _, last := range []*answer.Section{&brief[len(brief)-1], &a.Sections[len(a.Sections)-1]} {
		last.Notes = append(last.Notes, "400 points are odds of ten to one. No two agents in a tier are proved to differ.", note)
	}
	a.Brief = append(a.Brief, answer.Plain(brief...))
	a.Certainty = fmt.Sprintf("Each rating has its own %s interval. Tiers allow for the number of pairs that are compared.", words.Percent(first.confidence))
	if slices.ContainsFunc(s.divisions, func(d division) bool { return d.spread.weights != nil }) {
		a.Certainty += " Some pairings stray from any ratings, so one that was played often counts little more than the others."
	}
}

// Settled reports whether every league has one agent that is proved the best of its pool.
func (s *Season) Settled() bool {
	for _, d := range s.divisions {
		f := d.unbent()
		if slices.ContainsFunc(f.pools(), func(pool []Standing) bool { return len(f.contenders(pool)) > 0 }) {
			return false
		}
	}
	return true
}

// within says to which setting a sentence applies.
func (d division) within(sentence string) string {
	if d.setting == "" {
		return sentence
	}
	return "With " + d.setting + ": " + sentence
}

func (f *Fit) findings() (findings []string) {
	for _, pool := range f.pools() {
		if len(pool) > 1 {
			findings = append(findings, f.leader(pool))
		}
	}
	if ring := f.cycle(); ring != nil {
		var steps []string
		for i, agent := range ring {
			steps = append(steps, f.label(agent)+" beats "+f.label(ring[(i+1)%len(ring)]))
		}
		findings = append(findings, "There is a cycle, which no ratings can show: "+words.List(steps)+".")
	}
	if f.Advantages != nil {
		findings = append(findings, f.seatFinding())
	}
	if findings == nil {
		return []string{"The games fix no rating."}
	}
	return findings
}

// contenders returns those whom the first of a pool is not proved to be ahead of.
func (f *Fit) contenders(pool []Standing) (names []string) {
	first, alpha := pool[0], f.alphaForPairs(len(pool))
	var behind []Standing
	for _, s := range pool[1:] {
		beats := func(above Standing) bool { return f.provedAhead(above, s, alpha) }
		// Without ratings to compare, the proof may run through others.
		if beats(first) || !(first.Rated && s.Rated) && slices.ContainsFunc(behind, beats) {
			behind = append(behind, s)
		} else {
			names = append(names, f.Agents[s.Agent].Name)
		}
	}
	return names
}

func (f *Fit) leader(pool []Standing) string {
	first, second := pool[0], pool[1]
	name, rivals := f.Agents[first.Agent].Name, f.contenders(pool)
	switch {
	case len(rivals) == len(pool)-1:
		return fmt.Sprintf("No agent is proved the strongest%s: the games cannot tell %s apart.", f.asSide(pool), words.List(append([]string{name}, rivals...)))
	case rivals != nil:
		return fmt.Sprintf("%s ranks first%s, but is not proved stronger than %s.", name, f.asSide(pool), words.List(rivals))
	case first.Rated && f.Agents[first.Agent].Anchor != nil && f.Agents[second.Agent].Anchor != nil:
		return fmt.Sprintf("%s ranks first%s, where the anchors hold it %s points over %s.", name, f.asSide(pool), whole(first.Rating.Value-second.Rating.Value), f.Agents[second.Agent].Name)
	case first.Rated && second.Rated:
		return fmt.Sprintf("%s is the strongest%s, by %s points over %s.", name, f.asSide(pool), inPoints(f.gap(first.Agent, second.Agent, f.z())), f.Agents[second.Agent].Name)
	}
	return fmt.Sprintf("%s is the strongest%s, by more than these games can measure.", name, f.asSide(pool))
}

func (f *Fit) seatFinding() string {
	best, worst := 0, len(f.Seats)-1
	for seat, advantage := range f.Advantages {
		if advantage.Value > f.Advantages[best].Value {
			best = seat
		}
		if advantage.Value < f.Advantages[worst].Value {
			worst = seat
		}
	}
	gap := f.seatGap(best, worst, f.z())
	if f.seatGap(best, worst, zFor(f.alphaForPairs(len(f.Seats)))).Low <= 1e-6 {
		return fmt.Sprintf("No side is proved to have an advantage: %s leads %s by %s points.", f.Seats[best], f.Seats[worst], inPoints(gap))
	}
	between := ""
	if f.Sided {
		between = ", between agents of equal rating"
	}
	return fmt.Sprintf("Playing %s is worth %s points over %s%s.", f.Seats[best], inPoints(gap), f.Seats[worst], between)
}

func (f *Fit) warnings() []string {
	warnings := f.whyUnrated()
	for _, agent := range f.adrift {
		warnings = append(warnings, fmt.Sprintf("The anchor %s has no rating to hold, so the mean of the rated agents is 0 instead. Anchor one that both wins and loses.", f.label(agent)))
	}
	if f.strain != nil {
		warnings = append(warnings, f.strain.warning())
	}
	switch {
	case f.Advantages != nil:
	case f.Sided:
		warnings = append(warnings, "The sides' advantage has no figure, since some side has no agent with a rating.")
	case f.main != noGroup:
		warnings = append(warnings, "The games cannot fix the seats' advantage: a seat always won or lost, or the agents did not change seats enough. The ratings make no allowance for seats.")
	}
	if misfits := f.unbent().misfits(); len(misfits) > 0 {
		r := misfits[0]
		warnings = append(warnings, fmt.Sprintf("One number misleads for %s. Most of all, %s finishes ahead of %s in %s of games, where the ratings expect %s. Read the cross table as well.",
			words.Plural(len(misfits), "pairing"), f.label(r.agent), f.label(r.rival), words.Rates.Rough(r.seen.Mean), words.Rates.Rough(r.rated)))
	}
	return warnings
}

// The reasons for which an agent has no rating, worded for one agent or several.
const (
	neverMet  = "never finished a game against another agent"
	neverLost = "never lost or drew, so any rating could be too low"
	neverWon  = "never won or drew, so any rating could be too high"
	oneWay    = "either won or lost every game against the rated agents"
	notLinked = "had no chain of both wins and losses to a rated agent, so any rank is a guess"
)

// whyUnrated has a sentence for each reason that the games give some agents no rating.
func (f *Fit) whyUnrated() (sentences []string) {
	everAhead, everBehind := make([]bool, len(f.Agents)), make([]bool, len(f.Agents))
	for _, r := range f.meetings.records() {
		if r.seen.Mean > 1e-15 {
			everAhead[r.agent], everBehind[r.rival] = true, true
		}
	}
	names := map[string][]string{} // by reason
	for _, s := range f.Standings {
		reason := notLinked
		switch {
		case s.Rated:
			continue
		case !everAhead[s.Agent] && !everBehind[s.Agent]:
			reason = neverMet
		case !everBehind[s.Agent]:
			reason = neverLost
		case !everAhead[s.Agent]:
			reason = neverWon
		case !math.IsInf(s.Rating.Low, 0) || !math.IsInf(s.Rating.High, 0):
			reason = oneWay
		}
		names[reason] = append(names[reason], f.label(s.Agent))
	}
	for _, reason := range []string{neverLost, neverWon, oneWay, notLinked, neverMet} {
		if names[reason] != nil {
			sentences = append(sentences, fmt.Sprintf("There is no rating for %s, which %s.", words.List(names[reason]), reason))
		}
	}
	return sentences
}
