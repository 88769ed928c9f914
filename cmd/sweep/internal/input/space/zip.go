package space

import (
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
)

// New puts keys on axes. Order lists the keys as the file does, and zip is the
// file's `zip`, or nil.
func New(keys []Declared, order []int, zip *toml.Node) (*Space, error) {
	s := &Space{Keys: keys, parts: make([]part, 1)}
	firsts, err := s.readZip(zip)
	if err != nil {
		return nil, err
	}
	axisOf := map[int]int{} // by a group's first key
	for _, key := range order {
		first, zipped := firsts[key]
		if !zipped {
			first = key
		}
		if _, started := axisOf[first]; !started {
			axisOf[first] = len(s.Axes)
			s.Axes = append(s.Axes, Axis{Len: keys[key].Values.Len})
		}
		axis := axisOf[first]
		keys[key].Axis = axis
		s.Axes[axis].Keys = append(s.Axes[axis].Keys, key)
	}
	for _, axis := range s.Axes {
		if err := s.checkRepeats(axis); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// readZip returns, for each key that is zipped, the first key of its group.
func (s *Space) readZip(zip *toml.Node) (map[int]int, error) {
	firsts := map[int]int{}
	lists := zip.Each()
	if len(lists) > 0 && lists[0].Kind == toml.Scalar {
		lists = []*toml.Node{zip}
	}
	for _, list := range lists {
		group, err := toml.ListOf(s.Find)(list)
		if err != nil {
			return nil, err
		}
		if len(group) < 2 {
			return nil, zip.Errorf(`each group needs two or more keys or sides, as in [["ammo", "shields"]]`)
		}
		for _, i := range group {
			first, key := &s.Keys[group[0]], &s.Keys[i]
			if _, twice := firsts[i]; twice {
				return nil, zip.Errorf("%s is zipped twice; put all that advance together in one group", key.Name)
			}
			if key.Values.Len != first.Values.Len {
				return nil, zip.Errorf("keys that advance together need equally many values, but %s has %d and %s has %d",
					first.Name, first.Values.Len, key.Name, key.Values.Len)
			}
			firsts[i] = group[0]
		}
	}
	return firsts, nil
}

func (s *Space) checkRepeats(axis Axis) error {
	var values []Values
	for _, i := range axis.Keys {
		key := &s.Keys[i]
		if key.Node == nil || key.Node.Kind == toml.Table {
			return nil // neither a default nor a range repeats itself
		}
		values = append(values, key.Values)
	}
	return CheckDistinct(s.Keys[axis.Keys[0]].Node, values...)
}

// CheckDistinct reports a position at which all of the keys repeat another.
func CheckDistinct(node *toml.Node, keys ...Values) error {
	seen := make(map[string]bool, keys[0].Len)
	for position := range keys[0].Len {
		var texts []string
		for _, values := range keys {
			texts = append(texts, values.At(position).String())
		}
		joined := strings.Join(texts, "\x00")
		if seen[joined] {
			return node.Errorf("%.80s is listed twice; remove one", strings.Join(texts, " with "))
		}
		seen[joined] = true
	}
	return nil
}
