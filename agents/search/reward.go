package search

import (
	"slices"

	"sweep/sim"
)

const (
	// win is the reward for winning alone. Up to eight teams can share it exactly.
	win = 840 * 64

	// Each move of a simulation, up to longGame of them, draws its rewards towards
	// a half by 1/haste of the way. So of two wins the quicker is better, and of
	// two losses the slower.
	haste    = 4096
	longGame = 256
)

// teams divides the seated sides into those who win together. A side in no team
// is a team of one.
type teams []sim.Sides

func teamsOf(info *sim.Info, seated sim.Sides) teams {
	var all teams
	for side := range info.Sides {
		members := sim.Only(side)
		for _, team := range info.Teams {
			if slices.Contains(team.Sides, info.Sides[side].Name) {
				for _, name := range team.Sides {
					members |= sim.Only(info.SideIndex(name))
				}
			}
		}
		if seated.Has(side) && !slices.Contains(all, members) {
			all = append(all, members)
		}
	}
	return all
}

// rewards are what each side gets from one simulation.
type rewards [sim.MaxSides]int32

// share gives each side its score: 1 for its team's win, shared equally in a
// draw. A game that nobody wins is a draw, or a loss for a team with no rival.
func (t teams) share(winners sim.Sides, length int) (r rewards) {
	var scorers sim.Sides
	count := 0
	for _, team := range t {
		if team&winners != 0 || winners == 0 && len(t) > 1 {
			scorers |= team
			count++
		}
	}
	pull := min(length, longGame)
	loss := win / 2 * pull / haste
	gain := win / max(count, 1) * (haste - pull) / haste
	for side := range r {
		r[side] = int32(loss)
		if scorers.Has(side) {
			r[side] += int32(gain)
		}
	}
	return r
}
