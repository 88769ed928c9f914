package experiment

import (
	"slices"
	"testing"

	"sweep/sim"
)

func TestLimitsFollowDefaultsThatAreDerived(t *testing.T) {
	base := withoutCells()
	base.Game.Params = []sim.Param{
		sim.Int("ammo", 1, 1, 9, ""),
		sim.Int("reloads", 3, 1, 9, ""),
		{Name: "rounds", Formula: "ammo * reloads"},
	}
	base.Game.Metrics = []sim.Metric{{Name: "shots"}, {Name: "hits"}, {Name: "free"}}
	base.Game.Limits = map[string]sim.Limits{
		"shots": {Low: sim.IntValue(0), High: sim.TextValue("rounds")},
		"hits":  {Low: sim.TextValue("ammo"), High: sim.TextValue("2 * rounds")},
	}
	e := base.WithCells(fourCells)
	want := []Range{{Low: 0, High: 15, Strict: true}, {Low: 5, High: 30, Strict: true}, {}}
	if got := e.Limits(&e.Cells[2]); !slices.Equal(got, want) {
		t.Errorf("at ammo=5 the limits are %v, want %v", got, want)
	}
}
