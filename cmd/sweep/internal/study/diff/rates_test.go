//go:build full

package diff_test

import (
	"fmt"
	"sweep/cmd/sweep/internal/study/diff"
	"testing"
)

func TestTheWholeCheckKeepsItsErrorRate(t *testing.T) {
	const file, runs = "game = 'raffle'\nseed = %d\nconfidence = 0.9\ngames_per_cell = 2000\n[grid]\nstall = [0.1, 0.5]\nluck = 0.3\nn = %v", 100
	alarms, passes := 0, 0
	for seed := range runs {
		before := run(t, fmt.Sprintf(file, seed, 0.25))
		same, err := diff.New(before, run(t, fmt.Sprintf(file, seed+runs, 0.25)), diff.Options{Check: true})
		if err != nil {
			t.Fatal(err)
		}
		if same.Answer(false).CheckFailure() != "" {
			alarms++
		}
		// The score moves by a hair more than the tolerance.
		moved, err := diff.New(before, run(t, fmt.Sprintf(file, seed+runs, 0.401)), diff.Options{Check: true, Tolerances: []string{"score=0.15"}})
		if err != nil {
			t.Fatal(err)
		}
		if moved.Answer(false).CheckFailure() == "" {
			passes++
		}
	}
	t.Logf("of %d checks, %d failed on no change, and %d passed a change beyond the tolerance", runs, alarms, passes)
	if max(alarms, passes) > runs/10 {
		t.Fail()
	}
}

func TestManyCellsRaiseNoMoreAlarms(t *testing.T) {
	const file = "seed = %d\ngames_per_cell = 2000\n[grid]\nbonus = { from = -0.2, to = 0.2, step = 0.01 }\n"
	alarms := 0
	for seed := range 40 {
		d, err := diff.New(play(t, fmt.Sprintf(file, seed)), play(t, fmt.Sprintf(file, seed+100)), diff.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if d.Chosen[0].Changes[0].Moved() {
			alarms++
		}
	}
	if alarms > 2 {
		t.Errorf("%d of 40 diffs of unchanged rules found a change", alarms)
	}
}

func TestPairedBoundsKeepTheirErrorRate(t *testing.T) { checkCoverage(t, 150) }
