package tally

import "sweep/sim"

// Teams has, for each side, the set of its team-mates. In the zero Teams every
// side plays for itself.
type Teams [sim.MaxSides]uint8

// TeamsOf returns the teams that a game declares.
func TeamsOf(info *sim.Info) Teams {
	var teams Teams
	for _, team := range info.Teams {
		var members uint8
		for _, name := range team.Sides {
			members |= 1 << info.SideIndex(name)
		}
		for _, name := range team.Sides {
			side := info.SideIndex(name)
			teams[side] = members &^ (1 << side)
		}
	}
	return teams
}

// Of returns the set of a side and its team-mates.
func (t Teams) Of(side int) uint8 { return t[side] | 1<<side }

// Count returns the number of teams that have a side in a set.
func (t Teams) Count(sides uint8) int {
	count := 0
	for side := 0; sides != 0; side++ {
		if sides&(1<<side) != 0 {
			count++
			sides &^= t.Of(side)
		}
	}
	return count
}

// Won reports whether the side's team, and no other, is among the winners.
func (t Teams) Won(winners uint8, side int) bool {
	return winners != 0 && winners&^t.Of(side) == 0
}

// WinPoints is what a win is worth: the least number that one to eight winners
// can share equally.
const WinPoints = 840

// Points returns a side's share of [WinPoints] in a game with these winners. Teams
// share a draw equally, and each side gets all of its team's share.
func (t Teams) Points(winners uint8, side int) int64 {
	if winners&t.Of(side) == 0 {
		return 0
	}
	return WinPoints / int64(t.Count(winners))
}
