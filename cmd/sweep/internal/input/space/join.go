package space

import (
	"slices"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/sim"
)

// A part is one of the file's grids. It has every position on an axis that it does not list.
type part []subset

// A subset is some of the positions on an axis.
type subset struct {
	axis      int
	positions []int64        // in the grid's own order
	has       map[int64]bool // the same, to look up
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
		some := subset{axis: axis, has: map[int64]bool{}}
		for own := range grid.Axes[axis].Len {
			name := ""
			for _, key := range keys {
				name += toml.Format(grid.Keys[key].Values.At(own)) + "\x00"
			}
			if _, seen := known[name]; !seen {
				known[name] = int64(len(known))
				for k, key := range keys {
					values[k] = append(values[k], grid.Keys[key].Values.At(own))
				}
			}
			some.positions = append(some.positions, known[name])
			some.has[known[name]] = true
		}
		s.parts[i] = append(s.parts[i], some)
	}
	s.Axes[axis].Len = int64(len(known))
	for k, key := range keys {
		s.Keys[key].Values = Listed(values[k])
	}
	return nil
}

// Joined reports whether the space is several grids.
func (s *Space) Joined() bool { return len(s.parts) > 1 }

// Contains reports whether a combination of positions is a point of the space.
func (s *Space) Contains(p Point) bool { return inAny(s.parts, p) }

func inAny(parts []part, p Point) bool {
	lacks := func(some subset) bool { return !some.has[p[some.axis]] }
	return slices.ContainsFunc(parts, func(grid part) bool { return !slices.ContainsFunc(grid, lacks) })
}

// lengthsIn returns how many positions a grid has on each axis.
func (s *Space) lengthsIn(grid part) (lengths []int64) {
	for _, axis := range s.Axes {
		lengths = append(lengths, axis.Len)
	}
	for _, some := range grid {
		lengths[some.axis] = int64(len(some.positions))
	}
	return lengths
}
