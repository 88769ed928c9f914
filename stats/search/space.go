package search

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"sweep/stats/gp"
)

// A Key is one thing to choose. The search knows its values only by their
// places in a list, so a list such as 1, 2, 4, 8 is evenly spaced to it.
type Key struct {
	Values int  `json:"values"`          // how many, at least 1
	Words  bool `json:"words,omitempty"` // whether the list's order means nothing
}

// A Setting has, for each key, the place of its value.
type Setting []int

// ID returns text that only equal settings share.
func (s Setting) ID() string {
	var id []byte
	for _, place := range s {
		id = binary.AppendVarint(id, int64(place))
	}
	return string(id)
}

// A Space is all of the settings. It is sampled, and never listed.
type Space struct {
	Keys   []Key
	Totals []Total // no key is in two
	// Allow reports whether a setting may be played. It may first rewrite keys
	// that have no effect there, so that equal games have equal settings.
	// If it is nil, all may be.
	Allow func(Setting) bool
}

func (s Space) allows(setting Setting) bool {
	return s.AddsUp(setting) && (s.Allow == nil || s.Allow(setting))
}

// Size counts the settings that keep the totals, allowed or not.
func (s Space) Size() float64 {
	size := 1.0
	for k, key := range s.Keys {
		if !s.InTotal(k) {
			size *= float64(key.Values)
		}
	}
	for _, total := range s.Totals {
		size *= total.ways(s.Keys)
	}
	return size
}

func (k Key) coordinate(place int) float64 {
	return float64(place) / float64(max(1, k.Values-1))
}

func (s Space) point(setting Setting) gp.Point {
	point := make(gp.Point, len(setting))
	for k, place := range setting {
		point[k] = s.Keys[k].coordinate(place)
	}
	return point
}

func (s Space) points(settings []Setting) []gp.Point {
	points := make([]gp.Point, len(settings))
	for i, setting := range settings {
		points[i] = s.point(setting)
	}
	return points
}

// change measures a move along a key, as a share of its range.
func (k Key) change(from, to int) float64 {
	if k.Words && from != to {
		return 1
	}
	return math.Abs(k.coordinate(to) - k.coordinate(from))
}

// apart reports whether a user would call two settings different: they differ
// in a word, or by a tenth of a key's range.
func (s Space) apart(a, b Setting) bool {
	const tenth = 0.1 - 1e-9 // 0.6 − 0.5 rounds to less than 0.1
	for k, key := range s.Keys {
		if key.change(a[k], b[k]) >= tenth {
			return true
		}
	}
	return false
}

// A gathering collects distinct settings that a space allows.
type gathering struct {
	space    Space
	seen     map[string]bool
	settings []Setting
}

func (s Space) gather() *gathering {
	return &gathering{space: s, seen: map[string]bool{}}
}

// skip keeps settings from being added.
func (g *gathering) skip(settings ...Setting) {
	for _, setting := range settings {
		g.seen[setting.ID()] = true
	}
}

func (g *gathering) add(settings ...Setting) {
	for _, setting := range settings {
		setting = slices.Clone(setting)
		if g.space.allows(setting) && !g.seen[setting.ID()] {
			g.seen[setting.ID()] = true
			g.settings = append(g.settings, setting)
		}
	}
}

// fill adds what propose returns, until it has added count settings or has made
// the given number of tries for each.
func (g *gathering) fill(count, tries int, propose func() Setting) {
	want := len(g.settings) + count
	for range count * tries {
		if len(g.settings) == want {
			return
		}
		g.add(propose())
	}
}

// Anywhere returns a setting at random, which the space may not allow.
func (s Space) Anywhere(random *rand.Rand) Setting {
	setting := make(Setting, len(s.Keys))
	for k, key := range s.Keys {
		setting[k] = random.IntN(key.Values)
	}
	return s.fit(setting, random)
}

// nudge returns a setting near another, which the space may not allow. Steps
// come in all sizes, from a hundredth of a key's range to half of it.
func (s Space) nudge(from Setting, random *rand.Rand) Setting {
	setting := slices.Clone(from)
	if len(setting) == 0 {
		return setting
	}
	size := 0.5 * math.Pow(0.02, random.Float64())
	moves := 1 + random.IntN(len(setting))
	for i, k := range random.Perm(len(setting))[:moves] {
		key := s.Keys[k]
		if key.Words {
			if i == 0 || random.Float64() < size {
				setting[k] = random.IntN(key.Values)
			}
			continue
		}
		step := random.NormFloat64() * max(size*float64(key.Values-1), 0.7)
		setting[k] = min(max(setting[k]+int(math.Round(step)), 0), key.Values-1)
	}
	return s.fit(setting, random)
}

// Spread returns up to count places, evenly over a key's list and with both ends.
func (k Key) Spread(count int) []int {
	count = min(count, k.Values)
	places := make([]int, count)
	for i := range places {
		places[i] = int(math.Round(float64(i) * float64(k.Values-1) / float64(max(1, count-1))))
	}
	return places
}

// With returns a copy of the setting in which one key has another value.
func (s Setting) With(key, place int) Setting {
	setting := slices.Clone(s)
	setting[key] = place
	return setting
}

// leap returns a setting in which a few keys, or now and then most, have been
// drawn anew. The space may not allow it.
func (s Space) leap(from Setting, random *rand.Rand) Setting {
	setting := s.Anywhere(random)
	chance := math.Pow(float64(len(from)), -random.Float64())
	for k := range setting {
		if random.Float64() > chance {
			setting[k] = from[k]
		}
	}
	return s.fit(setting, random)
}
