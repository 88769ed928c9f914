package battleshipagent

import (
	"math/bits"

	"sweep/sim"
	"sweep/sim/battleship"
)

// A drawer draws whole layouts by rejection. Starting again after any overlap is
// what keeps them uniform: redrawing only the last ship would favour the layouts
// that leave it little room.
type drawer struct {
	choices [][]berth // for each ship, each berth as many times as its weight
	layout  []berth   // the latest draw
	margin  berth     // added to a berth, grows it by the gap that ships must keep
}

// A berth is the rectangle that a ship covers. Its bytes, from the lowest, are
// 64 - top, 64 - left, 64 + bottom and 64 + right.
//
// Swapping one berth's halves and adding another gives all four differences of
// opposite edges at once, each plus 128. The two overlap if none is negative,
// that is, if every byte has its top bit set.
type berth uint32

const (
	eachByte = 0x01010101
	topBits  = 0x80 * eachByte
)

func newBerth(top, left, bottom, right int) berth {
	return berth((64 - top) | (64-left)<<8 | (64+bottom)<<16 | (64+right)<<24)
}

func (b berth) edges() (top, left, bottom, right int) {
	return 64 - int(uint8(b)), 64 - int(uint8(b>>8)), int(uint8(b>>16)) - 64, int(b>>24) - 64
}

func (b berth) move() battleship.Move {
	top, left, bottom, _ := b.edges()
	down := uint64(top-bottom) >> 63 // the sign, with no branch to mispredict
	return battleship.Move{At: battleship.Square{Row: top, Col: left}, Heading: battleship.Across + battleship.Heading(down)}
}

// newDrawer takes a fleet in which equal lengths are adjacent.
func newDrawer(s style, size int, fleet []int) *drawer {
	d := &drawer{choices: make([][]berth, len(fleet)), layout: make([]berth, len(fleet))}
	if s.apart {
		d.margin = eachByte
	}
	for i, length := range fleet {
		if i > 0 && length == fleet[i-1] {
			d.choices[i] = d.choices[i-1]
		} else {
			d.choices[i] = s.berths(size, length)
		}
	}
	return d
}

// berths lists the places for a ship. One of length 1 has each square twice, once
// for each heading.
func (s style) berths(size, length int) []berth {
	starts := size - length + 1
	berths := make([]berth, 0, 2*starts*(size+2*(s.borderWeight-1)))
	for line := range size {
		weight := 1
		if line == 0 || line == size-1 {
			weight = s.borderWeight
		}
		for range weight {
			for start := range starts {
				end := start + length - 1
				berths = append(berths, newBerth(line, start, line, end), newBerth(start, line, end, line))
			}
		}
	}
	return berths
}

// try makes one draw, and reports whether it is a layout.
func (d *drawer) try(rand *sim.Rand) bool {
	layout := d.layout[:len(d.choices)]
	for i, choices := range d.choices {
		b := choices[rand.IntN(len(choices))]
		layout[i] = b
		swapped := berth(bits.RotateLeft32(uint32(b), 16)) + d.margin
		apart := berth(1) // 0 after an overlap: one branch to mispredict, not one for each ship
		for _, other := range layout[:i] {
			apart = min(apart, ^(other+swapped)&topBits)
		}
		if apart == 0 {
			return false
		}
	}
	return true
}
