// Package stats has the intervals and verdicts that sweep draws from games, and
// its analyses of a grid. It does no I/O and knows no game.
package stats

import "math"

// A Sample describes N values.
type Sample struct {
	N      int64
	Mean   float64
	Spread float64 // the sum of squared distances from the mean
}

// SD returns the standard deviation, which divides by N − 1 and is 0 for one value.
func (s Sample) SD() float64 {
	if s.N < 2 {
		return 0
	}
	return math.Sqrt(s.Spread / float64(s.N-1))
}
