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

// wholeMoments makes both big integers with one allocation, where big.NewInt would
// take four. A large run reads millions of them.
func wholeMoments(n, sum, squares int64) Moments {
	type integer struct {
		big.Int
		room [64 / bits.UintSize]big.Word
	}
	set := func(z *integer, x int64) *big.Int { return z.SetBits(z.room[:0]).SetInt64(x) }
	both := new([2]integer)
	return Moments{N: n, Sum: set(&both[0], sum), Squares: set(&both[1], squares)}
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
	if m.Sum.IsInt64() && m.Squares.IsInt64() {
		return wholeSample(m.N, m.Sum.Int64(), m.Squares.Int64(), unit)
	}
	return m.bigSample(unit)
}

// wholeSample is [Moments.Sample] for sums that fit in an int64.
func wholeSample(n, sum, squares int64, unit float64) stats.Sample {
	if n <= 0 {
		return stats.Sample{}
	}
	if bits.Len64(uint64(n))+bits.Len64(uint64(squares)) > 62 || sum <= -1<<31 || sum >= 1<<31 {
		return wholeMoments(n, sum, squares).bigSample(unit)
	}
	return sampleOf(n, float64(sum), float64(n*squares-sum*sum), unit)
}

func (m Moments) bigSample(unit float64) stats.Sample {
	var spread, square big.Int
	spread.Sub(spread.Mul(big.NewInt(m.N), m.Squares), square.Mul(m.Sum, m.Sum))
	sum, _ := m.Sum.Float64()
	scaledSpread, _ := spread.Float64()
	return sampleOf(m.N, sum, scaledSpread, unit)
}

// sampleOf takes N·Σx² − (Σx)² as scaledSpread. That must be worked out in integers,
// where it cannot cancel to noise.
func sampleOf(count int64, sum, scaledSpread, unit float64) stats.Sample {
	n := float64(count)
	return stats.Sample{N: count, Mean: sum / (n * unit), Spread: max(0, scaledSpread) / n / unit / unit}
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
