package battleshipagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/battleship"
)

//go:embed random.go agent.go
var randomSource embed.FS

// RandomShooter fires at a uniformly random square, shot before or not.
var RandomShooter = shooter("random", "fires at any square, shot before or not", randomSource, newRandomShooter)

func newRandomShooter(seat sim.Seat, size int) agent {
	return agent{Act: func(*battleship.View) battleship.Move {
		return fire(seat.Rand.IntN(size), seat.Rand.IntN(size))
	}}
}
