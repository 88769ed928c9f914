package stats

import "math"

// Games that share a deal are not independent. At worst they all go alike, and then tell as much
// as one game does (Kish, Survey Sampling, 1965, section 5.4). These methods assume the worst.

// PerDeal returns the evidence of independent values that these are worth, if so many share each deal.
func (e Evidence) PerDeal(games float64) Evidence {
	if games <= 1 || e.N == 0 {
		return e
	}
	worth := e.Grown(int64(math.Ceil(float64(e.Count()) / games)))
	worth.Null = int64(math.Ceil(float64(e.Null) / games))
	if worth.N == 0 { // rounding must not lose the mean
		worth.N = 1
	}
	return worth
}

// PerDeal is [Evidence.PerDeal] for a sample.
func (s Sample) PerDeal(games float64) Sample { return Evidence{Sample: s}.PerDeal(games).Sample }

// PerDeal is [Evidence.PerDeal] for a lift.
func (p PooledLift) PerDeal(games float64) PooledLift {
	games = max(1, games)
	return PooledLift{Weight: p.Weight / games, Sum: p.Sum / games}
}
