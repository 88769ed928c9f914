package battleshipagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/battleship"
)

//go:embed gambler.go agent.go deck.go
var gamblerSource embed.FS

// Gambler fires at a uniformly random square not yet shot, and ignores hits.
var Gambler = shooter("gambler", "fires at a random square not yet shot, and ignores hits", gamblerSource, newGambler)

func newGambler(seat sim.Seat, size int) agent {
	d := newDeck(seat.Rand, size)
	return agent{Reset: d.shuffle, Act: func(*battleship.View) battleship.Move { return d.deal() }}
}
