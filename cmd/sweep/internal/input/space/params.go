package space

import "slices"

// AddParam gives an axis to a parameter of the variant that has a position among a side's
// values. It returns that axis, which comes after all others.
func (s *Space) AddParam(name string, values Values, sideKey int, position int64) int {
	axis := len(s.Axes)
	owner := &Owner{Axis: s.Keys[sideKey].Axis, Position: position}
	s.Params = append(s.Params, Declared{Name: name, Values: values, Axis: axis, Owner: owner})
	s.Axes = append(s.Axes, Axis{Len: values.Len})
	return axis
}

// AllKeys returns the Keys, and then the Params.
func (s *Space) AllKeys() []Declared { return slices.Concat(s.Keys, s.Params) }

// KeysOn returns those of [Space.AllKeys] that lie on an axis.
func (s *Space) KeysOn(axis int) []Declared {
	return slices.DeleteFunc(s.AllKeys(), func(k Declared) bool { return k.Axis != axis })
}

// Counts reports whether a key has an effect at a point. A variant's parameter has none
// unless the variant plays.
func (k *Declared) Counts(p Point) bool {
	return k.Owner == nil || p[k.Owner.Axis] == k.Owner.Position
}

// FoldParams takes away the axes of the Params, and gives their sides a value for each
// combination instead. Agents has those values, by the index of a side's key. No other axis
// moves, so a side's parameters then vary as fast as the side does.
func (s *Space) FoldParams(agents map[int]Values) error {
	s.Axes = s.Axes[:len(s.Axes)-len(s.Params)]
	s.Params = nil
	for i := range s.Keys {
		key := &s.Keys[i]
		values, given := agents[i]
		if !given || values.Len == key.Values.Len {
			continue
		}
		if err := CheckDistinct(key.Node, values); err != nil {
			return err
		}
		key.Values = values
		s.Axes[key.Axis].Len = values.Len
		for i, grid := range s.parts {
			s.parts[i] = slices.DeleteFunc(grid, func(some subset) bool { return some.axis == key.Axis })
		}
	}
	return nil
}
