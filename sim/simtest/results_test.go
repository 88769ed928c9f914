package simtest

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/sim"
)

func TestResultsAreHeldToTheDeclaration(t *testing.T) {
	upTo := func(high sim.Value) map[string]sim.Limits {
		return map[string]sim.Limits{"die": {Low: sim.IntValue(1), High: high}}
	}
	for want, info := range map[string]sim.Info{
		"":                                       {Limits: upTo(sim.TextValue("faces"))},
		"die is 6, outside its limits of 1 to 5": {Limits: upTo(sim.IntValue(5))},
		`"face" is neither`:                      {Limits: upTo(sim.TextValue("face"))},
		"although NoWinners is set":              {NoWinners: true},
	} {
		info.Name, info.Sides, info.Ends = "die", []sim.Side{{Name: "roller"}}, []string{"rolled"}
		info.Params, info.Metrics = []sim.Param{sim.Int("faces", 6, 6, 6, "")}, []sim.Metric{{Name: "die"}}
		roll := func(p *sim.Play[int, int]) sim.Result {
			p.Metrics[0] = []int64{sim.Null, 1, 6}[p.Rand.IntN(3)]
			return sim.Result{Winners: sim.Only(0)}
		}
		game := sim.Bind(sim.Game[int, int]{
			Info: info, Source: fstest.MapFS{},
			Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
			New:   func(sim.Values) (sim.Loop[int, int], error) { return roll, nil },
		})
		err := errors.Join(check(game, Options{})...)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
