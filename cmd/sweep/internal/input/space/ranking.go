package space

import (
	"cmp"
	"slices"
	"sort"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A Ranking puts an axis in order of size, however the file lists its values. A place in it
// counts from 0. Zipped keys go by the first of them.
type Ranking struct {
	Axis int
	Keys []Declared
	// Words says that the values are not all numbers, and so keep the file's order.
	Words bool

	positions []int64 // at each place, or nil if they are the same
}

// MostListed is more values than a list can have. A key with more is a range, and so is
// made of numbers that rise.
const MostListed = 300_000

// Rank returns the ranking of an axis.
func (s *Space) Rank(axis int) Ranking {
	r := Ranking{Axis: axis, Keys: s.KeysOn(axis)}
	values := r.Keys[0].Values
	if values.Len > MostListed {
		return r
	}
	for position := range values.Len {
		if _, isNumber := values.At(position).Number(); !isNumber {
			return Ranking{Axis: axis, Keys: r.Keys, Words: true}
		}
		r.positions = append(r.positions, position)
	}
	slices.SortStableFunc(r.positions, func(p, q int64) int { return cmp.Compare(values.number(p), values.number(q)) })
	return r
}

// Position returns the position on the axis that has a place.
func (r Ranking) Position(place int) int64 {
	if r.positions == nil {
		return int64(place)
	}
	return r.positions[place]
}

// Place undoes [Ranking.Position].
func (r Ranking) Place(position int64) int {
	if r.positions == nil {
		return int(position)
	}
	return slices.Index(r.positions, position)
}

func (v Values) number(position int64) float64 {
	x, _ := v.At(position).Number()
	return x
}

// Find returns the position of a value, or -1.
func (v Values) Find(value sim.Value) int64 {
	if v.Len <= MostListed {
		var texts []string
		for position := range v.Len {
			texts = append(texts, v.At(position).String())
		}
		return int64(words.Find(texts, value.String()))
	}
	x, _ := value.Number()
	position := int64(sort.Search(int(v.Len), func(i int) bool { return v.number(int64(i)) >= x }))
	if position == v.Len || v.At(position) != value {
		return -1
	}
	return position
}
