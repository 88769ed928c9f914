package simtest

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"sweep/sim"
)

// talkative returns a game whose story has the named fault, if any.
func talkative(fault string) *sim.Binding {
	const die, pick = 0, 1
	game := sim.Game[int, int]{
		Info: sim.Info{
			Name: "g", Sides: []sim.Side{{Name: "solo"}}, Ends: []string{"over"}, Metrics: []sim.Metric{{Name: "sum"}},
			Facts:  []sim.Fact{die: {Name: "die", Dealt: true}, pick: {Name: "pick", Dealt: fault == "a choice is dealt"}},
			Events: []sim.EventKind{{Name: "roll"}},
			Params: []sim.Param{sim.Int("turns", 1, 1, 9, "")},
		},
		Moves: func(_ *int, buf []int) []int { return append(buf, 1, 2) },
		New: func(sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				if fault == "draws to tell" && p.Story != nil {
					p.Rand.Uint64()
				}
				roll := p.Rand.IntN(6)
				move := p.Agents[0].Act(&roll)
				p.Story.Fact(pick, strconv.Itoa(move))
				p.Story.EventAt(0, 0, 1, 0, roll)
				if fault == "small board" {
					p.Story.Board(1, 3)
				}
				p.Metrics[0] = int64(roll + move)
				if fault == "tells too late" {
					p.CouldEnd(1, sim.Result{})
				}
				p.Story.Fact(die, strconv.Itoa(roll))
				return sim.Result{}
			}, nil
		},
	}
	return sim.Bind(game.WithTurnLimit("turns"), sim.Policy[int, int]{Name: "p", New: func(sim.Seat) (sim.Agent[int, int], error) {
		return sim.Agent[int, int]{Act: func(*int) int { return 1 }}, nil
	}})
}

func TestEachFaultOfAStoryIsFound(t *testing.T) {
	Run(t, talkative(""), Options{})
	for fault, says := range map[string]string{
		"a choice is dealt": "a fact that play can change is not Dealt",
		"draws to tell":     "telling a story must change nothing",
		"tells too late":    "tell each fact and event before any Play.CouldEnd",
		"small board":       "squares should be from [0, 0] to [0, 2]",
	} {
		if err := errors.Join(check(talkative(fault), Options{})...); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}
