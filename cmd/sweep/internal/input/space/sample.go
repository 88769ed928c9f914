package space

import (
	"encoding/binary"
	"slices"
)

// Sample picks up to n distinct settings. Repeats, and settings that keep refuses,
// are made up by drawing on. It reports whether it found all n.
//
// The axes in whole are not sampled, but crossed with each setting of the others.
func (s *Space) Sample(sampler Sampler, n int, whole []int, keep Filter) (points []Point, full bool, err error) {
	crossed := slices.Repeat([]int64{1}, len(s.Axes))
	var sampled []int
	for i, axis := range s.Axes {
		if slices.Contains(whole, i) {
			crossed[i] = axis.Len
		} else if axis.Len > 1 {
			sampled = append(sampled, i)
		}
	}
	streams := s.streams(sampler, sampled, n)
	draws := MaxCombinations / int(s.Crossings(whole))
	seen := map[string]bool{}
	setting := make(Point, len(s.Axes))
	for drawn := 0; len(seen) < n && drawn < draws; drawn++ {
		for _, axis := range sampled {
			setting[axis] = streams[axis]()
		}
		name := pack(setting)
		if seen[name] {
			continue
		}
		wanted, err := cross(setting, crossed, keep)
		if err != nil {
			return nil, false, err
		}
		if wanted != nil {
			seen[name] = true
			points = append(points, wanted...)
		}
	}
	if sampler == Latin { // Halton's cells keep their numbers in a larger sample
		slices.SortFunc(points, slices.Compare)
	}
	return points, len(seen) == n, nil
}

// cross returns the points that keep wants among those that lie a setting's
// offsets away from it.
func cross(setting Point, offsets []int64, keep Filter) (points []Point, err error) {
	for offset := range Combinations(offsets) {
		point := slices.Clone(setting)
		for axis := range point {
			point[axis] += offset[axis]
		}
		wanted, err := keep(point)
		if err != nil {
			return nil, err
		}
		if wanted {
			points = append(points, point)
		}
	}
	return points, nil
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

func pack(at Point) string {
	var b []byte
	for _, position := range at {
		b = binary.AppendVarint(b, position)
	}
	return string(b)
}
