package duel

import (
	"math"
	"math/bits"

	"sweep/sim"
)

// one is 1 in the fixed point of slopes and directions. With coordinates of at
// most 14 bits, their products fit in 32.
const (
	oneBits = 14
	one     = 1 << oneBits
)

// A Point is a place on the map, in units from its top left corner.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func (p Point) plus(q Point) Point  { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(n int) Point   { return Point{p.X * n, p.Y * n} }
func (p Point) dot(q Point) int     { return p.X*q.X + p.Y*q.Y }
func (p Point) length() int         { return isqrt(p.dot(p)) }

// sideways returns p turned by a right angle.
func (p Point) sideways() Point { return Point{-p.Y, p.X} }

// scaled returns p times n/one.
func (p Point) scaled(n int) Point { return Point{p.X * n / one, p.Y * n / one} }

// veer moves the end of a line sideways by slope times its length.
func (p Point) veer(slope int) Point { return p.plus(p.sideways().scaled(slope)) }

// direction returns the way that p points after veering by slope, with a length
// of one. A zero p points east.
func (p Point) direction(slope int) Point {
	if p == (Point{}) {
		p.X = 1
	}
	// Whole units are too coarse for a short p, so stretch it first.
	p = p.times(1 << max(0, oneBits-bits.Len(uint(abs(p.X)|abs(p.Y))))).veer(slope)
	n := p.length()
	return Point{p.X * one / n, p.Y * one / n}
}

// isqrt returns the square root of n, rounded down, for n from 0 to 2³¹-1. This is
// the only floating point in the game, and it is the same on every processor:
// IEEE 754 requires a correctly rounded root.
func isqrt(n int) int { return int(math.Sqrt(float64(n))) }

// slopeOf returns the tangent, in 1/one, of an angle in hundredths of a degree.
// The series is within 0.02% up to maxAngle.
func slopeOf(angle int) int {
	const unit = 1 << 24
	x := int64(angle) * unit * 355 / (113 * 18000)
	xx := x * x / unit
	sum := unit + xx*(unit/3+xx*(2*unit/15+xx*17/315)/unit)/unit
	return int((x*sum/unit*one + unit/2) / unit)
}

// stray returns an error from -limit to limit, with a triangular distribution.
func stray(r *sim.Rand, limit int) int {
	draw := r.Uint64()
	return (int(draw%one) - int(draw>>32%one)) * limit / one
}

// abs never compiles to a branch, as max(n, -n) can.
func abs(n int) int {
	sign := n >> (bits.UintSize - 1)
	return (n ^ sign) - sign
}

// oneIf returns 1 for true and 0 for false. Arithmetic on it takes the place of a
// branch that no processor could predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
