package sim

import "math/bits"

// Rand is a fast random stream that gives the same numbers on every machine.
// It is a math/rand/v2 Source, should a game need more than it offers.
//
// The generator is Wang Yi's wyrand: a counter, scrambled by a wide multiply.
type Rand struct{ state uint64 }

// Seed restarts the stream.
func (r *Rand) Seed(seed uint64) { r.state = seed }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0x2d358dccaa6c78a5
	hi, lo := bits.Mul64(r.state, r.state^0x8bb84b93962eacc9)
	return hi ^ lo
}

// IntN returns a number from 0 to n-1, for n of 1 or more. It uses one draw,
// and each result's probability is within 2⁻⁶⁴ of 1/n.
func (r *Rand) IntN(n int) int {
	hi, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(hi)
}

// A Deal names the randomness of one game: the run's seed and the game's
// number, from 1. It is the same in every cell.
type Deal struct {
	Seed uint64
	Game int64
}

// SetupSeed returns the seed of the stream for the set-up and for chance.
func (d Deal) SetupSeed() uint64 { return stream(d.root(), 0) }

// SideSeed returns the seed of one side's own stream.
func (d Deal) SideSeed(side int) uint64 { return stream(d.root(), side+1) }

func (d Deal) root() uint64 { return mix(mix(d.Seed+golden) + uint64(d.Game)*golden) }

func stream(root uint64, n int) uint64 { return mix(root + uint64(n+1)*golden) }

const golden = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio

// mix is the SplitMix64 finaliser: a bijection in which every bit of the input
// affects every bit of the output.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
