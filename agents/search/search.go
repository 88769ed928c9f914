package search

import (
	"slices"

	"sweep/sim"
	"sweep/sim/turn"
)

// A searcher chooses one side's moves. It carries nothing from one choice to the
// next but the room that it has allocated.
type searcher[S, V any, M comparable] struct {
	rules   *turn.Rules[S, V, M]
	side    int
	seated  sim.Sides
	teams   teams
	effort  int
	without string    // a kind of move that the side is denied, or ""
	rand    *sim.Rand // the side's own stream, for choices in simulations

	tree tree[M]

	// The simulation in hand.
	state  S
	chance sim.Rand // for the guess, and for chance in the rules
	path   []step
	length int // moves made so far
	moves  []M
	view   V // room to hash the mover's view
}

func newSearcher[S, V any, M comparable](rules *turn.Rules[S, V, M], seat sim.Seat) *searcher[S, V, M] {
	s := &searcher[S, V, M]{rules: rules, side: seat.Side, effort: seat.Params.Int("effort"), rand: seat.Rand}
	s.seated = ^seat.Empty & (1<<len(rules.Sides) - 1)
	s.teams = teamsOf(&rules.Info, s.seated)
	if without := seat.Params.Text("without"); without != denyNothing {
		s.without = without
	}
	return s
}

// choose picks a move. The nth trial of every first move meets the same guess
// and the same chance, so that luck cancels out of their differences.
func (s *searcher[S, V, M]) choose(view *V) M {
	moves := s.firstMoves(view)
	if len(moves) == 1 {
		return moves[0]
	}
	s.tree.plant(moves, s.effort)
	luck := s.rand.Uint64()
	for range s.effort {
		first := s.tree.mostUrgent(root, s.rand)
		trial := s.tree.edges[first].visits
		s.guess(view, mix(luck, uint64(trial)))
		s.simulate(first)
	}
	return s.tree.mostTried(root)
}

// firstMoves lists the moves to choose among. Their order breaks ties: it is
// random, but the playout policy's move leads.
func (s *searcher[S, V, M]) firstMoves(view *V) []M {
	s.guess(view, s.rand.Uint64())
	moves := s.options()
	shuffle(moves, s.rand)
	if playout := s.rules.Hints.Playout; playout != nil {
		if i := slices.Index(moves, playout(&s.state, s.rand)); i > 0 {
			moves[0], moves[i] = moves[i], moves[0]
		}
	}
	return moves
}

// guess sets up a state that fits the view.
func (s *searcher[S, V, M]) guess(view *V, seed uint64) {
	s.chance.Seed(seed)
	s.rules.Imagine(view, &s.chance, &s.state)
}

// options lists the moves that are worth trying, until it is next called.
func (s *searcher[S, V, M]) options() []M {
	s.moves = s.rules.Moves(&s.state, s.moves[:0])
	if s.without != "" {
		s.moves = dropUnlessAll(s.moves, s.denied)
	}
	if pointless := s.rules.Hints.Pointless; pointless != nil {
		s.moves = dropUnlessAll(s.moves, func(move M) bool { return pointless(&s.state, move) })
	}
	if len(s.moves) == 0 {
		panic("search reached a state with no legal move, yet the game is not over; simtest.Rules can find one")
	}
	return s.moves
}

// denied reports whether the mover is this side, and the move of the kind that it is denied.
func (s *searcher[S, V, M]) denied(move M) bool {
	return s.without != "" && s.rules.Mover(&s.state) == s.side && s.rules.Kind(move) == s.without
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

func shuffle[T any](list []T, r *sim.Rand) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
