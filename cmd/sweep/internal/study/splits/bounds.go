package splits

import (
	"gonum.org/v1/gonum/stat/distuv"

	"sweep/stats"
)

// plenty is the number of wins, and of losses, from which a normal tail is as good
// as the binomial one.
const plenty = 1000

// bounds returns the mean of scores from 0 to 1, at a confidence that may be very
// near to 1.
//
// That far out in the tails, Wilson's interval is much too narrow for a few wins or
// a few losses: a rare card that won its only game would be proved strong. So those
// get the exact interval of Clopper and Pearson, with a draw as part of a win.
func bounds(s stats.Sample, confidence float64) stats.Interval {
	wins := s.Mean * float64(s.N)
	losses := float64(s.N) - wins
	if min(wins, losses) >= plenty {
		return stats.ScoreInterval(s, confidence)
	}
	tail := (1 - confidence) / 2
	return stats.Interval{Value: s.Mean, Low: leastRate(wins, losses, tail), High: 1 - leastRate(losses, wins, tail)}
}

// leastRate returns the rate at which this many wins or more has the chance tail.
func leastRate(wins, losses, tail float64) float64 {
	if wins <= 0 {
		return 0
	}
	return distuv.Beta{Alpha: wins, Beta: losses + 1}.Quantile(tail)
}
