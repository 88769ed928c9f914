package summary

import (
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

func TestCountsLeaveOutCrashesAndTakeATeamOnce(t *testing.T) {
	s := &Summary{Experiment: &experiment.Experiment{Game: sim.Info{
		Sides: []sim.Side{{Name: "a"}, {Name: "b"}},
		Teams: []sim.Team{{Name: "both", Sides: []string{"a", "b"}}},
	}}}
	_, row := duelRow([]int64{1, 2, 3, 4, 5}, 2, nil)
	row.WinsOf = []int64{3, 3}
	for name, c := range map[string]struct{ got, want Count }{
		"unwon":   {s.Unwon(row), Count{2, 5}},
		"done":    {s.Ended(row, 0), Count{5, 5}},
		"crashed": {s.Ended(row, 1), Count{2, 7}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
