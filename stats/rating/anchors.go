package rating

import (
	"math"
	"slices"

	"sweep/stats"
)

// A Conflict is two anchors that are held at another gap than the games show. That bends
// the other ratings, and can change their order.
type Conflict struct {
	Above, Below int // by the games
	Shown        stats.Interval
	Held         float64
}

// tolerableConflict is in Elo. Between equals it is about [tolerableMisfit].
const tolerableConflict = 20

// anchorsByPool returns the anchors of each pool that has several.
func (l *League) anchorsByPool() [][]int {
	pools := make([][]int, len(l.Seats))
	for agent, a := range l.Agents {
		if a.Anchor != nil {
			pools[l.Pool(agent)] = append(pools[l.Pool(agent)], agent)
		}
	}
	return slices.DeleteFunc(pools, func(anchors []int) bool { return len(anchors) < 2 })
}

func (l *League) withoutAnchors() *League {
	free := *l
	free.Agents = slices.Clone(l.Agents)
	for agent := range free.Agents {
		free.Agents[agent].Anchor = nil
	}
	return &free
}

// Conflict returns the worst that is proved, or nil.
func (f *Fit) Conflict() (conflict *Conflict) {
	free, worst := f.unanchored, float64(tolerableConflict)
	for _, anchors := range f.League.anchorsByPool() {
		z := zFor(f.alphaForPairs(len(anchors)))
		eachPair(anchors, func(p pair) {
			above, below := p[0], p[1]
			if free.model.strength(above) < free.model.strength(below) {
				above, below = below, above
			}
			gap, fixed := free.gap(above, below)
			held := *f.League.Agents[above].Anchor - *f.League.Agents[below].Anchor
			excess := math.Abs(gap.value-held) - gap.within(z).Radius()
			if fixed && excess > worst {
				worst = excess
				conflict = &Conflict{Above: above, Below: below, Shown: gap.within(f.z()), Held: held}
			}
		})
	}
	return conflict
}
