package ctf

import (
	"fmt"
	"iter"
	"math/bits"
)

// A Rank decides how far a piece sees and reaches.
type Rank uint8

// The ranks, highest first.
const (
	Major Rank = iota
	Lieutenant
	Private
	rankCount = iota
)

var rankNames = [rankCount]string{"major", "lieutenant", "private"}

// String returns the rank as parameters spell it.
func (r Rank) String() string { return nameOf(rankNames[:], r) }

// A Piece is one of the six on the board.
type Piece uint8

// The pieces, in the order in which they move: Major Attacker, Major Defender,
// and so on.
const (
	MA Piece = iota
	MD
	LA
	LD
	PA
	PD
	pieceCount = iota
)

var pieceNames = [pieceCount]string{"MA", "MD", "LA", "LD", "PA", "PD"}

func pieceOf(side int, rank Rank) Piece { return Piece(rank)<<1 | Piece(side) }

// Side returns [Attacker] or [Defender].
func (p Piece) Side() int { return int(p & 1) }

// Rank returns the piece's rank.
func (p Piece) Rank() Rank { return Rank(p >> 1) }

// String returns the piece's two letters.
func (p Piece) String() string { return nameOf(pieceNames[:], p) }

// Pieces is a set of pieces: bit p stands for piece p. Combine sets with &, |
// and &^. The empty set is 0.
type Pieces uint8

// The pieces of each side.
const (
	Attackers Pieces = 1<<MA | 1<<LA | 1<<PA
	Defenders Pieces = 1<<MD | 1<<LD | 1<<PD
)

var teams = [...]Pieces{Attacker: Attackers, Defender: Defenders}

func only(p Piece) Pieces { return 1 << (p & 7) }

// Has reports whether p is in the set.
func (s Pieces) Has(p Piece) bool { return p < 8 && s&only(p) != 0 }

// First returns the member that moves first, which within a side is the one of
// highest rank. The set must not be empty.
func (s Pieces) First() Piece { return Piece(bits.TrailingZeros8(uint8(s))) }

// All yields the members in the order in which they move.
func (s Pieces) All() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for left := s; left != 0 && yield(left.First()); left &= left - 1 {
		}
	}
}

// nameOf spells a constant, or a value that a faulty policy made up.
func nameOf[T ~uint8](names []string, value T) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("%T(%d)", value, uint8(value))
}
