package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"sweep/sim"
)

// A tree holds what the simulations of one choice have learned. Its slices are
// reused from one choice to the next, and refer to each other by index.
type tree[M comparable] struct {
	nodes []node
	edges []edge[M]

	// buckets is a hash table of the nodes that have keys: each entry starts a
	// chain. Unlike a map, it is sure not to allocate once it has its size.
	buckets []int32
}

// A node is a situation in which a side chooses.
type node struct {
	first, count int32 // its edges, once it has branched
	visits       int32
	chain        int32 // the next node in its bucket, or noNode
	key          uint64
}

// An edge is a move from a node. Rewards are those of the side that makes it.
type edge[M comparable] struct {
	total  int64 // of the rewards
	visits int32
	mean   int32
	doubt  int32 // unit / √visits
	next   int32 // the node that it is certain to lead to, or noNode
	move   M
}

const (
	root = 0
	// noNode can be the root's index, since nothing leads to the root.
	noNode = root

	// maxEdges bounds the memory of a tree, however many moves a game has.
	maxEdges = 1 << 22

	// unit is 1 in fixed point.
	unit = 1 << 16

	// exploration weighs doubt against the mean reward. The root has more of it:
	// trying a bad move there misleads no node above, and giving up on the best
	// move after an unlucky start costs the game.
	exploration     = win * 45 / 100
	rootExploration = win * 70 / 100
)

// plant starts again, from a root with these moves.
func (t *tree[M]) plant(moves []M, effort int) {
	t.nodes = append(t.nodes[:0], node{})
	t.edges = t.edges[:0]
	if t.buckets == nil {
		t.buckets = make([]int32, 1<<bits.Len(uint(effort)))
	}
	clear(t.buckets)
	t.branch(root, moves)
}

func (t *tree[M]) full() bool { return len(t.edges) >= maxEdges }

func (t *tree[M]) add(n node) int32 {
	t.nodes = append(t.nodes, n)
	return int32(len(t.nodes) - 1)
}

// after returns the node that an edge is certain to lead to, adding it if need be.
func (t *tree[M]) after(from int32) int32 {
	e := &t.edges[from]
	if e.next == noNode {
		e.next = t.add(node{})
	}
	return e.next
}

// find returns the node with a key, adding it if need be.
func (t *tree[M]) find(key uint64) int32 {
	bucket := &t.buckets[key&uint64(len(t.buckets)-1)]
	for at := *bucket; at != noNode; at = t.nodes[at].chain {
		if t.nodes[at].key == key {
			return at
		}
	}
	*bucket = t.add(node{key: key, chain: *bucket})
	return *bucket
}

// branch gives a node its edges, which will first be tried in this order.
func (t *tree[M]) branch(at int32, moves []M) {
	n := &t.nodes[at]
	n.first, n.count, n.visits = int32(len(t.edges)), int32(len(moves)), 0
	for _, move := range moves {
		t.edges = append(t.edges, edge[M]{move: move})
	}
}

func (t *tree[M]) edgesOf(n *node) []edge[M] { return t.edges[n.first : n.first+n.count] }

// offers reports whether a node's edges are exactly these moves.
func (t *tree[M]) offers(at int32, moves []M) bool {
	edges := t.edgesOf(&t.nodes[at])
	for i := range edges {
		if !slices.Contains(moves, edges[i].move) {
			return false
		}
	}
	return len(edges) == len(moves)
}

// mostUrgent picks the edge to take from a node: each in turn at first, and then
// the one with the highest upper bound on its reward,
//
//	mean + exploration × √(log₂(the node's visits) / the edge's visits),
//
// which is UCB1 (Auer, Cesa-Bianchi and Fischer, 2002). Below the root, each
// second term is also varied at random by up to an eighth. Otherwise two sides'
// choices can fall into step, and one would seem to foresee the other's secret move.
func (t *tree[M]) mostUrgent(at int32, r *sim.Rand) int32 {
	n := &t.nodes[at]
	n.visits++
	if n.visits <= n.count {
		return n.first + n.visits - 1
	}
	growth := squareRoot(log2(n.visits) * unit)
	weight, spread := rootExploration*growth/unit, int64(0)
	if at != root {
		spread = exploration * growth / unit / 4
		weight = exploration*growth/unit - spread/2
	}
	edges := t.edgesOf(n)
	best, highest := 0, int64(-1)
	for i := range edges {
		varied := weight + int64(r.IntN(int(spread)+1))
		bound := int64(edges[i].mean)*unit + varied*int64(edges[i].doubt)
		if bound > highest {
			best, highest = i, bound
		}
	}
	return n.first + int32(best)
}

// mostTried returns the move of a node's most visited edge. Ties go to the higher
// mean, and then to the earlier edge.
func (t *tree[M]) mostTried(at int32) M {
	best := slices.MaxFunc(t.edgesOf(&t.nodes[at]), func(a, b edge[M]) int {
		return cmp.Or(cmp.Compare(a.visits, b.visits), cmp.Compare(a.mean, b.mean))
	})
	return best.move
}

func (e *edge[M]) credit(reward int32) {
	e.visits++
	e.total += int64(reward)
	e.mean = int32(e.total / int64(e.visits))
	e.doubt = int32(squareRoot(unit * unit / int64(e.visits)))
}

// log2 returns the logarithm of n in fixed point. It is exact at powers of two
// and straight between them, where it is at most 0.09 low.
func log2(n int32) int64 {
	whole := bits.Len32(uint32(n)) - 1
	return int64(whole-1)*unit + int64(n)*unit>>whole
}

// squareRoot rounds down. Unlike math.Log, math.Sqrt is the same on every
// processor, since IEEE 754 requires it to be correctly rounded.
func squareRoot(n int64) int64 { return int64(math.Sqrt(float64(n))) }
