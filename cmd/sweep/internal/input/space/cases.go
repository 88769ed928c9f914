package space

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
)

// Cases are the combinations of values on some axes. With no axes there is one.
type Cases struct {
	Axes []int
	All  []Case
}

// A Case is one of those combinations.
type Case struct {
	Label string // as in "shields=2"
	Point Point  // at position 0 on every other axis
}

// ReadCases returns the cases of the keys that a list names, of which there may be up to a
// limit. A side brings its variants' parameters with it.
func (s *Space) ReadCases(list *toml.Node, limit int) (Cases, error) {
	var c Cases
	keys := s.AllKeys()
	for _, item := range list.Each() {
		i, err := item.Choice("grid key, side or VARIANT.PARAMETER", Names(keys))
		if err != nil {
			return Cases{}, err
		}
		c.Axes = append(c.Axes, keys[i].Axis)
		for _, param := range s.Params {
			if param.Owner.Axis == keys[i].Axis {
				c.Axes = append(c.Axes, param.Axis)
			}
		}
	}
	slices.Sort(c.Axes)
	c.Axes = slices.Compact(c.Axes)
	if count := s.Crossings(c.Axes); count > float64(limit) {
		return Cases{}, list.Errorf("this makes %.15g combinations of values, and the limit is %d; "+
			"name fewer keys, or give them fewer values", count, limit)
	}
	lengths := slices.Repeat([]int64{1}, len(s.Axes))
	for _, axis := range c.Axes {
		lengths[axis] = s.Axes[axis].Len
	}
	for p := range Combinations(lengths) {
		repeats := slices.ContainsFunc(s.Params, func(k Declared) bool { return c.isIdle(&k, p) && p[k.Axis] != 0 })
		if !repeats {
			c.All = append(c.All, Case{Label: c.label(keys, p), Point: slices.Clone(p)})
		}
	}
	return c, nil
}

// isIdle reports whether a key is a parameter of a variant that a case rules out.
func (c Cases) isIdle(k *Declared, p Point) bool {
	return !k.Counts(p) && slices.Contains(c.Axes, k.Owner.Axis)
}

func (c Cases) label(keys []Declared, p Point) string {
	var parts []string
	for _, k := range keys {
		if slices.Contains(c.Axes, k.Axis) && !c.isIdle(&k, p) {
			parts = append(parts, k.Name+"="+k.Values.At(p[k.Axis]).String())
		}
	}
	return strings.Join(parts, ", ")
}

// Labels returns that of each case.
func (c Cases) Labels() (labels []string) {
	for _, one := range c.All {
		labels = append(labels, one.Label)
	}
	return labels
}
