package tune

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A key is a grid key, a side, or a parameter that a variant sweeps.
type key struct {
	name   string
	axis   int
	values space.Values
	open   *parse.OpenParam // nil unless it is a variant's
}

// mostListed is more values than a list can have. A key with more is a range, and
// so is made of numbers that rise.
const mostListed = 300_000

func (k key) number(position int64) float64 {
	x, _ := k.values.At(position).Number()
	return x
}

func (k key) numeric() bool {
	if k.values.Len > mostListed {
		return true
	}
	for position := range k.values.Len {
		if _, ok := k.values.At(position).Number(); !ok {
			return false
		}
	}
	return true
}

// find returns the position of a value, or -1.
func (k key) find(value sim.Value) int64 {
	if k.values.Len <= mostListed {
		var texts []string
		for position := range k.values.Len {
			texts = append(texts, k.values.At(position).String())
		}
		return int64(words.Find(texts, value.String()))
	}
	x, _ := value.Number()
	position := int64(sort.Search(int(k.values.Len), func(i int) bool { return k.number(int64(i)) >= x }))
	if position == k.values.Len || k.values.At(position) != value {
		return -1
	}
	return position
}

// An axis is one of the space's, as the search sees it. The search counts places
// in order of size, however the file lists the values.
type axis struct {
	index  int
	length int64
	keys   []key
	words  bool
	order  []int64 // the position at each place, or nil if they are the same
}

func newAxis(index int, keys []key) axis {
	first := keys[0]
	a := axis{index: index, length: first.values.Len, keys: keys, words: !first.numeric()}
	if a.words || a.length > mostListed {
		return a
	}
	for position := range a.length {
		a.order = append(a.order, position)
	}
	slices.SortStableFunc(a.order, func(p, q int64) int { return cmp.Compare(first.number(p), first.number(q)) })
	return a
}

func (a axis) position(place int) int64 {
	if a.order == nil {
		return int64(place)
	}
	return a.order[place]
}

func (a axis) placeOf(position int64) int {
	if a.order == nil {
		return int(position)
	}
	return slices.Index(a.order, position)
}

const zipJoiner = " / "

func (a axis) name() string {
	var names []string
	for _, k := range a.keys {
		names = append(names, k.name)
	}
	return strings.Join(names, zipJoiner)
}

// A level is an axis's value at one place.
type level struct {
	Text   string  `json:"text"`
	Number float64 `json:"number,omitempty"` // of its first key, unless that has words
}

func (a axis) level(place int) level {
	var texts []string
	for _, k := range a.keys {
		texts = append(texts, k.values.At(a.position(place)).String())
	}
	return level{Text: strings.Join(texts, zipJoiner), Number: a.keys[0].number(a.position(place))}
}
