package space

import (
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/sim"
)

// A part is one of the grids that were joined.
type part struct {
	positions [][]int64        // by axis, in the grid's own order
	has       []map[int64]bool // the same, to look up
}

// takeWhole gives the grid every position on an axis.
func (grid part) takeWhole(axis int, length int64) {
	grid.positions[axis] = nil
	for position := range length {
		grid.positions[axis] = append(grid.positions[axis], position)
		grid.has[axis][position] = true
	}
}

// Join returns the points that lie in any of some spaces, which have the same keys
// on the same axes. Each axis of the result has the positions of all of them, so
// not all of its combinations are points: see [Space.Contains].
func Join(spaces []*Space) (*Space, error) {
	first := spaces[0]
	if len(spaces) == 1 {
		return first, nil
	}
	joined := &Space{Keys: slices.Clone(first.Keys), Axes: slices.Clone(first.Axes), parts: make([]part, len(spaces))}
	for axis := range first.Axes {
		if err := joined.joinAxis(axis, spaces); err != nil {
			return nil, err
		}
	}
	return joined, nil
}

func (s *Space) joinAxis(axis int, spaces []*Space) error {
	keys := s.Axes[axis].Keys
	values := make([][]sim.Value, len(keys))
	known := map[string]int64{} // positions, by their values
	for i, grid := range spaces {
		if grid.Axes[axis].Len > MaxCells {
			return grid.Keys[keys[0]].Node.Errorf("this has too many values for a grid that is joined; the limit is %d", MaxCells)
		}
		var positions []int64
		has := map[int64]bool{}
		for own := range grid.Axes[axis].Len {
			name := ""
			for _, key := range keys {
				name += toml.Spell(grid.Keys[key].Values.At(own)) + "\x00"
			}
			if _, seen := known[name]; !seen {
				known[name] = int64(len(known))
				for k, key := range keys {
					values[k] = append(values[k], grid.Keys[key].Values.At(own))
				}
			}
			positions = append(positions, known[name])
			has[known[name]] = true
		}
		s.parts[i].positions = append(s.parts[i].positions, positions)
		s.parts[i].has = append(s.parts[i].has, has)
	}
	s.Axes[axis].Len = int64(len(known))
	for k, key := range keys {
		s.Keys[key].Values = Listed(values[k])
	}
	return nil
}

// Joined reports whether the space is several grids.
func (s *Space) Joined() bool { return s.parts != nil }

// Contains reports whether a combination of positions is a point of the space.
func (s *Space) Contains(p Point) bool { return !s.Joined() || inAny(s.parts, p) }

func inAny(parts []part, p Point) bool {
	return slices.ContainsFunc(parts, func(grid part) bool {
		for axis, has := range grid.has {
			if !has[p[axis]] {
				return false
			}
		}
		return true
	})
}

// lengthsIn gives a grid the whole of any axis that was added after the join.
func (s *Space) lengthsIn(grid part) []int64 {
	lengths := s.lengths()
	for axis, positions := range grid.positions {
		lengths[axis] = int64(len(positions))
	}
	return lengths
}

func (s *Space) joinedSize() (total float64) {
	for _, grid := range s.parts {
		size := 1.0
		for _, length := range s.lengthsIn(grid) {
			size *= float64(length)
		}
		total += size
	}
	return total
}

// joinedPoints takes the grids in turn, and leaves out what an earlier one has.
func (s *Space) joinedPoints() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		point := make(Point, len(s.Axes))
		for i, grid := range s.parts {
			for own := range Combinations(s.lengthsIn(grid)) {
				copy(point, own)
				for axis, positions := range grid.positions {
					point[axis] = positions[own[axis]]
				}
				if !inAny(s.parts[:i], point) && !yield(point) {
					return
				}
			}
		}
	}
}
