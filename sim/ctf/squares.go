package ctf

import (
	"iter"
	"math/bits"

	"sweep/sim"
)

// Squares is a set of squares in the act area of the piece to move, such as
// [View.Walks] returns.
type Squares struct {
	star   uint64
	centre Square
}

// Empty reports whether the set has no square.
func (s Squares) Empty() bool { return s.star == 0 }

// Len returns the number of squares in the set.
func (s Squares) Len() int { return bits.OnesCount64(s.star) }

// Has reports whether square is in the set.
func (s Squares) Has(square Square) bool { return s.star&spotOf(square.minus(s.centre)) != 0 }

// All yields the squares, in an order that depends on nothing else.
func (s Squares) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for left := s.star; left != 0; left &= left - 1 {
			if !yield(s.centre.along(starSquares[bits.TrailingZeros64(left)], 1)) {
				return
			}
		}
	}
}

// Nearest keeps the squares at the least [Square.Distance] from target.
func (s Squares) Nearest(target Square) Squares { return s.extreme(target, 0) }

// Farthest keeps the squares at the greatest [Square.Distance] from target.
func (s Squares) Farthest(target Square) Squares { return s.extreme(target, ^uint64(0)) }

// Pick returns a move that takes the action, Walk or Shoot, on a square drawn
// uniformly from the set. If the set is empty, the move is a pass.
func (s Squares) Pick(action Action, r *sim.Rand) Move { return s.pick(action, r) }
