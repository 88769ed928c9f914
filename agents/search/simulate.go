package search

import "sweep/sim"

// A lane is one simulation in flight.
type lane[M any] struct {
	path []visit
	// moves and watch are for its next step.
	moves []M
	watch sim.Sides
	// lastOwn has the edge that each side took last, counted from 1. Where things are hidden,
	// that is the side's place in a tree of its own.
	lastOwn [sim.MaxSides]int32
}

// A visit is an edge that a simulation took from a node.
type visit struct {
	node, edge int32
	// chance is that of the edge's being drawn, out of unit, if sides move at once there.
	chance int32
}

const (
	// longestPath ends a descent, which could otherwise circle among positions that repeat.
	longestPath = 1000
	// shortPlayout is a mean length below which the end is near enough for proofs.
	shortPlayout = 8
	// Near the end, a node with so few moves is branched at once, since it is soon proved.
	fewMoves = 3
)

func (l *lane[M]) reset(seated sim.Sides) {
	l.path, l.moves, l.watch = l.path[:0], l.moves[:0], seated
	clear(l.lastOwn[:])
}

// descend follows the tree from a branched node, for as long as it is known where each move
// leads. It reports whether the simulation goes on, which it does not if its end is proved.
func (s *Searcher[M]) descend(l *lane[M], at int32) (busy bool) {
	for {
		if at != root && s.tree.isProved(at) {
			s.backUpProof(l, at)
			return false
		}
		if len(l.path) == longestPath {
			l.watch = 0
			return true
		}
		taken := s.take(l, at)
		if taken.isProved() {
			s.credit(l.path, taken.proof.outcome, len(l.path)+int(taken.proof.length))
			s.finished++
			return false
		}
		if taken.next != noNode {
			at = taken.next
			continue
		}
		// Most moves are tried only once, so it is seldom worth learning where they lead.
		// Near the end it is, since the position may be proved by another line of play.
		if !s.choice.Hidden && taken.visits <= s.patience() && !s.nearEnd() {
			l.watch = 0
		}
		return true
	}
}

// nearEnd reports whether the playouts so far have been short.
func (s *Searcher[M]) nearEnd() bool { return s.beyond < shortPlayout*s.finished }

// patience is the number of visits for which a node is left to the playouts. A new branch
// tries every move, and so at first plays worse than a policy that guides the playouts.
func (s *Searcher[M]) patience() int32 {
	if s.choice.Guided {
		return 32
	}
	return 1
}

// leaveTree leaves a side's further choices to the playout, and everybody's if they share a tree.
func (s *Searcher[M]) leaveTree(l *lane[M], side int) {
	if s.choice.Hidden {
		l.watch &^= sim.Only(side)
	} else {
		l.watch = 0
	}
}

// take chooses an edge of a node, and adds it to the lane's path and to its next step.
func (s *Searcher[M]) take(l *lane[M], at int32) *edge {
	v := visit{node: at}
	n := &s.tree.nodes[at]
	if n.atOnce {
		v.edge, v.chance = s.tree.drawByRegret(at, s.rand)
	} else {
		v.edge = s.tree.mostUrgent(at, s.choice.Hidden, s.rand)
	}
	e := &s.tree.edges[v.edge]
	e.begin()
	l.path = append(l.path, v)
	l.moves = append(l.moves, s.moves[n.first+e.move])
	l.lastOwn[n.side] = v.edge + 1
	return e
}

// resume takes in where a lane stopped, and reports whether its simulation goes on.
func (s *Searcher[M]) resume(l *lane[M], stop *Stop[M]) (busy bool) {
	last := l.path[len(l.path)-1]
	from := &s.tree.nodes[last.node]
	// The step's earlier moves were known to be certain, so the stop speaks of its last.
	certain := stop.Certain && from.exact && !from.atOnce && len(l.moves) > 0
	switch {
	case stop.Over && certain:
		s.proveLast(l, proof{outcome: s.goal.outcome(stop.Winners, stop.Metric), length: 1})
		return false
	case stop.Over:
		s.credit(l.path, s.goal.outcome(stop.Winners, stop.Metric), stop.Length)
		s.finished++
		s.beyond += stop.Length - len(l.path)
		return false
	}
	l.moves = l.moves[:0]
	at := s.tree.find(node{
		key: s.keyOf(l, stop), side: uint8(stop.Side), count: int32(len(stop.Moves)), atOnce: stop.AtOnce,
		exact: certain || s.choice.ExactKeys,
	})
	n := &s.tree.nodes[at]
	if !n.branched {
		ripe := n.visits >= s.patience()
		if certain {
			ripe = ripe || s.tree.edges[last.edge].visits > s.patience() || n.count <= fewMoves && s.nearEnd()
		}
		if !ripe || s.tree.full() {
			n.visits++
			s.leaveTree(l, stop.Side)
			return true
		}
		s.tree.branch(at)
		shuffle(s.tree.edgesOf(at), s.rand)
		s.moves = append(s.moves, stop.Moves...)
	}
	// Two situations with a loose key may have different moves, and only these are legal.
	copy(s.moves[n.first:], stop.Moves)
	if certain {
		s.tree.edges[last.edge].next = at
	}
	return s.descend(l, at)
}

// keyOf names the node at which a lane has stopped. Exact keys let all lines of play that
// reach a position share its node. Otherwise a node belongs to the edge before it, and where
// things are hidden to its own side's, so that no plan rests on a move that it did not see.
func (s *Searcher[M]) keyOf(l *lane[M], stop *Stop[M]) uint64 {
	key := mix(stop.Key, uint64(len(stop.Moves)*sim.MaxSides+stop.Side))
	switch {
	case s.choice.ExactKeys:
		return key
	case s.choice.Hidden:
		return mix(key, uint64(l.lastOwn[stop.Side]))
	}
	return mix(key, uint64(l.path[len(l.path)-1].edge))
}

// credit gives each edge of a path its side's reward.
func (s *Searcher[M]) credit(path []visit, o outcome, length int) {
	for _, v := range path {
		n := &s.tree.nodes[v.node]
		reward := s.goal.reward(o, int(n.side), length)
		if n.atOnce {
			s.tree.addRegrets(v, reward)
		}
		s.tree.edges[v.edge].credit(reward)
	}
}
