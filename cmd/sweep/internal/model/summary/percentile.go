package summary

import (
	"math"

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
