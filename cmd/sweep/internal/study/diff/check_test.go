package diff_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit"
)

func run(t *testing.T, file string) *summary.Summary {
	t.Helper()
	return testkit.NewBench(t).Play("run", file).Cells.Summary
}

func TestBadTolerancesAreExplained(t *testing.T) {
	s := run(t, "game = 'pairs'\ngames_per_cell = 10")
	for texts, want := range map[string]string{
		"0.02": "give a measure and an amount", "score=2%": "2 points are 0.02", "turns=0,5": "decimal point", "turns=NaN": "above 0", "turns=0": "above 0",
		"turns=1,score=0.1": "a --tolerance of its own",
		"score=2":           "write 2 points as 0.02", "turn=1": `did you mean "turns"?`, "turns=1 turns_mean=2": "turns has a tolerance already",
		"prize=5": `These runs have values from 0 to 0. Write "prize": {Low: sim.NumberValue(LEAST)`,
	} {
		_, err := diff.New(s, s, diff.Options{Tolerances: strings.Fields(texts)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", texts, err, want)
		}
	}
}

func TestTheCheckPassesOnlyWhatIsProved(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := c.diff(t)
			failure := d.Answer(c.unfinished).CheckFailure()
			if !strings.Contains(failure, c.failure) || (failure == "") != (c.failure == "") {
				t.Errorf("the check gives %q, want %q", failure, c.failure)
			}
			if d.Answer(true).CheckFailure() == "" {
				t.Error("an unfinished run passes")
			}
		})
	}
}
