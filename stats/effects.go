package stats

import "gonum.org/v1/gonum/stat"

// An Effect is one factor's part in the variation over a full grid.
type Effect struct {
	// Alone is the share of the variance that the factor explains by itself,
	// and Total adds its interactions: Sobol's first-order and total indices.
	Alone, Total float64
	// Means has the mean at each of the factor's levels.
	Means []float64
}

// Effects splits the variance of values among the factors of a full grid.
// Factor i has levels[i] levels, and the last factor varies fastest in values.
// If nothing varies, every share is 0.
func Effects(levels []int, values []float64) []Effect {
	n := float64(len(values))
	variance := stat.PopVariance(values, nil)
	effects := make([]Effect, len(levels))
	stride := len(values)
	for f, count := range levels {
		stride /= count
		e := Effect{Means: make([]float64, count)}
		line := make([]float64, count) // the cells that differ in this factor only
		var within float64
		for start := range values {
			if start/stride%count != 0 {
				continue
			}
			for level := range line {
				line[level] = values[start+level*stride]
				e.Means[level] += line[level] * float64(count) / n
			}
			within += stat.PopVariance(line, nil) * float64(count) / n
		}
		if variance > 1e-18 {
			e.Alone = stat.PopVariance(e.Means, nil) / variance
			e.Total = within / variance
		}
		effects[f] = e
	}
	return effects
}

// Correlation returns Pearson's, which is NaN if either list has only one value.
func Correlation(xs, ys []float64) float64 { return stat.Correlation(xs, ys, nil) }
