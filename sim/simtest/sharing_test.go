package simtest

import (
	"errors"
	"strings"
	"testing"

	"sweep/sim"
)

// hunt returns a game in which arrows are shot at a moving target until dusk, with
// the named fault, if any. Its view is the arrows left.
func hunt(fault string) *sim.Binding {
	const hit, dusk = 0, 1
	game := sim.Game[int, bool]{
		Info: sim.Info{
			Name: "hunt", Sides: []sim.Side{{Name: "archer"}}, Ends: []string{"hit", "dusk"},
			Params:  []sim.Param{sim.Int("turns", 12, 1, 99, ""), sim.Int("arrows", 4, 0, 99, "")},
			Metrics: []sim.Metric{{Name: "turns"}, {Name: "shots"}},
		},
		New: func(settings sim.Values) (sim.Loop[int, bool], error) {
			turns, arrows := settings.Int("turns"), settings.Int("arrows")
			var state struct{ turn, shots int }
			return func(p *sim.Play[int, bool]) sim.Result {
				odds := 6
				if fault == "rules read the limit" {
					odds += turns
				}
				state.turn, state.shots = 0, 0
				p.Resume(&state)
				for state.turn < turns {
					switch fault {
					case "never could end":
					case "ends a turn late":
						p.CouldEnd(state.turn-1, sim.Result{End: dusk})
					default:
						p.CouldEnd(state.turn, sim.Result{End: dusk})
					}
					state.turn++
					p.Metrics[0]++
					left := arrows - state.shots
					if !p.Agents[0].Act(&left) || left == 0 {
						continue
					}
					state.shots++
					p.Metrics[1]++
					if fault != "hides its use" {
						p.Used(0, state.shots)
					}
					if p.Rand.IntN(odds) == 0 {
						return sim.Result{End: hit, Winners: sim.Only(0)}
					}
					if fault == "forgets the wind" {
						odds += 3
					}
					p.CouldFork()
				}
				return sim.Result{End: dusk}
			}, nil
		},
	}.WithTurnLimit("turns").WithStocks("arrows").Forkable()
	policy := sim.Policy[int, bool]{Name: "archer", New: func(seat sim.Seat) (sim.Agent[int, bool], error) {
		hurried := fault == "watches the clock" && seat.Settings.Int("turns") < 5
		asked := 0
		return sim.Agent[int, bool]{Reset: func() { asked = 0 }, Act: func(left *int) bool {
			asked++
			return hurried || fault == "hides its memory" && asked > 3 || fault == "counts arrows" && *left > 2 || seat.Rand.IntN(2) == 0
		}}, nil
	}}.Ignoring("turns", "arrows").Forkable()
	if fault == "misspells" {
		policy = policy.Ignoring("arows")
	}
	return sim.Bind(game, policy)
}

func TestTrueDeclarationsOfLimitsPass(t *testing.T) { Run(t, hunt(""), Options{}) }

func TestEachFalseDeclarationOfALimitIsFound(t *testing.T) {
	for fault, says := range map[string]string{
		"never could end": "ignore turns", "ends a turn late": "ignore turns", "rules read the limit": "ignore turns",
		"watches the clock": "ignore turns", "hides its use": "ignore arrows", "counts arrows": "ignore arrows",
		"forgets the wind": "declared Forkable", "hides its memory": "declared Forkable",
		"misspells": `it ignores "arows", and the game's turn limit and stocks are ["turns" "arrows"]`,
	} {
		if err := errors.Join(check(hunt(fault), Options{})...); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}
