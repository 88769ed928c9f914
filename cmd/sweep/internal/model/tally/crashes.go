package tally

import "slices"

// MaxCrashNumbers is how many crashed games a tally names, so that its size does
// not grow with the games.
const MaxCrashNumbers = 100

// Crashes counts the games that had no result.
type Crashes struct {
	Games int64 `json:"games"`
	// Numbers has the lowest of their numbers, in order. It is never changed in place.
	Numbers []int64 `json:"numbers"`
	// Cause says in one line what went wrong in the first.
	Cause string `json:"cause"`
}

// End returns the crashes as a way in which games ended.
func (c *Crashes) End() End {
	if len(c.Numbers) == 0 {
		return End{}
	}
	return End{Games: c.Games, First: c.Numbers[0]}
}

func (c *Crashes) merge(other Crashes) {
	if len(other.Numbers) == 0 {
		return
	}
	if len(c.Numbers) == 0 || other.Numbers[0] < c.Numbers[0] {
		c.Cause = other.Cause
	}
	c.Games += other.Games
	numbers := slices.Concat(c.Numbers, other.Numbers)
	slices.Sort(numbers)
	c.Numbers = numbers[:min(len(numbers), MaxCrashNumbers)]
}
