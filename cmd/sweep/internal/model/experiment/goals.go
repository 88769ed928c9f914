package experiment

import "slices"

// A Goal is one line of [goals]: where a measure should lie. It has a Min, a Max
// or both, and includes them.
type Goal struct {
	Measure Measure  `json:"measure"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
}

// JudgesEverySeat reports whether a goal on the score holds for each side of a
// cell, and not for the reported side alone. Two scores add up to 1, so with two
// rivals one says it all.
func (e *Experiment) JudgesEverySeat(c *Cell) bool {
	return e.Fair.EverySeat && e.Fair.Target == 0 && e.Rivals(c) >= 3
}

// AddGoal returns some goals and one more. If its measure has a goal already, the two become
// one that asks for both. It changes none of those that it is given.
func AddGoal(goals []Goal, added Goal) []Goal {
	goals = slices.Clone(goals)
	i := slices.IndexFunc(goals, func(g Goal) bool { return g.Measure == added.Measure })
	if i < 0 {
		return append(goals, added)
	}
	g := &goals[i]
	if g.Min == nil || added.Min != nil && *added.Min > *g.Min {
		g.Min = added.Min
	}
	if g.Max == nil || added.Max != nil && *added.Max < *g.Max {
		g.Max = added.Max
	}
	return goals
}
