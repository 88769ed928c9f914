package audit

import (
	"math"
	"slices"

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

	evidence stats.Evidence
	alpha    float64
}

func newChange(side int, evidence stats.Evidence, alpha float64) change {
	return change{side: side, Interval: evidence.Bound(alpha), evidence: evidence, alpha: alpha}
}

// known reports whether any deal measured it.
func (c change) known() bool { return c.same || c.evidence.N > 0 }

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
			if !c.same {
				c = newChange(c.side, c.evidence.Grown(times*c.evidence.Count()), c.alpha)
			}
			grown = append(grown, c)
		}
		if judge(grown, tolerance) != stats.Undecided {
			return times * budget
		}
	}
	return 0
}
