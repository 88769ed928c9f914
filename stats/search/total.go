package search

import (
	"math/rand/v2"
	"slices"
)

// A Total says that the places of some keys add up to a number. Some setting must have that sum.
type Total struct {
	Keys   []int `json:"keys"`
	Places int   `json:"places"`
}

// excess returns how far a setting's sum is above the total.
func (t Total) excess(setting Setting) int {
	excess := -t.Places
	for _, k := range t.Keys {
		excess += setting[k]
	}
	return excess
}

// AddsUp reports whether a setting keeps every total.
func (s Space) AddsUp(setting Setting) bool {
	return !slices.ContainsFunc(s.Totals, func(t Total) bool { return t.excess(setting) != 0 })
}

// InTotal reports whether a key is part of a total, and so cannot move alone.
func (s Space) InTotal(key int) bool {
	return slices.ContainsFunc(s.Totals, func(t Total) bool { return slices.Contains(t.Keys, key) })
}

// fit changes a setting so that it keeps every total, and returns it. Each key moves in
// proportion to the room that it has, rounded at random.
func (s Space) fit(setting Setting, random *rand.Rand) Setting {
	for _, t := range s.Totals {
		left, direction := t.excess(setting), -1
		if left < 0 {
			left, direction = -left, 1
		}
		rooms, allRoom := make([]int, len(t.Keys)), 0
		for i, k := range t.Keys {
			rooms[i] = setting[k]
			if direction > 0 {
				rooms[i] = s.Keys[k].Values - 1 - setting[k]
			}
			allRoom += rooms[i]
		}
		for _, i := range random.Perm(len(rooms)) {
			move := int(float64(left)*float64(rooms[i])/float64(max(1, allRoom)) + random.Float64())
			allRoom -= rooms[i]
			move = max(min(move, rooms[i], left), left-allRoom)
			setting[t.Keys[i]] += direction * move
			left -= move
		}
	}
	return setting
}

// mostCounted is the largest total whose settings are counted.
const mostCounted = 100_000

// ways counts the settings of a total's keys that keep it. Past mostCounted, it is a bound.
func (t Total) ways(keys []Key) float64 {
	all, most := 1.0, 0
	for _, k := range t.Keys {
		all *= float64(keys[k].Values)
		most += keys[k].Values - 1
	}
	places := min(t.Places, most-t.Places) // as many settings have the one sum as the other
	if places > mostCounted {
		return all
	}
	ways := make([]float64, places+1) // by the sum of the keys so far
	ways[0] = 1
	for _, k := range t.Keys {
		for sum := 1; sum <= places; sum++ {
			ways[sum] += ways[sum-1]
		}
		for sum := places; sum >= keys[k].Values; sum-- {
			ways[sum] -= ways[sum-keys[k].Values]
		}
	}
	return ways[places]
}
