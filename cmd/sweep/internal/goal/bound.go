package goal

import (
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/summary"
	"sweep/stats"
)

// An Estimate is a subject's value in a row, with bounds that hold at every look.
type Estimate struct {
	stats.Interval
	// Absent says that no game had the metric, so that there is no Interval.
	Absent bool
	// Observed says that the least and greatest values seen stand in for the
	// metric's limits. A rare, huge value that has yet to turn up breaks such bounds.
	Observed bool
}

// Sample describes the subject's value in each of a row's games that has one.
func (s Subject) Sample(row *summary.Row) stats.Sample {
	switch s.Measure.Stat {
	case experiment.WinRate:
		return hits(row.Wins, row.Games)
	case experiment.Ended:
		return hits(row.Ends[s.Measure.Index].Games, row.Games)
	case experiment.Mean:
		return row.Metrics[s.Measure.Index].Sample
	}
	return row.ScoreOf[s.Side]
}

// hits describes n ones among so many games, the rest being zeros.
func hits(n, games int64) stats.Sample {
	if games == 0 {
		return stats.Sample{}
	}
	share := float64(n) / float64(games)
	return stats.Sample{N: games, Mean: share, Spread: float64(n) * (1 - share)}
}

// Bound estimates the subject in a row. The chance that the bounds ever miss the
// truth is at most alpha.
func (s Subject) Bound(e *experiment.Experiment, row *summary.Row, alpha float64) Estimate {
	sample := s.Sample(row)
	if sample.N == 0 {
		return Estimate{Absent: true}
	}
	low, high, missing := 0.0, 1.0, int64(0)
	observed := s.Measure.Stat == experiment.Mean
	if observed {
		metric := &row.Metrics[s.Measure.Index]
		low, high, missing = metric.Min(), metric.Max(), forfeits(e, row)
	}
	in := stats.Sequence(sample, high-low, alpha)
	if missing > 0 {
		// A game that was left out may have gone either way.
		in.Low = stats.Sequence(padded(sample, missing, low), high-low, alpha).Low
		in.High = stats.Sequence(padded(sample, missing, high), high-low, alpha).High
	}
	return Estimate{Interval: in.Clip(low, high), Observed: observed}
}

// forfeits counts the games that a bot gave up, which have no metrics.
func forfeits(e *experiment.Experiment, row *summary.Row) (games int64) {
	for _, end := range row.Ends[e.OwnEnds:] {
		games += end.Games
	}
	return games
}

// padded returns a sample with n more games, each of the given value.
func padded(s stats.Sample, n int64, value float64) stats.Sample {
	gap, added := value-s.Mean, float64(n)/float64(s.N+n)
	return stats.Sample{N: s.N + n, Mean: s.Mean + gap*added, Spread: s.Spread + gap*gap*float64(s.N)*added}
}
