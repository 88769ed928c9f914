package duel

import (
	"encoding/binary"
	"math/bits"
)

// An index holds a map's walls again, in forms that answer the questions of
// every tick without a walk over the squares.
type index struct {
	// floor has a bit for each column of each row.
	floor [stride]uint64
	// strips has the same bits in strips of eight columns, a byte for each row, so
	// that one load reads eight rows. A margin of one window lies on every side.
	strips [stride/windowSize + 2][stride + 2*windowSize]byte
	// wallsUpTo is a summed-area table: the walls that are in no later row and no
	// later column than a square. Row and column -1 wrap round to unused entries.
	wallsUpTo [stride * stride]uint16
	// restrictions are 0 until they are asked for.
	restrictions [stride * stride]uint16
}

// reindex takes note of a new map.
func (a *arena) reindex() {
	clear(a.restrictions[:(a.size+2)*stride])
	for row := range a.size + 2 {
		walls := a.wall[squareAt(0, row):][:a.size+2]
		sums := a.wallsUpTo[squareAt(0, row):][:len(walls)]
		above := a.wallsUpTo[squareAt(0, row-1)&squareMask:][:len(walls)]
		var floor uint64
		var inRow uint16
		for i, wall := range walls {
			floor |= uint64(oneIf(!wall)) << (i & (stride - 1))
			inRow += uint16(oneIf(wall))
			sums[i] = above[i] + inRow
		}
		a.floor[row] = floor
		for i := range stride / windowSize {
			a.strips[1+i][windowSize+row] = byte(floor >> (i * windowSize))
		}
	}
}

// clearBetween reports whether there is no wall in the rectangle of squares that
// has two points of the map in its corners.
func (x *index) clearBetween(p, q Point) bool {
	// The lesser of each pair steps back, out of the rectangle. Their order changes
	// only the sign of the sum.
	x0, x1 := p.X>>squareBits-oneIf(p.X <= q.X), q.X>>squareBits-oneIf(p.X > q.X)
	y0, y1 := p.Y>>squareBits-oneIf(p.Y <= q.Y), q.Y>>squareBits-oneIf(p.Y > q.Y)
	upTo := func(column, row int) uint16 { return x.wallsUpTo[squareAt(column, row)&squareMask] }
	return upTo(x0, y0)+upTo(x1, y1) == upTo(x0, y1)+upTo(x1, y0)
}

// exits returns a bit for each of the steps that is free from a square, which is
// never none.
func (x *index) exits(from square) uint8 {
	row, left := from.row(), (from - 1).column()
	return exitsAmong[x.floor[row-1]>>left&7|x.floor[row]>>left&7<<3|x.floor[row+1]>>left&7<<6]
}

// exitsAmong has the exits from the middle of three by three squares, given a bit
// for each that is floor, in reading order. A diagonal step may not cut a corner.
var exitsAmong = func() (exits [1 << 9]uint8) {
	for floor := range exits {
		free := func(x, y int) bool { return floor>>(3*y+x+4)&1 != 0 }
		for i, step := range steps {
			if free(step.X, step.Y) && free(step.X, 0) && free(0, step.Y) {
				exits[floor] |= 1 << i
			}
		}
	}
	return exits
}()

// windowSize is the squares along each side of a window.
const windowSize = 8

// windows returns, for each of the quadrants, a bit for each wall among the squares
// that start at s and run that way. Byte i is the row i away, and its bit j the
// column j away. What lies beyond the ring of wall is arbitrary.
func (x *index) windows(s square) [len(quadrants)]uint64 {
	right, down := s.column(), s.row()
	left, up := right-(windowSize-1), down-(windowSize-1)
	return [...]uint64{
		x.window(right, down),
		bits.Reverse64(bits.ReverseBytes64(x.window(left, down))),
		bits.ReverseBytes64(x.window(right, up)),
		bits.Reverse64(x.window(left, up)),
	}
}

// window returns the walls of the window that has the given top left square.
func (x *index) window(column, row int) uint64 {
	strip, shift := (windowSize+column)/windowSize, uint(column)%windowSize
	first := binary.LittleEndian.Uint64(x.strips[strip][windowSize+row:])
	second := binary.LittleEndian.Uint64(x.strips[strip+1][windowSize+row:])
	fromFirst := uint64(0xff>>shift) * 0x0101010101010101
	return ^(first>>shift&fromFirst | second<<(windowSize-shift)&^fromFirst)
}
