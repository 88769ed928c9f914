package tally

import (
	"math/big"
	"math/bits"

	"sweep/stats"
)

// Moments holds the exact count, sum and sum of squares of some integers. The
// zero Moments holds none. The big integers are never changed in place, so
// copies may share them.
type Moments struct {
	N       int64    `json:"n"`
	Sum     *big.Int `json:"sum,omitempty"`
	Squares *big.Int `json:"squares,omitempty"`
}

func wholeMoments(n, sum, squares int64) Moments {
	return Moments{N: n, Sum: big.NewInt(sum), Squares: big.NewInt(squares)}
}

// Merge adds other's values.
func (m *Moments) Merge(other Moments) {
	m.N += other.N
	m.Sum, m.Squares = plus(m.Sum, other.Sum), plus(m.Squares, other.Squares)
}

func plus(a, b *big.Int) *big.Int {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new(big.Int).Add(a, b)
}

// Sample describes the values, each divided by unit.
func (m Moments) Sample(unit float64) stats.Sample {
	if m.N <= 0 || m.Sum == nil || m.Squares == nil {
		return stats.Sample{}
	}
	sum, _ := m.Sum.Float64()
	n := float64(m.N)
	return stats.Sample{N: m.N, Mean: sum / (n * unit), Spread: max(0, m.scaledSpread()) / n / unit / unit}
}

// scaledSpread returns N·Σx² − (Σx)². It is taken in integers, where it cannot cancel
// to noise.
func (m Moments) scaledSpread() float64 {
	if bits.Len64(uint64(m.N))+m.Squares.BitLen() <= 62 && m.Sum.BitLen() <= 31 {
		return float64(m.N*m.Squares.Int64() - m.Sum.Int64()*m.Sum.Int64())
	}
	var spread, square big.Int
	spread.Sub(spread.Mul(big.NewInt(m.N), m.Squares), square.Mul(m.Sum, m.Sum))
	scaled, _ := spread.Float64()
	return scaled
}

// MaxValue and MaxCount bound what [Sums] and [Counter] can hold: that many
// values, each no further than that from zero.
const (
	MaxValue = 1 << 53
	MaxCount = 1 << 21
)

// Sums gathers [Moments] without allocating. The zero Sums holds nothing.
type Sums struct {
	n                    int64
	sumHi, sumLo         uint64 // two's complement
	squaresHi, squaresLo uint64
}

// Add counts one value.
func (s *Sums) Add(v int64) {
	var carry uint64
	s.n++
	s.sumLo, carry = bits.Add64(s.sumLo, uint64(v), 0)
	s.sumHi += uint64(v>>63) + carry
	size := uint64(max(v, -v))
	hi, lo := bits.Mul64(size, size)
	s.squaresLo, carry = bits.Add64(s.squaresLo, lo, 0)
	s.squaresHi += hi + carry
}

// Moments returns what has been added.
func (s *Sums) Moments() Moments {
	wide := func(hi *big.Int, lo uint64) *big.Int { return hi.Add(hi.Lsh(hi, 64), new(big.Int).SetUint64(lo)) }
	return Moments{
		N:       s.n,
		Sum:     wide(big.NewInt(int64(s.sumHi)), s.sumLo),
		Squares: wide(new(big.Int).SetUint64(s.squaresHi), s.squaresLo),
	}
}
