package diff

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// A Change is one measure of one cell in both runs.
type Change struct {
	Pair
	Before, After stats.Interval
	// Interval is that of After − Before, whichever way the games that were left out
	// would have gone.
	stats.Interval
	// OldGames and NewGames count those that had a value.
	OldGames, NewGames int64
	// Hidden says that the games that were left out could be hiding a move.
	Hidden bool
	// Rough says that this is a mean of too few games for its bounds to prove it still.
	Rough bool
}

// Moved reports whether the change is more than chance explains.
func (c *Change) Moved() bool { return c.Low > 0 || c.High < 0 }

// Within reports whether the change is proved to be less than a tolerance.
func (c *Change) Within(tolerance float64) bool {
	return !c.Rough && c.Low > -tolerance && c.High < tolerance
}

// Verdict returns "up", "down" or "no_change_shown".
func (c *Change) Verdict() stats.Verdict {
	switch {
	case c.Low > 0:
		return "up"
	case c.High < 0:
		return "down"
	}
	return "no_change_shown"
}

// A reading is one run's values of a measure in a cell.
type reading struct {
	sample stats.Sample
	// low and high also have the games that were left out, at their worst and best.
	low, high stats.Sample
	// least and greatest enclose the values of both runs.
	least, greatest float64
	isMean          bool
	run             *summary.Summary
}

func (c *Comparison) read(d *Diff, pair Pair) (before, after reading) {
	before, after = read(d.Old, pair.Old, c.old), read(d.New, pair.New, c.new)
	before.least, before.greatest = min(before.least, after.least), max(before.greatest, after.greatest)
	after.least, after.greatest = before.least, before.greatest
	return before, after
}

// read takes nil for an ending that the run cannot have.
func read(run *summary.Summary, row *summary.Row, s *goal.Subject) reading {
	if s == nil {
		never := stats.Sample{N: row.Games}
		return reading{sample: never, low: never, high: never, greatest: 1, run: run}
	}
	r := reading{sample: s.Sample(row), isMean: s.Measure.Stat == experiment.Mean, run: run}
	evidence := s.Evidence(run.Experiment, row)
	if !evidence.HasLimits() {
		evidence.Min, evidence.Max = row.Metrics[s.Measure.Index].Min(), row.Metrics[s.Measure.Index].Max()
	}
	r.low, r.high = evidence.Bracket()
	r.least, r.greatest = evidence.Min, evidence.Max
	return r
}

// comparable reports whether the reading has bounds. A mean takes two values.
func (r reading) comparable() bool { return r.sample.N > 1 || r.sample.N == 1 && !r.isMean }

func (r reading) leftOut() bool { return r.low.N > r.sample.N }

// interval bounds one of the reading's samples at level alpha.
func (r reading) interval(s stats.Sample, alpha float64) stats.Interval {
	switch {
	case r.run.Sequential:
		return stats.Bounded(s, r.least, r.greatest, alpha)
	case r.isMean:
		return stats.MeanInterval(s, 1-alpha)
	}
	return stats.ScoreInterval(s, 1-alpha)
}

// bounds returns the intervals of the reading's low and high samples, and one that
// spans them about its estimate.
func (r reading) bounds(alpha float64) (low, high, whole stats.Interval) {
	low = r.interval(r.low, alpha)
	high = low
	if r.leftOut() {
		high = r.interval(r.high, alpha)
	}
	return low, high, stats.Interval{Value: r.sample.Mean, Low: low.Low, High: high.High}
}

// fewestForProof is how many values it takes to trust Student's interval with a proof.
const fewestForProof = 30

func newChange(pair Pair, before, after reading, alpha float64) Change {
	c := Change{Pair: pair, OldGames: before.sample.N, NewGames: after.sample.N}
	oldLow, oldHigh, oldWhole := before.bounds(alpha)
	newLow, newHigh, newWhole := after.bounds(alpha)
	c.Before, c.After = oldWhole, newWhole

	least, greatest := stats.Change(oldHigh, newLow), stats.Change(oldLow, newHigh)
	c.Interval = stats.Interval{Value: newWhole.Value - oldWhole.Value, Low: least.Low, High: greatest.High}
	c.Hidden = !c.Moved() && (least.High < 0 || greatest.Low > 0)
	c.Rough = before.isMean && min(c.OldGames, c.NewGames) < fewestForProof
	return c
}
