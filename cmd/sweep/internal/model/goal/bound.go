package goal

import (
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
	// Observed says that the least and greatest values seen stand in for the
	// metric's limits. A rare, huge value that has yet to turn up breaks such bounds.
	Observed bool
	// Unbounded says that too few values were seen for that, so that only Value is set.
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

// A Rule is a way to bound a mean.
type Rule struct {
	// LeastSeen is how many values it takes for their range to stand in for limits.
	LeastSeen int64
}

// Final is the Rule for a row that will get no more games.
var Final = Rule{LeastSeen: 20}

// Sample describes the subject's value in each of a row's games that has one.
func (s Subject) Sample(row *summary.Row) stats.Sample {
	if s.Measure == score {
		return row.ScoreOf[s.Side]
	}
	return row.Sample(s.Measure)
}

// Range returns the least and the greatest value that the subject can have in a game.
func (s Subject) Range(row *summary.Row) (low, high float64) {
	if s.Measure.Stat != experiment.Mean {
		return 0, 1
	}
	limits := row.Metrics[s.Measure.Index].Range
	return limits.Low, limits.High
}

// Bracket is [summary.Row.Bracket] for a subject. A game that a bot forfeited has no
// metrics, so for those it too may have gone either way.
func (s Subject) Bracket(e *experiment.Experiment, row *summary.Row) (low, high stats.Sample) {
	if s.Measure == score {
		return row.ScoreBracket(s.Side)
	}
	low, high = row.Bracket(s.Measure)
	if s.Measure.Stat != experiment.Mean {
		return low, high
	}
	var forfeits int64
	for _, end := range e.ForfeitEnds() {
		forfeits += row.Ends[end].Games
	}
	least, greatest := s.Range(row)
	return summary.Padded(low, forfeits, least), summary.Padded(high, forfeits, greatest)
}

// Bound estimates the subject in a row, by the [Final] rule.
func (s Subject) Bound(e *experiment.Experiment, row *summary.Row, alpha float64) Estimate {
	return Final.Bound(s, e, row, alpha)
}

// Bound estimates a subject in a row. The chance that the bounds ever miss the truth
// is at most alpha.
func (m Rule) Bound(s Subject, e *experiment.Experiment, row *summary.Row, alpha float64) Estimate {
	sample := s.Sample(row)
	if sample.N == 0 {
		return Estimate{Absent: true}
	}
	in := Estimate{Interval: stats.Interval{Value: sample.Mean}, Games: sample.N}
	in.Observed = s.Measure.Stat == experiment.Mean && !row.Metrics[s.Measure.Index].Range.Strict
	if in.Observed && sample.N < m.LeastSeen {
		in.Unbounded = true
		return in
	}
	least, greatest := s.Range(row)
	low, high := s.Bracket(e, row)
	bounds := stats.Bounded(low, least, greatest, alpha)
	in.Low, in.High = bounds.Low, bounds.High
	if high != low {
		in.High = stats.Bounded(high, least, greatest, alpha).High
	}
	return in
}
