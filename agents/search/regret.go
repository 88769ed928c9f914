package search

import "sweep/sim"

// Where sides move at once, a side that always takes its best move so far is read and
// beaten. So each draws its moves in proportion to its regret at not having made them more
// (Hart and Mas-Colell, 2000). Between two rivals, the average of those mixes nears an
// equilibrium, and the move that is made is drawn from it.

// A regret belongs to an edge of a node at which sides move at once.
type regret struct {
	// sum is what the side would have gained by always making this move.
	sum int64
	// share is the edge's in the mix of the latest visit, out of unit.
	share int64
	// weight adds up its shares, the later ones counting for more.
	weight int64
}

// explored is the part of the draws, out of unit, that is spread evenly over all moves.
const explored = unit / 10

func (t *tree) regretsOf(at int32) []regret {
	n := &t.nodes[at]
	return t.regrets[n.firstRegret : n.firstRegret+n.count]
}

// drawByRegret picks the edge to take from a node, and says how likely it was.
func (t *tree) drawByRegret(at int32, r *sim.Rand) (edge, chance int32) {
	n := &t.nodes[at]
	n.visits++
	regrets := t.regretsOf(at)
	var positive int64
	for _, g := range regrets {
		positive += max(g.sum, 0)
	}
	count := int64(n.count)
	for i := range regrets {
		g := &regrets[i]
		g.share = max(unit/count, 1)
		if positive > 0 {
			g.share = max(g.sum, 0) * unit / positive
		}
		g.weight += g.share * int64(n.visits)
	}
	chanceOf := func(g regret) int64 { return g.share*(unit-explored)/unit + max(explored/count, 1) }
	drawn := draw(regrets, chanceOf, r)
	return n.first + int32(drawn), int32(chanceOf(regrets[drawn]))
}

// addRegrets learns from the reward of one edge. Every other is taken to have got its mean.
// This one's surprise is scaled up by its rarity, which makes each estimate right on average.
func (t *tree) addRegrets(v visit, reward int32) {
	edges, regrets := t.edgesOf(v.node), t.regretsOf(v.node)
	taken := int(v.edge - t.nodes[v.node].first)
	estimate := func(i int) int64 {
		if i == taken {
			return int64(edges[i].mean) + int64(reward-edges[i].mean)*unit/int64(v.chance)
		}
		return int64(edges[i].mean)
	}
	var expected int64
	for i, g := range regrets {
		expected += g.share * estimate(i)
	}
	for i := range regrets {
		regrets[i].sum += estimate(i) - expected/unit
	}
}

// drawFromAverage returns a move from the root's average mix.
func (t *tree) drawFromAverage(r *sim.Rand) int {
	drawn := draw(t.regretsOf(root), func(g regret) int64 { return g.weight }, r)
	return int(t.edgesOf(root)[drawn].move)
}

// draw picks an index in proportion to its weight.
func draw(regrets []regret, weightOf func(regret) int64, r *sim.Rand) int {
	var total int64
	for _, g := range regrets {
		total += weightOf(g)
	}
	left := int64(r.Uint64() % uint64(total))
	for i, g := range regrets {
		left -= weightOf(g)
		if left < 0 {
			return i
		}
	}
	panic("unreachable")
}
