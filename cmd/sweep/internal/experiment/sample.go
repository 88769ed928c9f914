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
// The factors that [reader.keptWhole] names are not sampled, but crossed with
// each pick of the others.
//
// A factor's stream is seeded by its name. So the sample is the same whatever
// the order of keys or the run's seed, and two runs can be compared cell by cell.
func (r *reader) drawSample(lengths []int64, n int, keep func([]int64) (bool, error)) ([][]int64, error) {
	whole, crossed := r.keptWhole(lengths), 1.0
	for _, length := range whole {
		crossed *= float64(length)
	}
	if crossed > float64(n) {
		return nil, r.root.Get("sample").Errorf("each setting needs %.15g cells, one for each agent compared or each value of across; raise this, or sweep fewer of those", crossed)
	}
	size := n
	n /= int(crossed)
	streams, strata := make([]sim.Rand, len(lengths)), make([][]int32, len(lengths))
	for f, factor := range r.factors {
		var seed uint64
		for _, axis := range factor.axes {
			name := fnv.New64a()
			name.Write([]byte(r.e.Axes[axis].Name))
			seed ^= name.Sum64()
		}
		if streams[f].Seed(sim.Deal{Seed: seed}.SetupSeed()); lengths[f] > whole[f] {
			strata[f] = make([]int32, n)
		}
	}
	var kept [][]int64
	seen := map[string]bool{}
	at, cell := make([]int64, len(lengths)), make([]int64, len(lengths))
	for drawn := 0; len(seen) < n && drawn < MaxCombinations/int(crossed); drawn++ {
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
		key := pack(at)
		if seen[key] {
			continue
		}
		for offsets := range combinations(whole) {
			for f := range cell {
				cell[f] = at[f] + offsets[f]
			}
			ok, err := keep(cell)
			if err != nil {
				return nil, err
			}
			if ok {
				seen[key], kept = true, append(kept, slices.Clone(cell))
			}
		}
	}
	if len(seen) < n {
		r.e.Notes = append(r.e.Notes, fmt.Sprintf("sample asks for %d cells, but only %d turned up in %d draws", size, len(kept), MaxCombinations))
	}
	r.e.Sampled = true
	slices.SortFunc(kept, slices.Compare)
	return kept, nil
}

// keptWhole returns the length of each factor that the question needs all of at
// every setting, and 1 for the others: the agents in compare, and across in balance.
func (r *reader) keptWhole(lengths []int64) []int64 {
	whole := slices.Repeat([]int64{1}, len(lengths))
	for i, axis := range r.e.Axes {
		if r.purpose == ForCompare && axis.Agents != nil || r.purpose == ForBalance && slices.Contains(r.e.Balance.Across, i) {
			whole[axis.Factor] = lengths[axis.Factor]
		}
	}
	return whole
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
