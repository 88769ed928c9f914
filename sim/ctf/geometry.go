package ctf

import "fmt"

// A Square is a place on the board, counted from 0. North is towards row 0, and
// west towards column 0.
type Square struct{ Row, Col int }

// nowhere stands for the square of something that is not seen.
var nowhere = Square{-1, -1}

// Distance returns the Manhattan distance between two squares.
func (s Square) Distance(to Square) int { return abs(to.Row-s.Row) + abs(to.Col-s.Col) }

// String returns the square as "[row,column]".
func (s Square) String() string { return fmt.Sprintf("[%d,%d]", s.Row, s.Col) }

// pair is the square as JSON has it.
func (s Square) pair() *[2]int { return &[2]int{s.Row, s.Col} }

func (s Square) minus(t Square) Square { return Square{s.Row - t.Row, s.Col - t.Col} }

// along returns the square that lies n steps away.
func (s Square) along(step Square, n int) Square {
	return Square{s.Row + n*step.Row, s.Col + n*step.Col}
}

func abs(x int) int { return max(x, -x) }

// A Direction is where a shield points.
type Direction uint8

// The directions. Lowered is that of a shield that is not raised.
const (
	Lowered Direction = iota
	North
	South
	East
	West
)

var directionNames = [...]string{"lowered", "north", "south", "east", "west"}

// String returns the direction as JSON spells it.
func (d Direction) String() string { return nameOf(directionNames[:], d) }

func (d Direction) step() Square {
	return [...]Square{North: {-1, 0}, South: {1, 0}, East: {0, 1}, West: {0, -1}}[d]
}

// Covers reports whether a shield that points this way, on the defender's
// square, stops a shot from the shooter's.
func (d Direction) Covers(defender, shooter Square) bool {
	to := shooter.minus(defender)
	switch d {
	case North:
		return -to.Row >= abs(to.Col)
	case South:
		return to.Row >= abs(to.Col)
	case East:
		return to.Col >= abs(to.Row)
	case West:
		return -to.Col >= abs(to.Row)
	}
	return false
}

// A Range says how far the pieces of one rank see and act, in squares.
type Range struct {
	Vision        int // each way, so that a piece sees a square window
	Reach         int // along a row or column
	DiagonalReach int
}

// Sees reports whether a piece on from has to within its vision.
func (r Range) Sees(from, to Square) bool {
	return max(abs(to.Row-from.Row), abs(to.Col-from.Col)) <= r.Vision
}

// Reaches reports whether to is in the act area of a piece on from, whatever
// stands between them.
func (r Range) Reaches(from, to Square) bool {
	rows, cols := abs(to.Row-from.Row), abs(to.Col-from.Col)
	if rows == cols {
		return rows != 0 && rows <= r.DiagonalReach
	}
	return min(rows, cols) == 0 && rows+cols <= r.Reach
}
