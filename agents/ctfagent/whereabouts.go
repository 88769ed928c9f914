package ctfagent

import (
	"math/bits"
	"slices"

	"sweep/sim"
	"sweep/sim/ctf"
)

// A terrain is the board as far as one side has seen it.
type terrain struct {
	size  int
	walls []bool // row by row; a square not yet seen counts as open
}

func (t *terrain) index(s ctf.Square) int { return s.Row*t.size + s.Col }

func (t *terrain) square(index int) ctf.Square {
	return ctf.Square{Row: index / t.size, Col: index % t.size}
}

func (t *terrain) open(s ctf.Square) bool {
	return uint(s.Row) < uint(t.size) && uint(s.Col) < uint(t.size) && !t.walls[t.index(s)]
}

// walks appends the squares that a piece could walk to if it were alone.
func (t *terrain) walks(from ctf.Square, reach ctf.Range, list []int) []int {
	for row := -1; row <= 1; row++ {
		for col := -1; col <= 1; col++ {
			step := ctf.Square{Row: row, Col: col}
			for s := add(from, step); reach.Reaches(from, s) && t.open(s); s = add(s, step) {
				list = append(list, t.index(s))
			}
		}
	}
	return list
}

// whereabouts says how likely one piece is to be on each square.
type whereabouts struct {
	weights []int64 // row by row
	// totals has the running sums of the weights after weigh, for draw. Between
	// times it is room to work in.
	totals []int64
}

// certainty is about what the weights add up to. It leaves room to divide
// them many times before an unlikely square is rounded away.
const (
	certaintyBits = 48
	certainty     = 1 << certaintyBits
)

// pin puts the piece on one square.
func (w *whereabouts) pin(index int) {
	clear(w.weights)
	w.weights[index] = certainty
}

// wander allows for one move that was not seen: any walk, or none, alike.
func (w *whereabouts) wander(t *terrain, reach ctf.Range) {
	var room [64]int // for the largest act area
	after := w.totals
	clear(after)
	for from, weight := range w.weights {
		if weight == 0 {
			continue
		}
		squares := t.walks(t.square(from), reach, append(room[:0], from))
		share := weight / int64(len(squares))
		for _, to := range squares {
			after[to] += share
		}
	}
	w.weights, w.totals = after, w.weights
}

// weigh scales the weights back up to about certainty and readies them for draw.
// It reports whether any square is left.
func (w *whereabouts) weigh() bool {
	var sum int64
	for _, weight := range w.weights {
		sum += weight
	}
	shift := max(certaintyBits-bits.Len64(uint64(sum)), 0)
	sum = 0
	for i := range w.weights {
		w.weights[i] <<= shift
		sum += w.weights[i]
		w.totals[i] = sum
	}
	return sum > 0
}

// draw picks the index of a square by its weight.
func (w *whereabouts) draw(r *sim.Rand) int {
	point, _ := bits.Mul64(r.Uint64(), uint64(w.totals[len(w.totals)-1]))
	index, _ := slices.BinarySearch(w.totals, int64(point)+1)
	return index
}
