package duel

const (
	squareBits   = 6
	squareSize   = 1 << squareBits // units
	stride       = 64              // squares in a row of an arena's arrays
	maxBoardSize = 60
)

// A square is a position in an arena's arrays: row*stride + column.
type square int

func squareAt(column, row int) square { return square(row*stride + column) }

func (p Point) square() square { return squareAt(p.X>>squareBits, p.Y>>squareBits) }

func (s square) corner() Point { return Point{int(s) % stride, int(s) / stride}.times(squareSize) }

func (s square) centre() Point { return s.corner().plus(Point{squareSize / 2, squareSize / 2}) }

// An arena is one game's map. Columns and rows 1 to size are the board, and a
// ring of wall closes it, so that no walk from the floor can leave the arrays.
type arena struct {
	size int
	wall [stride * stride]bool
	room [stride * stride]uint16 // restriction, or 0 until it is asked for

	search search
}

// trace follows the line from a point on the floor to any other. It returns the
// last point before a wall, and whether that is the end of the line.
//
// A point stands for the middle of its unit, so it never lies on an edge, and a
// line exactly through a corner is stopped by a wall on either hand. Both keep
// the answer the same in the two directions.
func (a *arena) trace(from, to Point) (stop Point, open bool) {
	d := to.minus(from)
	dx, dy := abs(d.X), abs(d.Y)
	stepX, gapX := crossing(from.X, d.X, 1)
	stepY, gapY := crossing(from.Y, d.Y, stride)
	// order is negative when the line meets a column's edge before a row's.
	order := gapX*dy - gapY*dx
	at := from.square()
	for range abs(to.X>>squareBits-from.X>>squareBits) + abs(to.Y>>squareBits-from.Y>>squareBits) {
		if order == 0 && a.wall[at+stepX] {
			return impact(from, d, at, stepX), false
		}
		// A mask chooses the step, since no predictor can guess that branch.
		alongX := order >> 31
		step := stepY + (stepX-stepY)&square(alongX)
		if a.wall[at+step] {
			return impact(from, d, at, step), false
		}
		at += step
		order += 2 * squareSize * ((dx+dy)&alongX - dx)
	}
	return to, true
}

// crossing returns, for one axis, the step to the next square and the distance
// to its edge in half units.
func crossing(at, delta int, step square) (square, int) {
	gap := 2*(at&(squareSize-1)) + 1
	if delta < 0 {
		return -step, gap
	}
	return step, 2*squareSize - gap
}

// impact returns the last point within a square of a line along d that leaves
// it by the given step.
func impact(from, d Point, within, step square) Point {
	low := within.corner()
	edge := low
	if step > 0 {
		edge = low.plus(Point{squareSize - 1, squareSize - 1})
	}
	if step == 1 || step == -1 {
		return Point{edge.X, min(max(from.Y+d.Y*(edge.X-from.X)/d.X, low.Y), low.Y+squareSize-1)}
	}
	return Point{min(max(from.X+d.X*(edge.Y-from.Y)/d.Y, low.X), low.X+squareSize-1), edge.Y}
}

func (a *arena) sees(from, to Point) bool {
	_, open := a.trace(from, to)
	return open
}

// compass has the four steps between squares, in order of turning.
var compass = [4]square{1, stride, -1, -stride}
