package simtest

import (
	"errors"
	"strings"
	"testing"

	"sweep/sim"
)

var sink []int

// faulty returns a small game that has the named fault, if any.
func faulty(fault string) *sim.Binding {
	game := sim.Game[int, int]{
		Info:  sim.Info{Name: "g", Sides: []sim.Side{{Name: "solo"}}, Ends: []string{"over"}, Metrics: []sim.Metric{{Name: "sum"}}},
		Moves: func(_ *int, buf []int) []int { return append(buf, 1, 2) },
		New: func(sim.Values) (sim.Loop[int, int], error) {
			sum := 0
			return func(p *sim.Play[int, int]) sim.Result {
				if fault != "resets last" {
					sum = 0
				}
				if fault != "constant" {
					sum += p.Rand.IntN(1000)
				}
				for range 5 {
					sum += p.Agents[0].Act(&sum)
				}
				switch {
				case fault == "allocates":
					sink = make([]int, sum)
				case fault == "draws to record" && p.Recording():
					sum += 1 + p.Rand.IntN(9)
				case fault == "bad event" && p.Recording():
					p.Record(sim.Frame{Event: 3})
				case fault == "bad end":
					return sim.Result{End: 1}
				}
				p.Metrics[0], sum = int64(sum), 0
				return sim.Result{}
			}, nil
		},
	}
	if fault == "bad default" {
		game.Params = []sim.Param{sim.Int("n", 0, 1, 9, "")}
	}
	return sim.Bind(game, sim.Policy[int, int]{Name: "p", New: func(sim.Seat) (sim.Agent[int, int], error) {
		moves := 0
		agent := sim.Agent[int, int]{Act: func(*int) int { moves++; return 1 + moves%2 }}
		if fault != "remembers" {
			agent.Reset = func() { moves = 0 }
		}
		return agent, nil
	}})
}

func TestASoundGamePasses(t *testing.T) { Run(t, faulty(""), Options{NoAlloc: true}) }

func TestEachFaultIsFound(t *testing.T) {
	for fault, says := range map[string]string{
		"constant": "the same game", "remembers": "outlives a game", "draws to record": "depends on recording", "allocates": "allocations",
		"bad event": `"event" field`, "bad end": "returned End 1", "resets last": "abandoned", "bad default": "default is refused",
	} {
		if err := errors.Join(check(faulty(fault), Options{NoAlloc: true})...); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}
