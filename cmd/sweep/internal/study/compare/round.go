package compare

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
)

// A round asks the runner for one span of deals, and hands its totals to the series.
type round struct {
	// listed asks for every arm's own figures deal by deal, from which differences are then
	// worked out.
	listed bool

	need       runner.Need
	seatings   []*seating // like the need's scenarios
	scenarioOf map[*seating]int
	armOf      map[*arm]int
	pairOf     map[[2]*arm]int

	totals *runner.Totals
	// forfeited and crashed count the games of each arm's terms.
	forfeited, crashed map[*arm]int64
}

func newRound(span tally.Span) *round {
	return &round{
		need:       runner.Need{Span: span},
		scenarioOf: map[*seating]int{},
		armOf:      map[*arm]int{nil: runner.Alone},
		pairOf:     map[[2]*arm]int{},
	}
}

func (r *round) addSeating(s *seating) int {
	if _, ok := r.scenarioOf[s]; !ok {
		r.scenarioOf[s] = len(r.seatings)
		r.seatings = append(r.seatings, s)
		r.need.Scenarios = append(r.need.Scenarios, s.scenario)
	}
	return r.scenarioOf[s]
}

func (r *round) addArm(x *arm) int {
	if _, ok := r.armOf[x]; !ok {
		var terms runner.Arm
		for _, t := range x.terms {
			terms = append(terms, runner.Term{Scenario: r.addSeating(t.seating), Kind: t.kind, Index: t.index})
		}
		r.armOf[x] = len(r.need.Arms)
		r.need.Arms = append(r.need.Arms, terms)
	}
	return r.armOf[x]
}

func (r *round) addPair(a, b *arm) {
	if _, ok := r.pairOf[[2]*arm{a, b}]; !ok {
		r.pairOf[[2]*arm{a, b}] = len(r.need.Pairs)
		r.need.Pairs = append(r.need.Pairs, runner.Pair{A: r.addArm(a), B: r.addArm(b), List: r.listed})
	}
}

func (r *round) addSeries(s *series) {
	if s.b == nil || !r.listed {
		r.addPair(s.a, s.b)
	}
	if s.b != nil {
		r.addPair(s.a, nil)
		r.addPair(s.b, nil)
	}
}

func (r *round) total(a, b *arm) *runner.PairTotal { return &r.totals.Pairs[r.pairOf[[2]*arm{a, b}]] }

func (r *round) countFailures(e *experiment.Experiment) {
	r.forfeited, r.crashed = map[*arm]int64{}, map[*arm]int64{}
	for x := range r.armOf {
		if x == nil {
			continue
		}
		for _, t := range x.terms {
			games := &r.totals.Tallies[r.scenarioOf[t.seating]]
			r.forfeited[x] += forfeits(e, games)
			r.crashed[x] += games.Crashes.Games
		}
	}
}

// extend adds the round's deals to a series.
func (r *round) extend(s *series) {
	var total *runner.PairTotal
	if s.b != nil && r.listed {
		total = r.total(s.a, nil).Less(r.total(s.b, nil))
	} else {
		total = r.total(s.a, s.b)
	}
	s.deals += total.Deals
	s.moments.Merge(total.Moments)
	s.signs.Merge(total.Signs)
	s.leftOut += total.Deals - total.N - r.inapplicable(s, total.Deals, total.Moments)
	terms := float64(len(s.a.terms))
	s.forfeitsA += float64(r.forfeited[s.a]) / terms
	s.forfeitsB += float64(r.forfeited[s.b]) / terms
}

// inapplicable counts deals in which the metric is null for both arms, so that leaving
// them out favours neither. It assumes that every forfeit or crash fell among them.
func (r *round) inapplicable(s *series, deals int64, counted tally.Moments) int64 {
	if s.b == nil || r.totals.Missing {
		return 0
	}
	inEither := r.total(s.a, nil).N + r.total(s.b, nil).N - counted.N
	failures := r.forfeited[s.a] + r.forfeited[s.b] + r.crashed[s.a] + r.crashed[s.b]
	return max(0, deals-inEither-failures)
}
