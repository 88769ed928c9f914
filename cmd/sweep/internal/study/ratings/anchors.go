package ratings

import (
	"fmt"
	"math"
	"slices"

	"sweep/stats"
)

// A strain is two anchors that are held at another gap than the games show. That bends
// the other ratings, and can change their order.
type strain struct {
	// free is the fit with no anchors.
	free         *Fit
	above, below int // by the games
	shown        stats.Interval
	held         float64
}

// tolerableStrain is in points. Between equals it is about [tolerableMisfit].
const tolerableStrain = 20

// anchorsByPool returns the anchors of each pool that has several.
func (l *League) anchorsByPool() [][]int {
	pools := make([][]int, len(l.Seats))
	for agent, a := range l.Agents {
		if a.Anchor != nil {
			pools[l.pool(agent)] = append(pools[l.pool(agent)], agent)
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

// findStrain keeps the worst that is proved, if any is.
func (f *Fit) findStrain() error {
	pools := f.anchorsByPool()
	if len(pools) == 0 {
		return nil
	}
	free, err := New(f.withoutAnchors(), f.confidence)
	if err != nil {
		return err
	}
	worst := float64(tolerableStrain)
	for _, anchors := range pools {
		z := zFor(f.alphaForPairs(len(anchors)))
		for i, above := range anchors {
			for _, below := range anchors[:i] {
				if free.spread.groupOf[above] != free.spread.groupOf[below] {
					continue // the games fix no gap
				}
				s := free.strainBetween(above, below, *f.Agents[above].Anchor-*f.Agents[below].Anchor)
				gap := free.gap(s.above, s.below, z)
				if excess := math.Abs(gap.Value-s.held) - gap.Radius(); excess > worst {
					worst, f.strain = excess, &s
				}
			}
		}
	}
	return nil
}

// strainBetween takes the gap at which one agent is held over another.
func (f *Fit) strainBetween(agent, other int, held float64) strain {
	if f.spread.strength(agent) < f.spread.strength(other) {
		agent, other, held = other, agent, -held
	}
	return strain{f, agent, other, f.gap(agent, other, f.z()), held}
}

// unbent returns the fit from which to draw conclusions.
func (f *Fit) unbent() *Fit {
	if f.strain != nil {
		return f.strain.free
	}
	return f
}

func (s *strain) warning() string {
	return fmt.Sprintf("The anchors hold %s %s points over %s, where the games show %s. That bends the other ratings, and may change their order, so the conclusions are drawn without anchors. Keep one anchor for a table that fits the games.",
		s.free.label(s.above), whole(s.held), s.free.label(s.below), inPoints(s.shown))
}
