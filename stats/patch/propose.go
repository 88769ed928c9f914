package patch

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A proposer looks for the patch that is best by the beliefs of one round. A patch costs its
// fault, and a price for each unit of its size.
type proposer struct {
	*Search
	random *rand.Rand
	fault  faultFunc
	price  float64
	// below is a size that a patch must stay under.
	below float64

	shifts  []estimate // room for what a change does to each goal
	shifted []int      // the goals that have one
}

// restarts is how often a round takes changes out of its best patch, and adds others.
const restarts = 30

func (p *proposer) loss(o *outlook) float64 {
	if p.Cost(o.patch) >= p.below || !p.allows(o.patch) {
		return math.Inf(1)
	}
	return o.fault + p.price*p.Cost(o.patch)
}

// propose returns the best patch that it meets and that is wanted, or nil. It starts in turn from
// the best so far, and from one of the best that have been played.
func (p *proposer) propose(wanted func(*outlook) bool) (proposal *outlook) {
	p.shifts = make([]estimate, len(p.Goals))
	p.random = rand.New(rand.NewPCG(p.seed, uint64(p.round)))
	played := p.outlooks(p.fault)
	slices.SortStableFunc(played, p.byLoss(p.price))
	played = played[:min(8, len(played))]
	best := played[0]
	for i := range restarts {
		from, drop := best, min(i, 1+p.random.IntN(3))
		if i%2 == 1 {
			from = played[p.random.IntN(len(played))]
			drop = 1 + p.random.IntN(len(from.patch)+1)
		}
		kept := slices.Clone(from.patch)
		var dropped Patch
		for ; len(kept) > 0 && (drop > 0 || p.Cost(kept) >= p.below); drop-- {
			at := p.random.IntN(len(kept))
			dropped = append(dropped, kept[at])
			kept = slices.Delete(kept, at, at+1)
		}
		o := p.prune(p.grow(p.mended(kept), dropped))
		if p.loss(o) < p.loss(best) {
			best = o
		}
		if (proposal == nil || p.loss(o) < p.loss(proposal)) && !math.IsInf(p.loss(o), 1) && wanted(o) {
			proposal = o
		}
	}
	if !p.wasPlayed(best.patch) { // even if it is sure, since no other can be recommended
		return best
	}
	return proposal
}

// mended returns the outlook of a patch, or if it must be mended, that of the best of a few ways.
func (p *proposer) mended(patch Patch) *outlook {
	best := p.foresee(p.mend(patch, p.random), p.fault)
	for i := 0; i < 8 && p.Mend != nil; i++ {
		if o := p.foresee(p.Mend(patch, p.random), p.fault); p.loss(o) < p.loss(best) {
			best = o
		}
	}
	return best
}

// prune takes out each change that later ones have made needless.
func (p *proposer) prune(o *outlook) *outlook {
	for i := len(o.patch) - 1; i >= 0; i-- {
		without := p.foresee(slices.Delete(slices.Clone(o.patch), i, i+1), p.fault)
		if p.loss(without) < p.loss(o) {
			o = without
		}
	}
	return o
}

// grow adds the best change for as long as that pays. The first is none of those just dropped,
// and is picked with some noise, so that each restart tries another way.
func (p *proposer) grow(o *outlook, dropped Patch) *outlook {
	for p.MaxChanges == 0 || len(o.patch) < p.MaxChanges {
		change, found := p.bestChange(o, dropped)
		if !found && dropped == nil {
			break
		}
		if found {
			grown := p.mended(o.patch.with(change))
			if dropped == nil && p.loss(grown) >= p.loss(o) {
				break
			}
			o = grown
		}
		dropped = nil
	}
	return o
}

func (p *proposer) bestChange(o *outlook, dropped Patch) (best Change, found bool) {
	bestGain, size := 0.0, p.Cost(o.patch)
	atStake := map[int]float64{} // by owner: the most that one of its changes could gain
	for number, n := range p.Numbers {
		if _, known := atStake[n.Owner]; !known {
			atStake[n.Owner] = p.faultAround(o, number)
		}
		if o.patch.changes(number) {
			continue
		}
		for i, step := range n.Steps {
			change, handicap := Change{number, i}, 1.0
			if dropped != nil {
				handicap = 1 - p.random.Float64()/2
			}
			most := (atStake[n.Owner] - p.price*step.Cost) * handicap
			if most <= bestGain || size+step.Cost >= p.below || slices.Contains(dropped, change) {
				continue
			}
			gain := (p.gain(o, change) - p.price*step.Cost) * handicap
			if gain > bestGain && p.allows(p.mend(o.patch.with(change), p.random)) {
				best, bestGain, found = change, gain, true
			}
		}
	}
	return best, found
}

// faultAround adds up the fault of the goals that a number touches.
func (p *proposer) faultAround(o *outlook, number int) (fault float64) {
	for goal, g := range p.Goals {
		if slices.ContainsFunc(g.Terms, func(t Term) bool { return p.touches(number, t.Matchup) }) {
			fault += o.faults[goal]
		}
	}
	return fault
}

// gain returns by how much one more change would lower a patch's fault.
func (p *proposer) gain(o *outlook, change Change) (gain float64) {
	p.shifted = p.shifted[:0]
	for _, matchup := range p.touched[change.Number] {
		for _, u := range p.uses[matchup] {
			measure := u.Measure
			units := p.beliefs[matchup][measure].whole(o.predictions[matchup][measure], &change)
			before, after := p.term(u, o.values[matchup][measure]), p.term(u, p.valueOf(measure, units))
			shift := &p.shifts[u.goal]
			if *shift == (estimate{}) {
				p.shifted = append(p.shifted, u.goal)
			}
			shift.mean += after.mean - before.mean
			shift.variance += after.variance - before.variance
		}
	}
	for _, goal := range p.shifted {
		now, shift := o.goals[goal], p.shifts[goal]
		gain += o.faults[goal] - p.fault(goal, estimate{now.mean + shift.mean, now.variance + shift.variance})
		p.shifts[goal] = estimate{}
	}
	return gain
}
