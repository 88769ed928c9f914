package battleshipagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/battleship"
)

//go:embed smart.go agent.go finish.go
var smartSource embed.FS

// Smart finishes a ship that it has hit, and otherwise searches every third
// diagonal, which no ship of three or more can avoid, and then the other squares.
var Smart = shooter("smart", "finishes a ship that it has hit; otherwise searches every third diagonal, then the rest", smartSource, newSmart)

func newSmart(_ sim.Seat, size int) agent {
	search := make([]battleship.Square, 0, size*size)
	for _, diagonal := range []bool{true, false} {
		for row := range size {
			for col := range size {
				if ((col-row)%3 == 0) == diagonal {
					search = append(search, battleship.Square{Row: row, Col: col})
				}
			}
		}
	}
	var f finisher
	next := 0
	return agent{
		Reset: func() { f, next = newFinisher(), 0 },
		Act: func(v *battleship.View) battleship.Move {
			if hits := v.OpenHits(); len(hits) > 0 {
				return f.next(v, hits)
			}
			for v.At(search[next]) != battleship.Unshot {
				next++
			}
			return battleship.Move{At: search[next]}
		},
	}
}
