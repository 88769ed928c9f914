package rating

import (
	"math"
	"slices"

	"sweep/stats"

	"gonum.org/v1/gonum/floats"
)

// A run is the deals of an agent that has no rating, against those that have.
type run struct {
	encounters []encounter
	won        bool // all of them, or else none
}

// An encounter is some deals in which an agent did, or did not, finish ahead of all the
// rated. Rival is their joint strength, less the advantage of its own seat.
type encounter struct{ rival, deals float64 }

// jointStrength returns that of one rival who is as hard to beat as all of a game's rated.
func (f *Fit) jointStrength(g *Game) float64 {
	var strengths []float64
	for seat, agent := range g.Agents {
		if agent != Empty && f.rated(agent) {
			strengths = append(strengths, f.model.strength(agent)+f.model.advantage(seat))
		}
	}
	return floats.LogSumExp(strengths)
}

// boundTheUnrated gives one bound to each agent that always beat the rated, or always
// lost to them: the rating past which so long a run would be too unlikely.
func (f *Fit) boundTheUnrated() {
	m := f.model
	runs := make([]run, len(f.League.Agents))
	var counted []int
	for _, deal := range f.League.Deals {
		// Games on one deal may not be independent, so only an agent's first meeting counts.
		counted = counted[:0]
		for _, g := range deal.Games {
			g.eachMeeting(func(seat, other int, result float64) {
				agent, rival := g.Agents[seat], g.Agents[other]
				if f.rated(agent) || !f.rated(rival) || slices.Contains(counted, agent) {
					return
				}
				counted = append(counted, agent)
				met := encounter{f.jointStrength(&g) - m.advantage(seat), float64(deal.Count)}
				runs[agent] = run{encounters: append(runs[agent].encounters, met), won: result == 1}
			})
		}
	}
	for i := range f.Standings {
		s := &f.Standings[i]
		zero, r := f.origins[f.League.Pool(s.Agent)], runs[s.Agent]
		// Claims compare many agents' bounds, which must then hold at once.
		alpha, jointAlpha := 1-f.Confidence, stats.ErrorShare(f.Confidence, len(f.Standings))
		switch {
		case zero == nil || r.encounters == nil:
		case r.won:
			s.Rating.Low = elo * (runBound(r.encounters, 1, alpha) - zero.strength)
			f.joint[s.Agent].Low = elo * (runBound(r.encounters, 1, jointAlpha) - zero.strength)
		default:
			s.Rating.High = elo * (runBound(r.encounters, -1, alpha) - zero.strength)
			f.joint[s.Agent].High = elo * (runBound(r.encounters, -1, jointAlpha) - zero.strength)
		}
	}
}

// runBound bisects for the strength at which winning every encounter, or with a sign of
// -1 losing every one, has a chance of alpha/2.
func runBound(encounters []encounter, sign, alpha float64) float64 {
	unlikely, likely := -1000*sign, 1000*sign
	for range 50 {
		middle, logChance := (unlikely+likely)/2, 0.0
		for _, e := range encounters {
			logChance += e.deals * math.Log(chance(sign*(middle-e.rival)))
		}
		if logChance < math.Log(alpha/2) {
			unlikely = middle
		} else {
			likely = middle
		}
	}
	return likely
}

// chance returns that of finishing ahead of one rival, with a lead in strength.
func chance(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }
