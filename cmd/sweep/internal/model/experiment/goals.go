package experiment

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
