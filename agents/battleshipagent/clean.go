package battleshipagent

import (
	"sweep/sim"
	"sweep/sim/battleship"
)

// Clean finishes a ship that it has hit, and otherwise plays as [Gambler].
var Clean = shooter("clean", "finishes a ship that it has hit; otherwise fires as gambler does", newClean)

func newClean(seat sim.Seat, size int) agent {
	b := newBag(seat.Rand, size)
	return agent{Reset: b.refill, Act: func(v *battleship.View) battleship.Move {
		if at, ok := finish(v); ok {
			return battleship.Move{At: at}
		}
		for { // the bag still holds the squares that finishing shot
			if move := b.draw(v); v.At(move.At) == battleship.Unshot {
				return move
			}
		}
	}}
}
