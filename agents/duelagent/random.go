package duelagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/duel"
)

//go:embed random.go duelagent.go
var randomSource embed.FS

// Random picks one of the available weapons at the start, and again at random
// times.
var Random = policy{
	Name:   "random",
	Help:   "picks a random available weapon now and then",
	Params: []sim.Param{sim.Int("interval", 40, 1, 100_000, "mean ticks between picks")},
	Source: randomSource,
	New: func(seat sim.Seat) (agent, error) {
		interval := seat.Params.Int("interval")
		return agent{Act: func(v *duel.View) duel.Weapon {
			if v.Tick > 1 && seat.Rand.IntN(interval) > 0 {
				return v.Held
			}
			return v.Available[seat.Rand.IntN(len(v.Available))]
		}}, nil
	},
}.Ignoring("turn_limit")
