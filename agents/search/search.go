package search

import (
	"sweep/sim"
)

// finishedPerLane keeps few simulations in flight while little is known: one, and one more
// for each so many that have finished. A fixed batch of lanes plays much worse.
const finishedPerLane = 16

// A Searcher chooses one side's moves. It carries nothing from one choice to the next but
// the room that it has allocated.
type Searcher[M any] struct {
	side   int
	seated sim.Sides
	goal   goal
	effort int
	rand   *sim.Rand // the side's own stream

	choice Choice[M]
	tree   tree
	// moves has those of each branched node in the stepper's order, where the tree has its edges.
	moves []M
	// proofs counts the simulations that ended by proving a move, and finished the others.
	proofs, finished int
	// beyond counts the moves that the latter made beyond the tree.
	beyond int

	lanes []lane[M]
	idle  []int // lanes that have no simulation
	// steps has the next step of each busy lane, and stops has room for their answers.
	steps []Step[M]
	stops []Stop[M]
}

// NewSearcher is for runners, which bring a [Stepper] of their own. The seat's Params are
// those of [Params]. Lanes is the most simulations that the stepper can hold at a time.
func NewSearcher[M any](info *sim.Info, seat sim.Seat, lanes int) (*Searcher[M], error) {
	if err := checkWithout(info, seat); err != nil {
		return nil, err
	}
	seated := ^seat.Empty & (1<<len(info.Sides) - 1)
	goal, err := newGoal(info, seat, seated)
	if err != nil {
		return nil, err
	}
	return &Searcher[M]{
		side: seat.Side, seated: seated, goal: goal, effort: seat.Params.Int("effort"), rand: seat.Rand,
		lanes: make([]lane[M], lanes), stops: make([]Stop[M], lanes),
	}, nil
}

// Choose returns the move to make. What it does depends on counts alone, so it
// is the same however long the stepper takes.
func (s *Searcher[M]) Choose(stepper Stepper[M], choice Choice[M]) (move M, err error) {
	if len(choice.Moves) == 1 {
		return choice.Moves[0], nil
	}
	s.plant(choice)
	luck := s.rand.Uint64()
	for s.spent() < s.effort && !s.isDecided() {
		busy := len(s.steps)
		if busy < len(s.lanes) && busy <= s.spent()/finishedPerLane && s.spent()+busy < s.effort {
			s.start(luck)
			continue
		}
		if err := stepper.Advance(s.steps, s.stops[:busy]); err != nil {
			return move, err
		}
		s.resumeAll()
	}
	if choice.AtOnce {
		return s.moves[s.tree.drawFromAverage(s.rand)], nil
	}
	return s.moves[s.tree.bestMove()], nil
}

// isDecided reports whether the best move is proved. Each is tried first, in case it wins sooner.
func (s *Searcher[M]) isDecided() bool {
	n := &s.tree.nodes[root]
	return n.proved && n.visits > n.count
}

// spent returns the effort so far. A simulation that ends in a proof has no playout, and
// counts as a part of one.
func (s *Searcher[M]) spent() int { return s.finished + s.proofs/4 }

// plant starts a new tree.
func (s *Searcher[M]) plant(choice Choice[M]) {
	s.choice = choice
	s.moves = append(s.moves[:0], choice.Moves...)
	s.proofs, s.finished, s.beyond = 0, 0, 0
	s.steps, s.idle = s.steps[:0], s.idle[:0]
	for i := len(s.lanes) - 1; i >= 0; i-- {
		s.idle = append(s.idle, i)
	}
	s.tree.clear(s.effort)
	s.tree.add(node{side: uint8(s.side), count: int32(len(choice.Moves)), atOnce: choice.AtOnce, exact: !choice.Hidden})
	s.tree.branch(root)
}

// start begins a simulation. The nth trial of every first move meets the same guess and the
// same chance, so that luck cancels out of their differences.
func (s *Searcher[M]) start(luck uint64) {
	index := s.idle[len(s.idle)-1]
	l := &s.lanes[index]
	l.reset(s.seated)
	if !s.descend(l, root) {
		return
	}
	s.idle = s.idle[:len(s.idle)-1]
	trial := s.tree.edges[l.path[0].edge].visits - 1
	s.steps = append(s.steps, Step[M]{Lane: index, Start: true, Seed: mix(luck, uint64(trial)), Moves: l.moves, Watch: l.watch})
}

// resumeAll takes in the stops, and keeps a step for each lane that is still busy.
func (s *Searcher[M]) resumeAll() {
	busy := 0
	for i := range s.steps {
		index := s.steps[i].Lane
		l := &s.lanes[index]
		if s.resume(l, &s.stops[i]) {
			s.steps[busy] = Step[M]{Lane: index, Moves: l.moves, Watch: l.watch}
			busy++
		} else {
			s.idle = append(s.idle, index)
		}
	}
	s.steps = s.steps[:busy]
}
