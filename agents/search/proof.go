package search

// Where nothing is hidden and no chance is drawn, the search can prove how a move ends. A
// move that ends the game is proved. A position is proved once a move of it is proved to
// give its side all that there is to get, or once all of its moves are proved; and so then is
// a move that is certain to lead to it (Winands, Björnsson and Saito, 2008).

// A proof says how a game ends if every side makes its best choices.
type proof struct {
	outcome
	length int32 // the choices that are left; 0 if nothing is proved
}

func (e *edge) isProved() bool { return e.proof.length > 0 }

func (t *tree) isProved(at int32) bool { return t.nodes[at].proved }

// bestProved returns the best of a node's proved edges, or nil, and whether all are proved.
// Of two that end alike it prefers the one that did better before that was known, since a
// rival is likelier to go wrong there.
func (t *tree) bestProved(at int32) (best *edge, all bool) {
	all = true
	edges := t.edgesOf(at)
	for i := range edges {
		switch e := &edges[i]; {
		case !e.isProved():
			all = false
		case best == nil, e.mean > best.mean, e.mean == best.mean && e.sampledMean() > best.sampledMean():
			best = e
		}
	}
	return best, all
}

// backUpProof ends a simulation that has reached a proved node.
func (s *Searcher[M]) backUpProof(l *lane[M], at int32) {
	best, _ := s.tree.bestProved(at)
	if s.tree.edges[l.path[len(l.path)-1].edge].next != at { // it is not certain to lead here
		s.credit(l.path, best.proof.outcome, len(l.path)+int(best.proof.length))
		s.finished++
		return
	}
	s.proveLast(l, proof{outcome: best.proof.outcome, length: best.proof.length + 1})
}

// proveLast ends a simulation by proving its last edge, and whatever follows from that.
func (s *Searcher[M]) proveLast(l *lane[M], p proof) {
	last := l.path[len(l.path)-1]
	l.path = l.path[:len(l.path)-1]
	n, e := &s.tree.nodes[last.node], &s.tree.edges[last.edge]
	e.proof = p
	e.mean = s.goal.reward(p.outcome, int(n.side), int(p.length))
	e.doubt = 0

	_, all := s.tree.bestProved(last.node)
	n.proved = n.proved || all || s.goal.reward(p.outcome, int(n.side), 0) == win
	if n.proved && len(l.path) > 0 {
		s.backUpProof(l, last.node)
		return
	}
	s.credit(l.path, p.outcome, len(l.path)+int(p.length))
	s.proofs++
}
