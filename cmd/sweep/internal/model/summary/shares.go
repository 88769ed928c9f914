package summary

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats"
)

// Share returns a share of some games, with its interval.
func (s *Summary) Share(hits, games int64) stats.Interval {
	return share(hits, games, s.Experiment.Deals.InCell, s.Experiment.Confidence)
}

// share allows for the games that are on each deal.
func share(hits, games int64, perDeal, confidence float64) stats.Interval {
	if perDeal <= 1 {
		return stats.Wilson(hits, games, confidence)
	}
	return stats.ScoreInterval(shareSample(hits, games).PerDeal(perDeal), confidence)
}

// MetricShares returns each of some metrics' part in the sum of their means.
func (s *Summary) MetricShares(row *Row, metrics []int) []stats.Interval {
	var means []stats.Interval
	for _, metric := range metrics {
		in, _ := s.Interval(row, experiment.Measure{Stat: experiment.Mean, Index: metric})
		means = append(means, in)
	}
	return sharesOf(means)
}

// sharesOf returns each mean's share of their sum, taking one below 0 as 0.
// Tallies keep no covariances, so each bound is the worst case: one mean at one
// end of its interval, and all others at the opposite end.
func sharesOf(means []stats.Interval) []stats.Interval {
	var sum stats.Interval
	for _, in := range means {
		sum = stats.Interval{Value: sum.Value + max(0, in.Value), Low: sum.Low + max(0, in.Low),
			High: sum.High + max(0, in.High)}
	}
	shares := make([]stats.Interval, len(means))
	for i, in := range means {
		if in.Value > 0 {
			shares[i] = stats.Interval{Value: in.Value / sum.Value, High: min(1, in.High/(in.High+sum.Low-max(0, in.Low)))}
		}
		if in.Low > 0 {
			shares[i].Low = in.Low / (in.Low + sum.High - in.High)
		}
	}
	return shares
}
