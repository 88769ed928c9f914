package duel

const (
	squareBits   = 6
	squareSize   = 1 << squareBits // units
	stride       = 64              // squares in a row of an arena's arrays
	maxBoardSize = 60
	squareMask   = stride*stride - 1 // changes no square, and spares a bounds check
)

// A square is a position in an arena's arrays: row*stride + column.
type square int

func squareAt(column, row int) square { return square(row*stride + column) }

func (p Point) square() square { return squareAt(p.X>>squareBits, p.Y>>squareBits) }

func (s square) column() int { return int(uint(s) % stride) }
func (s square) row() int    { return int(uint(s) / stride % stride) }

func (s square) corner() Point { return Point{s.column(), s.row()}.times(squareSize) }

func (s square) centre() Point { return s.corner().plus(Point{squareSize / 2, squareSize / 2}) }

// An arena is one game's map. Columns and rows 1 to size are the board, and a
// ring of wall closes it, so that no walk from the floor can leave the arrays.
type arena struct {
	size int
	wall [stride * stride]bool

	index
	search search
}

// trace follows the line from a point on the floor to any other. It returns the
// last point before a wall, and whether that is the end of the line.
func (a *arena) trace(from, to Point) (stop Point, open bool) {
	last, step := a.firstWall(from, to)
	if step == 0 {
		return to, true
	}
	return impact(from, to.minus(from), last, step), false
}

// firstWall returns the last square of a line that is floor, and the step from there
// into a wall, or 0 if the line ends first.
//
// A point stands for the middle of its unit, so it never lies on an edge, and a
// line exactly through a corner is stopped by a wall on either hand. Both keep
// the answer the same in the two directions.
func (a *arena) firstWall(from, to Point) (last, step square) {
	d := to.minus(from)
	dx, dy := abs(d.X), abs(d.Y)
	stepX, gapX := crossing(from.X, d.X, 1)
	stepY, gapY := crossing(from.Y, d.Y, stride)
	// order is negative when the line meets a column's edge before a row's.
	order := gapX*dy - gapY*dx
	at := from.square()
	for left := abs(to.X>>squareBits-from.X>>squareBits) + abs(to.Y>>squareBits-from.Y>>squareBits); left > 0; left-- {
		if order == 0 && a.wall[(at+stepX)&squareMask] {
			return at, stepX
		}
		// A mask chooses the step, since no predictor can guess that branch.
		alongX := order >> 31
		step := stepY + (stepX-stepY)&square(alongX)
		if a.wall[(at+step)&squareMask] {
			return at, step
		}
		at += step
		order += 2 * squareSize * ((dx+dy)&alongX - dx)
	}
	return at, 0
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

// sees reports whether the line between two points of the map is open. Most
// such lines lie within one room, and need no trace.
func (a *arena) sees(from, to Point) bool {
	if a.clearBetween(from, to) {
		return true
	}
	_, step := a.firstWall(from, to)
	return step == 0
}

// compass has the four steps between squares, in order of turning.
var compass = [4]square{1, stride, -1, -stride}
