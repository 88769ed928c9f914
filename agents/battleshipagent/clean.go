package battleshipagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/battleship"
)

//go:embed clean.go agent.go deck.go finish.go
var cleanSource embed.FS

// Clean finishes a ship that it has hit, and otherwise plays as [Gambler].
var Clean = shooter("clean", "finishes a ship that it has hit; otherwise fires as gambler does", cleanSource, newClean)

func newClean(seat sim.Seat, size int) agent {
	d := newDeck(seat.Rand, size)
	var f finisher
	return agent{
		Reset: func() {
			d.shuffle()
			f = newFinisher()
		},
		Act: func(v *battleship.View) battleship.Move {
			if hits := v.OpenHits(); len(hits) > 0 {
				return f.next(v, hits)
			}
			for { // the deck still holds the squares that finishing shot
				if move := d.deal(); v.At(move.At) == battleship.Unshot {
					return move
				}
			}
		},
	}
}
