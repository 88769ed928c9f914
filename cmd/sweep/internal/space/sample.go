package space

import (
	"encoding/binary"
	"hash/fnv"
	"math/bits"
	"slices"

	"sweep/sim"
)

// Sample picks up to n distinct settings by Latin hypercube: each axis is cut into
// n equal strata, and each stratum is used once. Repeats, and settings that keep
// refuses, are made up from further hypercubes. It reports whether it found all n.
//
// The axes in whole are not sampled, but crossed with each setting of the others.
func (s *Space) Sample(n int, whole []int, keep Filter) (points []Point, full bool, err error) {
	crossed := slices.Repeat([]int64{1}, len(s.Axes))
	samplers := make([]*sampler, len(s.Axes))
	for i, axis := range s.Axes {
		if slices.Contains(whole, i) {
			crossed[i] = axis.Len
		} else if axis.Len > 1 {
			samplers[i] = s.newSampler(axis, n)
		}
	}
	draws := MaxCombinations / int(s.Crossings(whole))
	seen := map[string]bool{}
	setting := make(Point, len(s.Axes))
	point := make(Point, len(s.Axes))
	for drawn := 0; len(seen) < n && drawn < draws; drawn++ {
		for axis, sampler := range samplers {
			if sampler != nil {
				setting[axis] = sampler.draw(drawn % n)
			}
		}
		name := pack(setting)
		if seen[name] {
			continue
		}
		for offsets := range Combinations(crossed) {
			for axis := range point {
				point[axis] = setting[axis] + offsets[axis]
			}
			wanted := true
			if keep != nil {
				if wanted, err = keep(point); err != nil {
					return nil, false, err
				}
			}
			if wanted {
				seen[name] = true
				points = append(points, slices.Clone(point))
			}
		}
	}
	slices.SortFunc(points, slices.Compare)
	return points, len(seen) == n, nil
}

// Crossings returns the number of combinations of some axes.
func (s *Space) Crossings(axes []int) float64 {
	n := 1.0
	for i, axis := range s.Axes {
		if slices.Contains(axes, i) {
			n *= float64(axis.Len)
		}
	}
	return n
}

// A sampler draws positions on one axis, a stratum at a time.
type sampler struct {
	length uint64
	strata []int32
	rand   sim.Rand
}

// newSampler seeds an axis by the names of its keys. So the sample is the same
// whatever their order or the run's seed, and two runs can be compared cell by cell.
func (s *Space) newSampler(axis Axis, strata int) *sampler {
	var seed uint64
	for _, key := range axis.Keys {
		name := fnv.New64a()
		name.Write([]byte(s.Keys[key].Name))
		seed ^= name.Sum64()
	}
	sampler := &sampler{length: uint64(axis.Len), strata: make([]int32, strata)}
	sampler.rand.Seed(sim.Deal{Seed: seed}.SetupSeed())
	return sampler
}

// draw returns the i-th position of a hypercube. The first starts a new one.
func (s *sampler) draw(i int) int64 {
	if i == 0 {
		shuffle(s.strata, &s.rand)
	}
	// A uniform position in the stratum: ⌊(stratum·length + u)/n⌋, in 128 bits.
	hi, lo := bits.Mul64(uint64(s.strata[i]), s.length)
	u, _ := bits.Mul64(s.rand.Uint64(), s.length)
	lo, carry := bits.Add64(lo, u, 0)
	position, _ := bits.Div64(hi+carry, lo, uint64(len(s.strata)))
	return int64(position)
}

// shuffle fills s with a random order of 0 to len(s)-1.
func shuffle(s []int32, rand *sim.Rand) {
	for i := range s {
		j := rand.IntN(i + 1)
		s[i] = s[j]
		s[j] = int32(i)
	}
}

func pack(at Point) string {
	var b []byte
	for _, position := range at {
		b = binary.AppendVarint(b, position)
	}
	return string(b)
}
