package engine

import "sweep/sim"

// SideNames returns the names of a game's sides, in order.
func SideNames(info *sim.Info) (names []string) {
	for _, side := range info.Sides {
		names = append(names, side.Name)
	}
	return names
}
