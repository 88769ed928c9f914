package search

import (
	"math/bits"
	"reflect"
	"slices"

	"sweep/sim"
	"sweep/sim/turn"
)

// A rulesStepper is the [Stepper] of a game in Go. It has one lane.
type rulesStepper[S, V any, M comparable] struct {
	rules     *turn.Rules[S, V, M]
	side      int
	without   string    // a kind of move that the side is denied, or ""
	rand      *sim.Rand // the side's own stream, for choices in playouts
	exactKeys bool

	from   *V // the view that is searched from
	state  S
	chance sim.Rand // for the guess, and for chance in the rules
	length int      // moves made so far

	// movers are the sides of the turn in hand, and waiting those that have yet to choose.
	movers, waiting sim.Sides
	chosen          [sim.MaxSides]M
	// options has the moves of the next side to choose, unless it is empty.
	options []M

	view    V       // room to hash a view
	metrics []int64 // room to measure a game that nobody wins
}

func newRulesStepper[S, V any, M comparable](rules *turn.Rules[S, V, M], seat sim.Seat) *rulesStepper[S, V, M] {
	return &rulesStepper[S, V, M]{
		rules: rules, side: seat.Side, without: Without(seat.Params), rand: seat.Rand,
		exactKeys: rules.Guess == nil && rules.Hints.Key == nil && hashesWhole(reflect.TypeFor[V]()),
		metrics:   make([]int64, len(rules.Metrics)),
	}
}

// choose returns the move that a searcher picks at a view.
func (r *rulesStepper[S, V, M]) choose(searcher *Searcher[M], view *V) M {
	r.from = view
	r.guess(r.rand.Uint64())
	choice := Choice[M]{
		Moves: r.firstMoves(), AtOnce: r.atOnce(), ExactKeys: r.exactKeys,
		// In a shared tree with loose keys, a side's node would follow from a rival's choice.
		Hidden: r.rules.Guess != nil || r.rules.AtOnce != nil && !r.exactKeys,
		Guided: r.rules.Hints.Playout != nil,
	}
	move, _ := searcher.Choose(r, choice) // Advance never fails
	return move
}

// firstMoves lists the moves to choose among, in a random order but for the playout policy's,
// which leads.
func (r *rulesStepper[S, V, M]) firstMoves() []M {
	moves := r.listOptions()
	shuffle(moves, r.rand)
	if playout := r.rules.Hints.Playout; playout != nil && !r.atOnce() {
		if i := slices.Index(moves, playout(&r.state, r.rand)); i > 0 {
			moves[0], moves[i] = moves[i], moves[0]
		}
	}
	return moves
}

// guess sets up a state that fits the view.
func (r *rulesStepper[S, V, M]) guess(seed uint64) {
	r.chance.Seed(seed)
	r.rules.Imagine(r.from, &r.chance, &r.state)
	r.length = 0
	r.options = r.options[:0]
	r.beginTurn()
}

func (r *rulesStepper[S, V, M]) beginTurn() {
	r.movers = r.rules.ToMove(&r.state)
	r.waiting = r.movers
}

func (r *rulesStepper[S, V, M]) atOnce() bool { return r.movers&(r.movers-1) != 0 }

// chooser returns the side that chooses next.
func (r *rulesStepper[S, V, M]) chooser() int {
	if r.waiting.Has(r.side) {
		return r.side
	}
	return bits.TrailingZeros8(uint8(r.waiting))
}

func (r *rulesStepper[S, V, M]) Advance(steps []Step[M], stops []Stop[M]) error {
	step, stop := &steps[0], &stops[0]
	if step.Start {
		r.guess(step.Seed)
	}
	given := step.Moves
	if len(given) > 1 && r.rules.AtOnce == nil {
		// All but the last are known to lead to another choice, so nothing need be asked.
		for _, move := range given[:len(given)-1] {
			r.rules.Apply(&r.state, move, &r.chance)
		}
		r.length += len(given) - 1
		given = given[len(given)-1:]
		r.beginTurn()
	}
	unused := r.chance
	stop.Certain = true
	for {
		side := r.chooser()
		var move M
		switch {
		case len(given) > 0:
			move, given = given[0], given[1:]
		case step.Watch.Has(side):
			stop.Certain = stop.Certain && r.chance == unused
			stop.Over, stop.Side, stop.AtOnce = false, side, r.atOnce()
			stop.Moves = r.listOptions()
			stop.Key = r.key(side)
			return nil
		case step.Watch == 0 && r.rules.AtOnce == nil:
			stop.Certain = false
			r.finish(r.playOut(), stop)
			return nil
		default:
			stop.Certain = false
			move = r.playoutMove()
		}
		if !r.take(side, move) {
			continue
		}
		stop.Certain = stop.Certain && !r.atOnce()
		if result, over := r.rules.Result(&r.state); over {
			stop.Certain = stop.Certain && r.chance == unused
			r.finish(result, stop)
			return nil
		}
		r.beginTurn()
	}
}

