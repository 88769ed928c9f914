package experiment

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math/bits"
	"slices"

	"sweep/sim"
)

// drawSample picks n distinct cells by Latin hypercube: each factor is cut into
// n equal strata, and each stratum is used once. Repeats, and cells that keep
// refuses, are made up from further hypercubes.
//
// A factor's stream is seeded by its name. So the sample is the same whatever
// the order of keys or the run's seed, and two runs can be compared cell by cell.
func (r *reader) drawSample(lengths []int64, n int, keep func([]int64) (bool, error)) ([][]int64, error) {
	streams, strata := make([]sim.Rand, len(lengths)), make([][]int32, len(lengths))
	for f, factor := range r.factors {
		var seed uint64
		for _, axis := range factor.axes {
			name := fnv.New64a()
			name.Write([]byte(r.e.Axes[axis].Name))
			seed ^= name.Sum64()
		}
		if streams[f].Seed(sim.Deal{Seed: seed}.SetupSeed()); lengths[f] > 1 {
			strata[f] = make([]int32, n)
		}
	}
	var kept [][]int64
	seen := map[string]bool{}
	at := make([]int64, len(lengths))
	for drawn := 0; len(kept) < n && drawn < MaxCombinations; drawn++ {
		for f := range at {
			if strata[f] == nil {
				continue
			}
			if drawn%n == 0 {
				shuffle(strata[f], &streams[f])
			}
			// A uniform point in the stratum: ⌊(stratum·length + u)/n⌋, in 128 bits.
			hi, lo := bits.Mul64(uint64(strata[f][drawn%n]), uint64(lengths[f]))
			u, _ := bits.Mul64(streams[f].Uint64(), uint64(lengths[f]))
			lo, carry := bits.Add64(lo, u, 0)
			level, _ := bits.Div64(hi+carry, lo, uint64(n))
			at[f] = int64(level)
		}
		ok, err := keep(at)
		if err != nil {
			return nil, err
		}
		if !ok {
			continue
		}
		if key := pack(at); !seen[key] {
			seen[key], kept = true, append(kept, slices.Clone(at))
		}
	}
	if len(kept) < n {
		r.e.Notes = append(r.e.Notes, fmt.Sprintf("sample asks for %d cells, but only %d turned up in %d draws", n, len(kept), MaxCombinations))
	}
	r.e.Sampled = true
	slices.SortFunc(kept, slices.Compare)
	return kept, nil
}

// shuffle fills s with a random order of 0 to len(s)-1.
func shuffle(s []int32, rand *sim.Rand) {
	for i := range s {
		j := rand.IntN(i + 1)
		s[i] = s[j]
		s[j] = int32(i)
	}
}

func pack(at []int64) string {
	var b []byte
	for _, level := range at {
		b = binary.AppendVarint(b, level)
	}
	return string(b)
}
