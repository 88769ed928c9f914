package battleshipagent

import (
	"sweep/sim"
	"sweep/sim/battleship"
)

// Gambler fires at a uniformly random square not yet shot, and ignores hits.
var Gambler = shooter("gambler", "fires at a random square not yet shot, and ignores hits", newGambler)

func newGambler(seat sim.Seat, size int) agent {
	b := newBag(seat.Rand, size)
	return agent{Reset: b.refill, Act: b.draw}
}

// A bag deals a board's squares in random order: a Fisher-Yates shuffle, done one
// step for each draw.
type bag struct {
	rand    *sim.Rand
	left    int
	squares [1024]packed // a power of two, so that a mask replaces the bounds check
	full    []packed
}

type packed struct{ row, col uint8 }

func newBag(rand *sim.Rand, size int) *bag {
	b := &bag{rand: rand, full: make([]packed, 0, size*size)}
	for row := range uint8(size) {
		for col := range uint8(size) {
			b.full = append(b.full, packed{row, col})
		}
	}
	return b
}

func (b *bag) refill() { b.left = copy(b.squares[:], b.full) }

func (b *bag) draw(*battleship.View) battleship.Move {
	const mask = len(b.squares) - 1
	i := b.rand.IntN(b.left) & mask
	b.left--
	s := b.squares[i]
	b.squares[i] = b.squares[b.left&mask]
	return fire(int(s.row), int(s.col))
}
