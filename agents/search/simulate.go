package search

import (
	"reflect"

	"sweep/sim"
)

// A step is an edge that a simulation took, and the side that took it.
type step struct {
	edge int32
	side int
}

// simulate plays the guessed game to its end, starting with an edge of the root,
// and credits each edge taken with its side's reward.
func (s *searcher[S, V, M]) simulate(first int32) {
	s.path, s.length = s.path[:0], 0
	var result sim.Result
	if s.rules.Guess == nil {
		result = s.playInOneTree(first)
	} else {
		result = s.playInOwnTrees(first)
	}
	reward := s.teams.share(result.Winners, s.length)
	for _, taken := range s.path {
		s.tree.edges[taken.edge].credit(reward[taken.side])
	}
}

// playInOneTree plays a game in which nothing is hidden, so that all sides can
// share a tree. Until the rules draw on chance, the edges taken settle the state.
func (s *searcher[S, V, M]) playInOneTree(first int32) sim.Result {
	unused := s.chance
	for edge, side := first, s.side; edge != offTree; {
		s.take(edge, side)
		if result, over := s.rules.Result(&s.state); over {
			return result
		}
		side = s.rules.Mover(&s.state)
		edge = s.descend(edge, side, s.chance == unused)
	}
	return s.playOut()
}

// playInOwnTrees plays a game in which things are hidden. A side's choices must
// rest only on what it knows, so each follows a tree that branches on its own
// moves and views alone. Its place there is the edge that it last took.
func (s *searcher[S, V, M]) playInOwnTrees(first int32) sim.Result {
	var places [sim.MaxSides]int32
	for side := range places {
		places[side] = notStarted
	}
	places[s.side] = first
	s.take(first, s.side)
	for inTrees := s.seated.Len(); ; {
		if result, over := s.rules.Result(&s.state); over {
			return result
		}
		if inTrees == 0 {
			return s.playOut()
		}
		side := s.rules.Mover(&s.state)
		if places[side] != offTree {
			places[side] = s.descend(places[side], side, false)
			if places[side] != offTree {
				s.take(places[side], side)
				continue
			}
			inTrees--
		}
		s.apply(s.playoutMove())
	}
}

// These stand in for an edge, as a side's place in its tree.
const (
	notStarted int32 = -1
	offTree    int32 = -2
)

// descend returns the edge that the mover takes next, or offTree if the tree has
// not grown that far. Where the edges taken do not settle the state, the node is
// found by what the mover knows.
func (s *searcher[S, V, M]) descend(from int32, side int, settled bool) int32 {
	var at int32
	if settled {
		at = s.tree.after(from)
	} else {
		at = s.tree.find(mix(mix(s.key(side), uint64(from)), uint64(side)))
	}
	n := &s.tree.nodes[at]
	switch {
	case n.count == 0 && (n.visits < s.patience() || s.tree.full()):
		n.visits++
		return offTree
	case n.count == 0:
		moves := s.options()
		shuffle(moves, s.rand)
		s.tree.branch(at, moves)
	case !settled && !s.tree.offers(at, s.options()):
		return offTree // two situations share a key
	}
	return s.tree.mostUrgent(at, s.rand)
}

// patience is the number of visits for which a node is left to the playouts. A
// new branch tries every move, and so at first plays worse than a lent policy.
func (s *searcher[S, V, M]) patience() int32 {
	if s.rules.Hints.Playout != nil {
		return 32
	}
	return 1
}

// key returns a number that stands for what the mover knows.
func (s *searcher[S, V, M]) key(side int) uint64 {
	if key := s.rules.Hints.Key; key != nil {
		return key(&s.state)
	}
	s.rules.See(&s.state, side, &s.view)
	return hash(0, reflect.ValueOf(&s.view).Elem())
}

func (s *searcher[S, V, M]) take(edge int32, side int) {
	s.path = append(s.path, step{edge: edge, side: side})
	s.apply(s.tree.edges[edge].move)
}

func (s *searcher[S, V, M]) apply(move M) {
	s.rules.Apply(&s.state, move, &s.chance)
	s.length++
}

// playOut finishes a game that is not over.
func (s *searcher[S, V, M]) playOut() sim.Result {
	for {
		s.apply(s.playoutMove())
		if result, over := s.rules.Result(&s.state); over {
			return result
		}
	}
}

// playoutMove picks a move outside the tree.
func (s *searcher[S, V, M]) playoutMove() M {
	if playout := s.rules.Hints.Playout; playout != nil {
		if move := playout(&s.state, s.rand); !s.denied(move) {
			return move
		}
	}
	moves := s.options()
	return moves[s.rand.IntN(len(moves))]
}
