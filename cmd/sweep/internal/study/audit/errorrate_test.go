//go:build full

package audit_test

import (
	"strconv"
	"testing"

	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/audit"
	"sweep/stats"
)

// The truth lies on the edge of the tolerance in three cells, where a verdict of
// fragile is wrong, and just past it in the other three, where one of holds is.
func TestVerdictsKeepTheirErrorRate(t *testing.T) {
	const runs, allowed = 60, 0.3
	truths := []stats.Verdict{audit.Holds, audit.Holds, audit.Holds, audit.Fragile, audit.Fragile, audit.Fragile}
	wrongRuns := 0
	for seed := range runs {
		file := "confidence = 0.7\nseed = " + strconv.Itoa(seed) + "\n" + pair("[2, 0, 1.99, 2.01, -0.01, 2.02]") + "[audit]\nladder = 'good'\ntolerance = 0.1\nbudget = 20_000"
		err := newBench(t).With(t.Context(), "audit", file, func(s study.Study, games *study.Evaluator) error {
			a, err := s.(*audit.Study).Judge(t.Context(), games)
			if err != nil {
				return err
			}
			for i, c := range a.Cells {
				if c.Verdict != truths[i] && c.Verdict != stats.Undecided {
					wrongRuns++
					break
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d of %d runs have a wrong verdict", wrongRuns, runs)
	if wrongRuns > allowed*runs {
		t.Errorf("that is more than %v of them", allowed)
	}
}
