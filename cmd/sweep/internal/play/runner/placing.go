package runner

import (
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// placing returns a game's places. One that gives none has its winners first.
func placing(game engine.Outcome) sim.Places {
	if game.Places != 0 {
		return game.Places
	}
	var places sim.Places
	for side := range sim.MaxSides {
		if game.Winners.Has(side) {
			places.Set(side, 1)
		}
	}
	return places
}
