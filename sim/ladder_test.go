package sim_test

import (
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func soloInfo() sim.Info {
	return sim.Info{Name: "g", Sides: []sim.Side{{Name: "solo"}}, Ends: []string{"over"}}
}

func TestALadderHoldsOnlyBoundPolicies(t *testing.T) {
	game := sim.Game[int, int]{
		Info:  soloInfo(),
		New:   func(sim.Values) (sim.Loop[int, int], error) { return nil, nil },
		Moves: func(_ *int, buf []int) []int { return append(buf, 1) },
	}
	game.Ladders = map[string][]string{"solo": {"random", "absent", "keen"}}
	keen := sim.Policy[int, int]{
		Name: "keen",
		New:  func(sim.Seat) (sim.Agent[int, int], error) { return sim.Agent[int, int]{}, nil },
	}
	got := sim.Bind(game, keen).Ladder(0)
	if want := []string{"random", "keen"}; !slices.Equal(got, want) {
		t.Errorf("the ladder is %q, want %q", got, want)
	}
}

func TestFaultyListsBySideAreRefused(t *testing.T) {
	stranger, repeated := soloInfo(), soloInfo()
	stranger.Ladders = map[string][]string{"duo": {"random"}}
	repeated.MoveKinds = map[string][]string{"solo": {"roll", "roll"}}
	for says, info := range map[string]sim.Info{
		`a ladder for "duo", which is not a side`:                  stranger,
		`move kinds for solo: the entry name "roll" is used twice`: repeated,
	} {
		if err := info.Check(); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
