package goal

import (
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// An Estimate is a subject's value in a row, with bounds that hold at every look,
// and whichever way the games that were left out would have gone.
type Estimate struct {
	stats.Interval
	// Games counts those that had a value.
	Games int64
	// Absent says that none had, so that there is no Interval.
	Absent bool
	// Unbounded says that it lacks a bound, so that only Value can be shown: it is the mean of
	// a metric with no limits, or a percentile of too few games.
	Unbounded bool
}

// Text words the estimate in one of a scale's forms.
func (in Estimate) Text(scale words.Scale, format func(words.Scale, stats.Interval) string) string {
	switch {
	case in.Absent:
		return "none"
	case in.Unbounded:
		return "about " + scale.Rough(in.Value)
	}
	return format(scale, in.Interval)
}

// Sample describes the subject's value in each of a row's games that has one.
func (s Subject) Sample(row *summary.Row) stats.Sample {
	if s.Measure == score {
		return row.ScoreOf[s.Side]
	}
	return row.Sample(s.Measure)
}

// Evidence returns what a row shows of the subject.
func (s Subject) Evidence(e *experiment.Experiment, row *summary.Row) stats.Evidence {
	return row.Evidence(e, s.Measure, s.Side)
}

// Bound estimates the subject in a row. The chance that the bounds ever miss the truth is
// at most alpha.
func (s Subject) Bound(e *experiment.Experiment, row *summary.Row, alpha float64) Estimate {
	return s.boundFor(stats.Claim{}, e, row, alpha)
}

func (s Subject) boundFor(claim stats.Claim, e *experiment.Experiment, row *summary.Row, alpha float64) Estimate {
	evidence := s.Evidence(e, row)
	switch {
	case evidence.N == 0:
		return Estimate{Absent: true}
	case s.Measure.Stat == experiment.Percentile:
		in := row.BoundPercentile(e, s.Measure, 1, alpha)
		return Estimate{Interval: in, Games: evidence.N, Unbounded: math.IsInf(in.High-in.Low, 0)}
	case !evidence.HasLimits():
		return Estimate{Interval: stats.Interval{Value: evidence.Mean}, Games: evidence.N, Unbounded: true}
	}
	return Estimate{Interval: evidence.BoundFor(claim, alpha), Games: evidence.N}
}
