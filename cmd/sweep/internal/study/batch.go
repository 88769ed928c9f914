package study

import (
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

// A Total is the games that one scenario has played so far.
type Total struct {
	Scenario *experiment.Scenario
	Tally    tally.Tally
	// Stale says that code which has since changed played some of them.
	Stale bool
}

// A Batch says what is to be played on the same deals, and added up. [Task.Play] extends
// its totals and differences by a span. A study may keep one batch, or put together another
// for each span from those that are still of use.
type Batch struct {
	// Totals need not list those that the Differences draw on.
	Totals      []*Total
	Differences []*Difference

	// KeepDeals has the store keep each arm's figure in each of the first deals, so that an
	// arm which joins in a later run is compared without the others playing again.
	KeepDeals bool
	// AllOrNothing leaves everything as it was if any of a span's games is missing.
	AllOrNothing bool

	// EachDeal, if set, gets the order of finish in each of the Totals' games, a deal at a
	// time and in order. A game that crashed or is missing has 0.
	EachDeal func(deal int64, places []sim.Places)
	// EachGame and EachEvent, if set, get the games or the events of a batch that has one
	// total, a span at a time and in any order. The store does not hold those, so nothing is
	// reused, and the batch's task must share no games.
	EachGame  func(span tally.Span, games iter.Seq[Game]) error
	EachEvent func(span tally.Span, events iter.Seq2[int64, sim.Event]) error
}

// A Game is how one game went.
type Game struct {
	Number  int64
	Winners sim.Sides
	End     int // for [experiment.Experiment.EndIndex]
	// Metrics has sim.Null where the game has none. It is valid until the next game.
	Metrics []int64
}

// keptDeals is how far [Batch.KeepDeals] goes. Past that the store keeps only each
// difference's sums, so that it does not grow with games.
const keptDeals = 10_000

// A request is one span of a batch, as the runner is asked for it.
type request struct {
	batch *Batch
	need  runner.Need
	// listed says that arms are asked for deal by deal, and differences worked out here.
	listed bool

	totals     []*Total // like the need's scenarios
	scenarioOf map[*Total]int
	armOf      map[*Arm]int
	pairOf     map[[2]*Arm]int
	placings   []int // the pair that has the places of each of the batch's Totals
}

func newRequest(e *experiment.Experiment, b *Batch, span tally.Span) *request {
	r := &request{batch: b, need: runner.Need{Span: span}, listed: b.KeepDeals && span.Last <= keptDeals}
	if len(b.Differences) == 0 && b.EachDeal == nil { // as in most of a large grid's cells
		r.totals = b.Totals
		for _, t := range b.Totals {
			r.need.Scenarios = append(r.need.Scenarios, t.Scenario)
		}
		r.need.PerGame = b.perGame(len(e.Game.Metrics))
		return r
	}
	r.scenarioOf, r.armOf, r.pairOf = map[*Total]int{}, map[*Arm]int{nil: runner.Alone}, map[[2]*Arm]int{}
	for _, t := range b.Totals {
		r.addTotal(t)
	}
	for _, d := range b.Differences {
		r.addDifference(d)
	}
	if b.EachDeal != nil {
		for _, t := range b.Totals {
			r.placings = append(r.placings, len(r.need.Pairs))
			r.need.Pairs = append(r.need.Pairs, runner.Pair{A: len(r.need.Arms), B: runner.Alone, List: true})
			r.need.Arms = append(r.need.Arms, runner.Arm{{Scenario: r.scenarioOf[t], Kind: runner.Placed}})
		}
	}
	return r
}

// perGame returns nil if the batch wants no single games.
func (b *Batch) perGame(metrics int) func(tally.Span, []int64) error {
	switch {
	case b.EachEvent != nil:
		return func(span tally.Span, values []int64) error { return b.EachEvent(span, runner.Events(values)) }
	case b.EachGame != nil:
		return func(span tally.Span, values []int64) error { return b.EachGame(span, gamesOf(span, values, metrics)) }
	}
	return nil
}

// gamesOf reads the Games of a runner.Outcome.
func gamesOf(span tally.Span, values []int64, metrics int) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		number := span.After
		for game := range slices.Chunk(values, 2+metrics) {
			number++
			if !yield(Game{Number: number, Winners: sim.Sides(game[0]), End: int(game[1]), Metrics: game[2:]}) {
				return
			}
		}
	}
}

func (r *request) addTotal(t *Total) int {
	if _, added := r.scenarioOf[t]; !added {
		r.scenarioOf[t] = len(r.totals)
		r.totals = append(r.totals, t)
		r.need.Scenarios = append(r.need.Scenarios, t.Scenario)
	}
	return r.scenarioOf[t]
}

func (r *request) addArm(arm *Arm) int {
	if _, added := r.armOf[arm]; !added {
		var terms runner.Arm
		for _, t := range arm.Terms {
			terms = append(terms, runner.Term{Scenario: r.addTotal(t.Total), Kind: t.kind, Index: t.index})
		}
		r.armOf[arm] = len(r.need.Arms)
		r.need.Arms = append(r.need.Arms, terms)
	}
	return r.armOf[arm]
}

// addPair takes nil for b, to ask for a alone.
func (r *request) addPair(a, b *Arm) {
	if _, added := r.pairOf[[2]*Arm{a, b}]; !added {
		r.pairOf[[2]*Arm{a, b}] = len(r.need.Pairs)
		r.need.Pairs = append(r.need.Pairs, runner.Pair{A: r.addArm(a), B: r.addArm(b), List: r.listed})
	}
}

func (r *request) addDifference(d *Difference) {
	if d.B == nil || !r.listed {
		r.addPair(d.A, d.B)
	}
	if d.B != nil && r.batch.KeepDeals {
		r.addPair(d.A, nil)
		r.addPair(d.B, nil)
	}
}

// deliver adds what was played to the batch.
func (r *request) deliver(e *experiment.Experiment, played *runner.Totals) {
	for _, d := range r.batch.Differences {
		r.extend(e, d, played)
	}
	if r.batch.EachDeal != nil {
		r.listDeals(played)
	}
	// This comes last, since a total may keep the tally that it is given, and change it.
	for i, t := range r.totals {
		t.Tally.Absorb(&played.Tallies[i])
		t.Stale = t.Stale || played.Stale[i]
	}
}

func (r *request) listDeals(played *runner.Totals) {
	places := make([]sim.Places, len(r.placings))
	for deal := range r.need.Len() {
		for i, pair := range r.placings {
			places[i] = 0
			if values := played.Pairs[pair].Values(); values != nil && values[deal] != tally.Void {
				places[i] = sim.Places(values[deal])
			}
		}
		r.batch.EachDeal(r.need.After+deal+1, places)
	}
}
