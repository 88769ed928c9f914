// Package space is every combination of values that a file declares. It is lazy, so it may
// be of any size.
//
// A key is a name that has a value: a parameter of the game, a side, or a parameter that a
// variant sweeps. An axis is the keys that advance together: one, unless they are zipped. A
// point is a position on every axis.
//
// A study that plays cells calls [Space.FoldParams], and then [Space.List] or [Space.Sample].
// One that searches takes points as they are, with [Space.Rank] and [Space.ReadCases].
package space

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// The limits of a space that is listed.
const (
	MaxCells        = 200_000
	MaxCombinations = 1_000_000 // before where, unless there is a sample
)

// A Space is every combination that a file declares. It may be of any size.
type Space struct {
	Keys   []Declared // the grid's, and then the sides
	Params []Declared // those that variants sweep
	Axes   []Axis     // in the file's order, and then one for each of Params; the last varies fastest

	parts []part // one for each grid
}

// A Declared is a key as the file gives it.
type Declared struct {
	Name   string
	Values Values
	Axis   int        // set by [New]
	Node   *toml.Node // nil for a side that is left at its default
	Owner  *Owner     // nil unless it is one of the Params
}

// An Owner is the variant that a parameter belongs to, as a position on a side's axis.
type Owner struct {
	Axis     int
	Position int64
}

// Names returns those of some keys.
func Names(keys []Declared) (names []string) {
	for _, k := range keys {
		names = append(names, k.Name)
	}
	return names
}

// An Axis is keys that advance together.
type Axis struct {
	Keys []int // indexes into Space.Keys
	Len  int64
}

// A Point is a position on each axis.
type Point []int64

// A Filter reports whether a point is wanted.
type Filter func(Point) (bool, error)

// Value returns a key's value at a point.
func (s *Space) Value(key int, p Point) sim.Value {
	k := &s.Keys[key]
	return k.Values.At(p[k.Axis])
}

// Find returns the index of the key that a node names.
func (s *Space) Find(n *toml.Node) (int, error) {
	return n.Choice("grid key or side", Names(s.Keys))
}

// Size returns the number of points, which may be too large for an integer. It
// counts a point twice if two joined grids have it.
func (s *Space) Size() (total float64) {
	for _, grid := range s.parts {
		size := 1.0
		for _, length := range s.lengthsIn(grid) {
			size *= float64(length)
		}
		total += size
	}
	return total
}

// Combinations yields every point of axes with these lengths, the last varying
// fastest. It reuses the slice.
func Combinations(lengths []int64) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		at := make(Point, len(lengths))
		for yield(at) {
			i := len(at) - 1
			for i >= 0 && at[i]+1 == lengths[i] {
				at[i] = 0
				i--
			}
			if i < 0 {
				return
			}
			at[i]++
		}
	}
}

// points yields every point once, and reuses the slice. It takes the grids in turn, and leaves
// out what an earlier one has.
func (s *Space) points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		point := make(Point, len(s.Axes))
		for i, grid := range s.parts {
			for own := range Combinations(s.lengthsIn(grid)) {
				copy(point, own)
				for _, some := range grid {
					point[some.axis] = some.positions[own[some.axis]]
				}
				if !inAny(s.parts[:i], point) && !yield(point) {
					return
				}
			}
		}
	}
}

// List returns the points that keep wants. It counts them before it copies any, so that a
// refusal costs little memory.
func (s *Space) List(keep Filter) (points []Point, err error) {
	if s.Size() > MaxCombinations {
		return nil, s.tooLarge(s.Size())
	}
	var wanted []bool
	count := 0
	for p := range s.points() {
		ok, err := keep(p)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, ok)
		if ok {
			count++
		}
	}
	if count > MaxCells {
		return nil, s.tooLarge(float64(count))
	}
	for p := range s.points() {
		if wanted[0] {
			points = append(points, slices.Clone(p))
		}
		wanted = wanted[1:]
	}
	return points, nil
}

// tooLarge blames the longest axis.
func (s *Space) tooLarge(cells float64) error {
	longest := slices.MaxFunc(s.Axes, func(a, b Axis) int { return cmp.Compare(a.Len, b.Len) })
	return s.Keys[longest.Keys[0]].Node.Errorf("the grid has %.15g cells, and the limit is %d after where (%d before it); "+
		"sweep fewer values, or add sample = 500 above [grid] to play an even spread of them", cells, MaxCells, MaxCombinations)
}

// Compact leaves out the positions that no point has. It returns the points as
// cells, in the new numbering, and for each axis the positions that were kept.
func (s *Space) Compact(points []Point) (cells []experiment.Cell, kept [][]int64) {
	width := len(s.Axes)
	cells = make([]experiment.Cell, len(points))
	all := make([]int32, len(points)*width)
	for i := range cells {
		cells[i] = experiment.Cell{Number: i + 1, At: all[i*width : (i+1)*width]}
	}
	for axis := range s.Axes {
		has := map[int64]bool{}
		for _, p := range points {
			has[p[axis]] = true
		}
		kept = append(kept, slices.Sorted(maps.Keys(has)))
		for i, p := range points {
			position, _ := slices.BinarySearch(kept[axis], p[axis])
			cells[i].At[axis] = int32(position)
		}
	}
	return cells, kept
}
