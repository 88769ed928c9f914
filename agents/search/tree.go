package search

import (
	"math/bits"

	"sweep/sim"
)

// A tree holds what the simulations of one choice have learned. Its slices are
// reused from one choice to the next, and refer to each other by index.
type tree struct {
	nodes   []node
	edges   []edge
	regrets []regret

	// buckets is a hash table of the nodes: each entry starts a chain. Unlike a map,
	// it is sure not to allocate once it has its size.
	buckets []int32
}

// A node is a situation in which a side chooses among count moves.
type node struct {
	key    uint64
	chain  int32 // the next node in its bucket, or noNode
	count  int32
	visits int32
	// first and firstRegret say where its edges and their regrets start, once it has branched.
	first, firstRegret int32

	side     uint8
	atOnce   bool
	exact    bool // it stands for one state of the game, and no other
	branched bool
	proved   bool
}

// An edge is a move from a node. Rewards are those of the side that makes it.
type edge struct {
	mean  int32
	doubt int32 // unit / √visits
	// visits counts simulations in flight too, which steers the next ones elsewhere.
	visits, finished int32
	total            int64 // of the rewards
	next             int32 // the node that it is certain to lead to, or noNode
	move             int32
	proof            proof
}

const (
	root = 0
	// noNode can be the root's index, since nothing leads to the root.
	noNode = root

	// maxEdges bounds the memory of a tree, however many moves a game has.
	maxEdges = 1 << 22

	// unit is 1 in fixed point.
	unit = 1 << 16

	// These weigh doubt against the mean reward. The root has more of it: trying a bad move
	// there misleads no node above, and giving up on the best move after an unlucky start
	// costs the game. Where nothing is hidden, a wide search below the root is what finds
	// the reply that refutes a move.
	rootExploration   = win * 70 / 100
	exploration       = win * 55 / 100
	hiddenExploration = win * 45 / 100
)

// clear removes every node.
func (t *tree) clear(effort int) {
	t.nodes, t.edges, t.regrets = t.nodes[:0], t.edges[:0], t.regrets[:0]
	if t.buckets == nil {
		t.buckets = make([]int32, 1<<bits.Len(uint(effort)))
	}
	clear(t.buckets)
}

func (t *tree) full() bool { return len(t.edges) >= maxEdges }

func (t *tree) add(n node) int32 {
	t.nodes = append(t.nodes, n)
	return int32(len(t.nodes) - 1)
}

// find returns the node that has the key of n, adding n if there is none.
func (t *tree) find(n node) int32 {
	bucket := &t.buckets[n.key&uint64(len(t.buckets)-1)]
	for at := *bucket; at != noNode; at = t.nodes[at].chain {
		if t.nodes[at].key == n.key {
			return at
		}
	}
	n.chain = *bucket
	*bucket = t.add(n)
	return *bucket
}

// branch gives a node its edges, which will first be tried in their order.
func (t *tree) branch(at int32) {
	n := &t.nodes[at]
	n.branched, n.visits = true, 0
	n.first, n.firstRegret = int32(len(t.edges)), int32(len(t.regrets))
	for move := range n.count {
		t.edges = append(t.edges, edge{mean: win / 2, move: move})
		if n.atOnce {
			t.regrets = append(t.regrets, regret{})
		}
	}
}

func (t *tree) edgesOf(at int32) []edge {
	n := &t.nodes[at]
	return t.edges[n.first : n.first+n.count]
}

// mostUrgent picks the edge to take from a node: each in turn at first, and then
// the one with the highest upper bound on its reward,
//
//	mean + exploration × √(log₂(the node's visits) / the edge's visits),
//
// which is UCB1 (Auer, Cesa-Bianchi and Fischer, 2002). Where things are hidden, each
// second term below the root is also varied at random by up to an eighth. Otherwise two
// sides' choices can fall into step, and one would seem to foresee the other's secret move.
func (t *tree) mostUrgent(at int32, hidden bool, r *sim.Rand) int32 {
	n := &t.nodes[at]
	n.visits++
	if n.visits <= n.count {
		return n.first + n.visits - 1
	}
	weight, spread := growthAt(n.visits), int64(0)
	switch {
	case at == root:
		weight = weight * rootExploration / unit
	case !hidden:
		weight = weight * exploration / unit
	default:
		weight = weight * hiddenExploration / unit
		spread = weight / 4
	}
	edges := t.edgesOf(at)
	best, highest := 0, int64(-1)
	for i := range edges {
		varied := weight
		if hidden {
			varied += int64(r.IntN(int(spread)+1)) - spread/2
		}
		bound := int64(edges[i].mean)*unit + varied*int64(edges[i].doubt)
		if bound > highest {
			best, highest = i, bound
		}
	}
	return n.first + int32(best)
}

// bestMove returns the root's most visited move, unless one is proved to do as well as that
// has. Ties go to the higher mean, and then to the earlier edge.
func (t *tree) bestMove() int {
	best, _ := t.bestProved(root)
	var mostTried *edge
	edges := t.edgesOf(root)
	for i := range edges {
		switch e := &edges[i]; {
		case e.isProved():
		case mostTried == nil, e.visits > mostTried.visits, e.visits == mostTried.visits && e.mean > mostTried.mean:
			mostTried = e
		}
	}
	if best == nil || !t.isProved(root) && mostTried.mean > best.mean {
		best = mostTried
	}
	return int(best.move)
}

// begin counts a simulation that takes the edge.
func (e *edge) begin() {
	if !e.isProved() {
		e.visits++
		e.doubt = doubtAt(e.visits)
	}
}

// credit takes the reward of such a simulation.
func (e *edge) credit(reward int32) {
	if !e.isProved() {
		e.finished++
		e.total += int64(reward)
		e.mean = e.sampledMean()
	}
}

func (e *edge) sampledMean() int32 { return int32(e.total / int64(max(e.finished, 1))) }

func shuffle[T any](list []T, r *sim.Rand) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
