package space

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"sweep/sim"
)

// A Sampler is a way of spreading a sample.
type Sampler int

const (
	// Latin is a Latin hypercube: each axis is cut into as many equal strata as
	// there are settings, and each stratum is used once.
	Latin Sampler = iota
	// Halton is a sequence whose every beginning is evenly spread, so a larger
	// sample starts with a smaller one.
	Halton
)

// Samplers has their names in a file.
var Samplers = []string{Latin: "latin", Halton: "halton"}

// A stream returns the next position on one axis.
type stream func() int64

// streams returns one for each axis, for a sample of n settings. Each depends on
// the names of keys alone. So a sample is the same whatever their order or the
// run's seed, and two runs can be compared cell by cell.
func (s *Space) streams(sampler Sampler, axes []int, n int) map[int]stream {
	axes = slices.SortedFunc(slices.Values(axes), func(a, b int) int { return cmp.Compare(s.seed(a), s.seed(b)) })
	streams := map[int]stream{}
	base := 1
	for _, axis := range axes {
		rand := &sim.Rand{}
		rand.Seed(sim.Deal{Seed: s.seed(axis)}.SetupSeed())
		if length := uint64(s.Axes[axis].Len); sampler == Halton {
			base = nextPrime(base)
			streams[axis] = haltonStream(length, base, rand)
		} else {
			streams[axis] = latinStream(length, n, rand)
		}
	}
	return streams
}

func (s *Space) seed(axis int) (seed uint64) {
	for _, key := range s.Axes[axis].Keys {
		name := fnv.New64a()
		name.Write([]byte(s.Keys[key].Name))
		seed ^= name.Sum64()
	}
	return seed
}

// latinStream starts a new hypercube after every n positions.
func latinStream(length uint64, n int, rand *sim.Rand) stream {
	strata := make([]int32, n)
	drawn := 0
	return func() int64 {
		if drawn%n == 0 {
			shuffle(strata, rand)
		}
		stratum := uint64(strata[drawn%n])
		drawn++
		// A uniform position in the stratum: ⌊(stratum·length + u)/n⌋, in 128 bits.
		hi, lo := bits.Mul64(stratum, length)
		u, _ := bits.Mul64(rand.Uint64(), length)
		lo, carry := bits.Add64(lo, u, 0)
		position, _ := bits.Div64(hi+carry, lo, uint64(n))
		return int64(position)
	}
}

// haltonStream writes each draw's number in a base, and reads its digits backwards
// as a fraction of the axis. Each place has its digits shuffled, or else axes with
// large bases would rise together.
func haltonStream(length uint64, base int, rand *sim.Rand) stream {
	var places [][]int32
	denominator := uint64(1)
	for denominator <= math.MaxUint64/uint64(base) {
		digits := make([]int32, base)
		shuffle(digits, rand)
		places = append(places, digits)
		denominator *= uint64(base)
	}
	drawn := 0
	return func() int64 {
		var numerator uint64
		rest := drawn
		drawn++
		for _, digits := range places {
			numerator = numerator*uint64(base) + uint64(digits[rest%base])
			rest /= base
		}
		hi, lo := bits.Mul64(numerator, length)
		position, _ := bits.Div64(hi, lo, denominator)
		return int64(position)
	}
}

func nextPrime(after int) int {
	n := after + 1
	for !big.NewInt(int64(n)).ProbablyPrime(0) { // exact for numbers this small
		n++
	}
	return n
}

// shuffle fills s with a random order of 0 to len(s)-1.
func shuffle(s []int32, rand *sim.Rand) {
	for i := range s {
		j := rand.IntN(i + 1)
		s[i] = s[j]
		s[j] = int32(i)
	}
}
