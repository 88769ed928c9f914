package goal

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// The verdicts on several goals together, besides [stats.Undecided].
const (
	Met    stats.Verdict = "met"    // every one is proved
	Missed stats.Verdict = "missed" // one is proved not to hold
)

// A Result is what a row proves about one goal.
type Result struct {
	Goal
	Estimate
	// Verdict is Balanced if the goal is met, or else TooHigh, TooLow or Undecided.
	Verdict stats.Verdict
}

// Missed reports whether the goal is proved not to hold.
func (r Result) Missed() bool { return r.Verdict == stats.TooHigh || r.Verdict == stats.TooLow }

// Strain is the goal's at the estimate, and infinite without one.
func (r Result) Strain() float64 {
	if r.Absent {
		return math.Inf(1)
	}
	return r.Goal.Strain(r.Value)
}

// Results has a result for each of a cell's goals, in the order of [For].
type Results []Result

// JudgeAll bounds some goals in a row. The chance that any of the bounds ever misses the
// truth is at most alpha.
func JudgeAll(e *experiment.Experiment, row *summary.Row, goals []Goal, alpha float64) Results {
	results := make(Results, len(goals))
	for i, g := range goals {
		results[i] = g.Judge(e, row, alpha/float64(len(goals)))
	}
	return results
}

// Judge bounds this goal alone.
func (g Goal) Judge(e *experiment.Experiment, row *summary.Row, alpha float64) Result {
	estimate := g.boundFor(stats.Within(g.Min, g.Max), e, row, alpha)
	// One bound of a percentile may be enough.
	if estimate.Absent || estimate.Unbounded && g.Measure.Stat != experiment.Percentile {
		return Result{g, estimate, stats.Undecided}
	}
	return Result{g, estimate, estimate.Band(g.Min, g.Max)}
}

// Verdict returns Met, Missed or Undecided.
func (results Results) Verdict() stats.Verdict { return VerdictOf(results.Proof()) }

// VerdictOf takes the proof that all of some goals hold.
func VerdictOf(proof stats.Proof) stats.Verdict {
	switch proof {
	case stats.Proved:
		return Met
	case stats.Disproved:
		return Missed
	}
	return stats.Undecided
}

// Proof says what is shown of the claim that all of the goals hold.
func (results Results) Proof() stats.Proof {
	proofs := make([]stats.Proof, len(results))
	for i, r := range results {
		proofs[i] = r.Verdict.Proof(stats.Balanced)
	}
	return stats.All(proofs...)
}

// Missed names the goals that are proved not to hold, as the file names them.
func (results Results) Missed(e *experiment.Experiment) (names []string) {
	for _, r := range results {
		if r.Missed() {
			names = append(names, e.MeasureName(r.Measure))
		}
	}
	return slices.Compact(names)
}

// Worst returns the result with the most strain.
func (results Results) Worst() Result {
	return slices.MaxFunc(results, func(a, b Result) int { return cmp.Compare(a.Strain(), b.Strain()) })
}

// In returns the results on a measure: one, or one for each seat.
func (results Results) In(m experiment.Measure) Results {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Measure != m })
}

// Of returns a subject's estimate, which is Absent if it has no goal here.
func (results Results) Of(s Subject) Estimate {
	for _, r := range results {
		if r.Subject == s {
			return r.Estimate
		}
	}
	return Estimate{Absent: true}
}
