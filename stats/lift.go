package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// This file compares the scores, from 0 to 1, of games that have something with those of
// games that lack it. Its bounds are for a number of games that was fixed beforehand.

// plentyOfGames is the number of wins, and of losses, from which a normal tail is as good
// as the binomial one.
const plentyOfGames = 1000

// tailInterval returns the mean of some scores, at an alpha that may be very small.
//
// That far out in the tails, Wilson's interval is much too narrow for a few wins or
// a few losses: a rare card that won its only game would be proved strong. So those
// get the exact interval of Clopper and Pearson, with a draw as part of a win.
func tailInterval(s Sample, alpha float64) Interval {
	wins := s.Mean * float64(s.N)
	losses := float64(s.N) - wins
	if min(wins, losses) >= plentyOfGames {
		return ScoreInterval(s, 1-alpha)
	}
	return Interval{Value: s.Mean, Low: leastRateOf(wins, losses, alpha/2), High: 1 - leastRateOf(losses, wins, alpha/2)}
}

// leastRateOf returns the rate at which this many wins or more has the chance tail.
func leastRateOf(wins, losses, tail float64) float64 {
	if wins <= 0 {
		return 0
	}
	return distuv.Beta{Alpha: wins, Beta: losses + 1}.Quantile(tail)
}

// tailBracket bounds some scores with those that are not known at their least, and at their greatest.
func (e Evidence) tailBracket(alpha float64) (low, high Interval) {
	least, greatest := e.Bracket()
	low = tailInterval(least, alpha)
	if e.IsWhole() {
		return low, low
	}
	return low, tailInterval(greatest, alpha)
}

// TailBound is [Evidence.Bound] for a fixed number of scores.
func (e Evidence) TailBound(alpha float64) Interval {
	low, high := e.tailBracket(alpha)
	return Interval{Value: e.Mean, Low: low.Low, High: high.High}
}

// Lift returns the mean score of some games less that of others, with bounds that hold
// whichever way the scores that are not known would have gone.
func Lift(with, without Evidence, alpha float64) Interval {
	withLow, withHigh := with.tailBracket(alpha)
	withoutLow, withoutHigh := without.tailBracket(alpha)
	return Interval{
		Value: with.Mean - without.Mean,
		Low:   Change(withoutHigh, withLow).Low,
		High:  Change(withoutLow, withHigh).High,
	}
}

// A PooledLift measures a lift within each of some strata, and averages those. What is the
// same throughout a stratum, such as who played, then gets no credit. The weights are those
// of the Mantel–Haenszel risk difference. The zero PooledLift has no strata.
type PooledLift struct {
	// Weight is 0 until some stratum has games of both kinds.
	Weight float64 `json:"weight"`
	// Sum adds up each stratum's lift times its weight.
	Sum float64 `json:"sum"`
}

// Add takes the scores of one stratum. It does not read their Spread.
func (p *PooledLift) Add(with, without Sample) {
	if with.N == 0 || without.N == 0 {
		return
	}
	weight := float64(with.N) * float64(without.N) / float64(with.N+without.N)
	p.Weight += weight
	p.Sum += weight * (with.Mean - without.Mean)
}

// Bound needs a Weight. Its bounds hold however small the strata are, and whatever the
// stratum, the kind and the score of some further games that are unknown.
func (p PooledLift) Bound(unknown int64, alpha float64) Interval {
	lift := p.Sum / p.Weight
	// The lift is a weighted sum of independent scores, whose squared weights add up to
	// 1/Weight. So Hoeffding's inequality applies.
	radius := math.Sqrt(math.Log(2/alpha) / (2 * p.Weight))
	// One more game adds at most 1 to Weight, and moves Sum by at most 1.
	radius += float64(unknown) * (1 + math.Abs(lift)) / p.Weight
	return Interval{lift, lift - radius, lift + radius}.Clip(-1, 1)
}
