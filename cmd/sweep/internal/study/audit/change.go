package audit

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// The verdicts on a cell, besides [stats.Undecided].
const (
	Holds   stats.Verdict = "holds"
	Fragile stats.Verdict = "fragile"
)

// A change is what is known of a contrast.
type change struct {
	side int
	stats.Interval
	// same says that both line-ups play the same games, so that it is exactly 0.
	same bool

	sample  stats.Sample
	crashed int64 // deals that the sample lacks
	alpha   float64
}

// newChange bounds the mean of differences in score at every look at once, and
// whichever way the deals with a crash would have gone.
func newChange(side int, sample stats.Sample, crashed int64, alpha float64) change {
	worst, best := summary.Padded(sample, crashed, -1), summary.Padded(sample, crashed, 1)
	in := stats.Interval{
		Value: sample.Mean,
		Low:   stats.Bounded(worst, -1, 1, alpha).Low,
		High:  stats.Bounded(best, -1, 1, alpha).High,
	}
	return change{side: side, Interval: in, sample: sample, crashed: crashed, alpha: alpha}
}

// known reports whether any deal measured it.
func (c change) known() bool { return c.same || c.sample.N > 0 }

// proved reports whether its bounds leave out 0.
func (c change) proved() bool { return c.Low > 0 || c.High < 0 }

func (c change) verdict(tolerance float64) stats.Verdict {
	switch c.Band(-tolerance, tolerance) {
	case stats.Balanced:
		return Holds
	case stats.Undecided:
		return stats.Undecided
	}
	return Fragile
}

// severity ranks verdicts, the worst highest.
func severity(v stats.Verdict) int {
	return slices.Index([]stats.Verdict{Holds, stats.Undecided, Fragile}, v)
}

// worse reports whether it has a worse verdict than another, or the same and is larger.
func (c change) worse(other change, tolerance float64) bool {
	if a, b := severity(c.verdict(tolerance)), severity(other.verdict(tolerance)); a != b {
		return a > b
	}
	return math.Abs(c.Value) > math.Abs(other.Value)
}

// decisive returns the change whose verdict is that of them all.
func decisive(changes []change, tolerance float64) change {
	worst := changes[0]
	for _, c := range changes[1:] {
		if c.worse(worst, tolerance) {
			worst = c
		}
	}
	return worst
}

// judge returns the verdict on the changes of all the sides that must hold.
func judge(changes []change, tolerance float64) stats.Verdict {
	if len(changes) == 0 {
		return stats.Undecided
	}
	return decisive(changes, tolerance).verdict(tolerance)
}

// budgetToSettle returns a budget that would give a verdict, if further deals went
// as these did under the budget given. It is 0 if no likely budget would.
func budgetToSettle(changes []change, tolerance float64, budget int64) int64 {
	const most = 1_000_000_000
	for times := int64(2); times*budget <= most; times *= 2 {
		var grown []change
		for _, c := range changes {
			sample := stats.Sample{N: c.sample.N * times, Mean: c.sample.Mean, Spread: c.sample.Spread * float64(times)}
			grown = append(grown, newChange(c.side, sample, c.crashed*times, c.alpha))
		}
		if judge(grown, tolerance) != stats.Undecided {
			return times * budget
		}
	}
	return 0
}
