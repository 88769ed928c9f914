package sim_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"sweep/sim"
)

func TestAGameWithNoDecisionsNeedsNoPolicy(t *testing.T) {
	play := func(loop sim.Loop[int, int]) (sim.Result, error) {
		b := sim.Bind(sim.Game[int, int]{
			Info:   sim.Info{Name: "toss", Sides: []sim.Side{{Name: "heads"}, {Name: "tails"}}, Ends: []string{"landed"}},
			Source: fstest.MapFS{},
			New:    func(sim.Values) (sim.Loop[int, int], error) { return loop, nil },
		})
		seat := sim.Entrant{Policy: b.Info.Sides[0].Default}
		match, err := b.Open(nil, seat, seat)
		if err != nil {
			t.Fatal(err)
		}
		return match.Play(sim.Deal{}, nil)
	}
	result, err := play(func(*sim.Play[int, int]) sim.Result { return sim.Result{Winners: sim.Only(1)} })
	if err != nil || result.Winners != sim.Only(1) {
		t.Errorf("got %v, %v", result, err)
	}
	_, err = play(func(p *sim.Play[int, int]) sim.Result { return sim.Result{End: p.Agents[0].Act(nil)} })
	if err == nil || !strings.Contains(err.Error(), "bound with no policy") {
		t.Errorf("a game that asks for a move got %v", err)
	}
}
