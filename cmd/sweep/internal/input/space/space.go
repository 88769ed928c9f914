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
	"fmt"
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

	parts []part // of a space that was joined; nil otherwise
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
func (s *Space) Size() float64 {
	if s.Joined() {
		return s.joinedSize()
	}
	size := 1.0
	for _, axis := range s.Axes {
		size *= float64(axis.Len)
	}
	return size
}

func (s *Space) lengths() []int64 {
	lengths := make([]int64, len(s.Axes))
	for i, axis := range s.Axes {
		lengths[i] = axis.Len
	}
	return lengths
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

// points yields every point once, and reuses the slice.
func (s *Space) points() iter.Seq[Point] {
	if s.Joined() {
		return s.joinedPoints()
	}
	return Combinations(s.lengths())
}

// List returns the points that keep wants, or all if it is nil.
func (s *Space) List(keep Filter) ([]Point, error) {
	size := s.Size()
	if keep == nil && size > MaxCells {
		return nil, s.tooLarge(fmt.Sprintf("%.15g cells", size), MaxCells)
	}
	if size > MaxCombinations {
		return nil, s.tooLarge(fmt.Sprintf("%.15g cells before where", size), MaxCombinations)
	}
	wanted, err := s.sift(keep)
	if err != nil {
		return nil, err
	}
	var points []Point
	for p := range s.points() {
		if wanted[0] {
			points = append(points, slices.Clone(p))
		}
		wanted = wanted[1:]
	}
	return points, nil
}

// sift says of each point whether it is wanted. It keeps no point, so that a
// refusal costs little memory.
func (s *Space) sift(keep Filter) ([]bool, error) {
	if keep == nil {
		return slices.Repeat([]bool{true}, int(s.Size())), nil
	}
	wanted := make([]bool, 0, int(s.Size()))
	kept := 0
	for p := range s.points() {
		ok, err := keep(p)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, ok)
		if ok {
			kept++
		}
		if kept > MaxCells {
			return nil, s.tooLarge("too many cells after where", MaxCells)
		}
	}
	return wanted, nil
}

// tooLarge blames the longest axis.
func (s *Space) tooLarge(size string, limit int) error {
	longest := slices.MaxFunc(s.Axes, func(a, b Axis) int { return cmp.Compare(a.Len, b.Len) })
	return s.Keys[longest.Keys[0]].Node.Errorf("the grid has %s, and the limit is %d; "+
		"sweep fewer values, or add sample = 500 above [grid] to play an even spread of them", size, limit)
}

// Compact leaves out the positions that no point has. It returns the points as
// cells, in the new numbering, and for each axis the positions that were kept.
func (s *Space) Compact(points []Point) (cells []experiment.Position, kept [][]int64) {
	width := len(s.Axes)
	all := make([]int32, len(points)*width)
	for i := range points {
		cells = append(cells, all[i*width:(i+1)*width])
	}
	for axis := range s.Axes {
		renumbered := map[int64]int32{}
		for _, p := range points {
			renumbered[p[axis]] = 0
		}
		used := slices.Sorted(maps.Keys(renumbered))
		for i, position := range used {
			renumbered[position] = int32(i)
		}
		for i, p := range points {
			cells[i][axis] = renumbered[p[axis]]
		}
		kept = append(kept, used)
	}
	return cells, kept
}
