package summary

import (
	"math"
	"sort"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats"
)

// Percentile returns the least value that this percentage of the games do not exceed,
// or at 50 the median. The metric must have a value.
//
// Its bounds are the order statistics that hold whatever the distribution: the games
// below the true percentile are binomial. Where the games are too few for a bound, that
// is the end of the metric's Range, and bounded is false.
func (m *Metric) Percentile(percent, confidence float64) (in stats.Interval, bounded bool) {
	share := percent / 100
	bins := m.Bins()
	ranked := func(rank int64) Bin { // from 1
		for _, bin := range bins {
			rank -= bin.Games
			if rank <= 0 {
				return bin
			}
		}
		return bins[len(bins)-1]
	}
	lowRank, highRank := stats.QuantileRanks(m.N, share, confidence)

	middle := ranked(int64(math.Ceil(share*float64(m.N) - 1e-9)))
	in = stats.Interval{Value: (middle.Low + middle.High) / 2, Low: m.Min(), High: m.Max()}
	if m.Range.Strict {
		in.Low = min(in.Low, m.Range.Low)
		in.High = max(in.High, m.Range.High)
	}
	if percent == 50 {
		in.Value = m.Median()
	}
	if lowRank >= 1 {
		in.Low = min(in.Value, ranked(lowRank).Low)
	}
	if highRank <= m.N {
		in.High = max(in.Value, ranked(highRank).High)
	}
	return in, lowRank >= 1 && highRank <= m.N
}

// percentileSample describes values whose mean is the percentile, and is about as uncertain.
// It serves to rank and to search, and proves nothing.
func (m *Metric) percentileSample(percent int) stats.Sample {
	const oneStandardError = 0.683
	if m.N == 0 {
		return stats.Sample{}
	}
	in, _ := m.Percentile(float64(percent), oneStandardError)
	return stats.Sample{N: m.N, Mean: in.Value, Spread: math.Pow(float64(m.N)*(in.High-in.Low)/2, 2)}
}

// BoundPercentile returns a percentile that the row has values for, with bounds that hold at
// every look, and whatever values crashed and forfeited games would have had. The chance that
// they ever miss is at most alpha. Each deal gave the row so many games, which may be alike.
//
// A value is above the percentile once the share of games that do not exceed it is proved to be
// above the percent, and below it once that share is proved to be less. Those shares rise with
// the value, so a wrong bound means a wrong claim about the share at the true percentile
// itself: one rate, which needs no limits. A bin that holds several values counts against
// the claim. Where there are too few games a bound is the metric's limit, or else infinite.
func (row *Row) BoundPercentile(e *experiment.Experiment, m experiment.Measure, gamesPerDeal int64, alpha float64) stats.Interval {
	metric := &row.Metrics[m.Index]
	mean := row.Evidence(e, m.OrMean(), e.Side)
	shareOf := func(games int64) stats.Interval {
		share, deals := float64(games)/float64(mean.Count()), mean.Count()/gamesPerDeal
		return stats.Bounded(stats.Sample{N: deals, Mean: share, Spread: float64(deals) * share * (1 - share)}, 0, 1, alpha)
	}
	bins := metric.Bins()
	upTo := []int64{0} // the games in the first so many bins
	for i, bin := range bins {
		upTo = append(upTo, upTo[i]+bin.Games)
	}
	share := float64(m.Percent) / 100
	low := sort.Search(len(upTo), func(i int) bool { return shareOf(upTo[i]+mean.Unknown).High >= share })
	high := sort.Search(len(upTo), func(i int) bool { return shareOf(upTo[i]).Low > share })

	in := stats.Interval{Value: row.Sample(m).Mean, Low: mean.Min, High: mean.Max}
	if low > 0 {
		in.Low = bins[low-1].Low
	}
	if high < len(upTo) {
		in.High = bins[high-1].High
	}
	return in
}
