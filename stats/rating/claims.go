package rating

import (
	"math"
	"slices"

	"sweep/stats"
)

// Each kind of claim in this file is false with a chance of at most 1 − Confidence, over all
// the agents that it could be made of, and whichever way the league's Doubts would have gone.

// alphaForPairs shares the chance of error among all pairs of some agents or seats.
func (f *Fit) alphaForPairs(n int) float64 { return stats.ErrorShare(f.Confidence, n*(n-1)/2) }

// claimBounds returns bounds that miss with a chance of alpha. In a league that is
// Extendable, that is the chance that they ever do. They are then Robbins's normal mixture
// boundary ("Statistical methods related to the law of the iterated logarithm", 1970).
func (f *Fit) claimBounds(e estimate, alpha float64) stats.Interval {
	const typicalGap = 200 // Elo; the bounds are tightest for gaps of about this size
	if !f.League.Extendable || e.standardError == 0 {
		return e.within(zFor(alpha))
	}
	information := math.Pow(typicalGap/e.standardError, 2)
	return e.within(math.Sqrt((1 + 1/information) * (math.Log1p(information) - 2*math.Log(alpha))))
}

// provedPositive takes the estimate of one unknown less another.
func (f *Fit) provedPositive(e estimate, at, other int, alpha float64) bool {
	const rounding = 1e-6
	bounds := f.claimBounds(e, alpha)
	// The doubt is slow to find, and seldom needed.
	return bounds.Proves(stats.Above(rounding)) && bounds.Proves(stats.Above(rounding+f.covariance.doubt(at, other)))
}

// despiteDoubt returns the interval of one unknown less another, widened by the doubtful games.
func (f *Fit) despiteDoubt(e estimate, at, other int) stats.Interval {
	in, doubt := e.within(f.z()), f.covariance.doubt(at, other)
	return stats.Interval{Value: in.Value, Low: in.Low - doubt, High: in.High + doubt}
}

// gap returns one agent's rating less another's, and whether the games fix that.
func (f *Fit) gap(agent, other int) (gap estimate, fixed bool) {
	m := f.model
	gap = estimate{elo * (m.strength(agent) - m.strength(other)), f.covariance.errorOfGap(m.agentAt[agent], m.agentAt[other])}
	return gap, m.groupOf[agent] == m.groupOf[other]
}

// Gap returns one agent's rating less another's by the games alone, and whether they fix that.
func (f *Fit) Gap(agent, other int) (stats.Interval, bool) {
	f = f.unanchored
	gap, fixed := f.gap(agent, other)
	return f.despiteDoubt(gap, f.model.agentAt[agent], f.model.agentAt[other]), fixed
}

// provedAbove reports whether an agent's rating is proved higher than another's.
func (f *Fit) provedAbove(agent, other int, alpha float64) bool {
	f = f.unanchored
	if f.IgnoresSeats() { // a gap may then be the seats' doing
		return f.meetings.beats(agent, other, alpha)
	}
	gap, fixed := f.gap(agent, other)
	if fixed {
		return f.provedPositive(gap, f.model.agentAt[agent], f.model.agentAt[other], alpha)
	}
	// The bound of an agent with no rating rests on an unbroken run, which one doubt could break.
	apart := len(f.League.Doubts) == 0 && f.joint[agent].Low > f.joint[other].High
	return apart || !f.League.Sided && f.meetings.beats(agent, other, alpha)
}

// rank starts a new tier at each agent that is proved to rate below one in the tier so far.
func (f *Fit) rank() {
	for _, pool := range f.Pools() {
		tier, start, alpha := 1, 0, f.alphaForPairs(len(pool))
		for i := range pool {
			isAbove := func(s Standing) bool { return f.provedAbove(s.Agent, pool[i].Agent, alpha) }
			if slices.ContainsFunc(pool[start:i], isAbove) {
				tier++
				start = i
			}
			pool[i].Rank = i + 1
			pool[i].Tier = tier
		}
	}
}

// provedStronger is the test that the strongest of a pool passes against each of the others.
// It must beat them in their own games, whatever the ratings say. Agents of one side never
// meet, so there it must have the higher rating, against the other sides.
//
// Of an agent that is not the strongest some one such claim is false, so the chance of error
// is shared among agents, and not pairs. Only one end of each interval counts.
func (f *Fit) provedStronger(agent, rival, agents int) bool {
	alpha := stats.ErrorShare(f.Confidence, agents)
	if f.League.Sided {
		return f.provedAbove(agent, rival, alpha)
	}
	return f.unanchored.meetings.beats(agent, rival, 2*alpha)
}

// Strongest returns the agent that is proved stronger than each other one of its pool, if any is.
func (f *Fit) Strongest(pool []Standing) (agent int, proved bool) {
	for _, s := range pool {
		resists := func(rival Standing) bool {
			return rival.Agent != s.Agent && !f.provedStronger(s.Agent, rival.Agent, len(pool))
		}
		if !slices.ContainsFunc(pool, resists) {
			return s.Agent, true
		}
	}
	return 0, false
}

// Contenders returns those whom the first of a pool is not proved stronger than.
func (f *Fit) Contenders(pool []Standing) (agents []int) {
	for _, s := range pool[1:] {
		if !f.provedStronger(pool[0].Agent, s.Agent, len(pool)) {
			agents = append(agents, s.Agent)
		}
	}
	return agents
}

func (f *Fit) seatGap(seat, other int) estimate {
	m := f.model
	gap := estimate{elo * (m.advantage(seat) - m.advantage(other)), f.covariance.errorOfGap(m.seatAt[seat], m.seatAt[other])}
	if m.thin {
		gap.standardError = math.Hypot(gap.standardError, gap.value*f.League.residualBias())
	}
	return gap
}

// An Edge is the advantage of the best seat over the worst.
type Edge struct {
	Best, Worst int
	Elo         stats.Interval
	Proof       stats.Proof // of the claim that it is above 0
}

// Edge returns nil if the games fix no advantages.
func (f *Fit) Edge() *Edge {
	f = f.unanchored
	if f.Advantages == nil {
		return nil
	}
	e := &Edge{Worst: len(f.Advantages) - 1}
	for seat, advantage := range f.Advantages {
		if advantage.Value > f.Advantages[e.Best].Value {
			e.Best = seat
		}
		if advantage.Value < f.Advantages[e.Worst].Value {
			e.Worst = seat
		}
	}
	gap, best, worst := f.seatGap(e.Best, e.Worst), f.model.seatAt[e.Best], f.model.seatAt[e.Worst]
	e.Elo = f.despiteDoubt(gap, best, worst)
	if f.provedPositive(gap, best, worst, f.alphaForPairs(len(f.Advantages))) {
		e.Proof = stats.Proved
	}
	return e
}