// take records a side's choice, and applies the turn if that completes it.
func (r *rulesStepper[S, V, M]) take(side int, move M) (applied bool) {
	r.chosen[side] = move
	r.waiting &^= sim.Only(side)
	r.options = r.options[:0]
	switch {
	case r.waiting != 0:
		return false
	case r.rules.AtOnce != nil:
		r.rules.AtOnce.Apply(&r.state, r.chosen[:len(r.rules.Sides)], &r.chance)
	default:
		r.rules.Apply(&r.state, move, &r.chance)
	}
	r.length++
	return true
}

// playOut finishes a game in which sides move one at a time. Most of a search's time is
// spent here, so it skips what Advance does for each move.
func (r *rulesStepper[S, V, M]) playOut() sim.Result {
	rules, state := r.rules, &r.state
	plain := rules.Hints.Playout == nil && rules.Hints.Pointless == nil && r.without == ""
	for {
		if plain {
			r.options = rules.Moves(state, r.options[:0])
			rules.Apply(state, r.randomOption(), &r.chance)
		} else {
			rules.Apply(state, r.playoutMove(), &r.chance)
		}
		r.length++
		if result, over := rules.Result(state); over {
			return result
		}
		if !plain {
			r.options = r.options[:0]
			r.beginTurn()
		}
	}
}

func (r *rulesStepper[S, V, M]) finish(result sim.Result, stop *Stop[M]) {
	stop.Over, stop.Winners, stop.Length = true, result.Winners, r.length
	if result.Winners == 0 && result.Places != 0 {
		stop.Winners = result.Places.First()
	}
	if r.rules.NoWinners {
		clear(r.metrics)
		r.rules.Measure(&r.state, r.metrics)
		stop.Metric = r.metrics[LeadingMetric(&r.rules.Info)]
	}
}

// playoutMove picks the chooser's move outside the tree.
func (r *rulesStepper[S, V, M]) playoutMove() M {
	if playout := r.rules.Hints.Playout; playout != nil && !r.atOnce() {
		if move := playout(&r.state, r.rand); !r.denied(move) {
			return move
		}
	}
	r.listOptions()
	return r.randomOption()
}

func (r *rulesStepper[S, V, M]) randomOption() M {
	if len(r.options) == 0 {
		panic(noLegalMove)
	}
	return r.options[r.rand.IntN(len(r.options))]
}

const noLegalMove = "search reached a state with no legal move, yet the game is not over; simtest.Rules can find one"

// listOptions returns the chooser's moves that are worth trying.
func (r *rulesStepper[S, V, M]) listOptions() []M {
	if len(r.options) > 0 {
		return r.options
	}
	r.options = r.rules.MovesOf(&r.state, r.chooser(), r.options)
	if r.without != "" {
		r.options = dropUnlessAll(r.options, r.denied)
	}
	if pointless := r.rules.Hints.Pointless; pointless != nil && !r.atOnce() {
		r.options = dropUnlessAll(r.options, func(move M) bool { return pointless(&r.state, move) })
	}
	if len(r.options) == 0 {
		panic(noLegalMove)
	}
	return r.options
}

// denied reports whether the chooser is the searching side, and the move of the kind that it
// is denied.
func (r *rulesStepper[S, V, M]) denied(move M) bool {
	return r.without != "" && r.chooser() == r.side && r.rules.Kind(move) == r.without
}

// key returns a number that stands for what a side knows.
func (r *rulesStepper[S, V, M]) key(side int) uint64 {
	if key := r.rules.Hints.Key; key != nil && !r.atOnce() {
		return key(&r.state)
	}
	r.rules.See(&r.state, side, &r.view)
	return hash(0, reflect.ValueOf(&r.view).Elem())
}

// dropUnlessAll removes the unwanted moves in place, unless that would leave none.
func dropUnlessAll[M any](moves []M, unwanted func(M) bool) []M {
	kept := 0
	for _, move := range moves {
		if !unwanted(move) {
			moves[kept] = move
			kept++
		}
	}
	if kept == 0 {
		return moves
	}
	return moves[:kept]
}
