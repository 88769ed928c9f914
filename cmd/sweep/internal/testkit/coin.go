// Package testkit is a game whose true odds are known, for tests.
//
// The deal is a point on a circle of length 1, and the player wins if it falls on
// the arc that its policy claims. So an arc's length is an agent's win rate, and
// the overlap of two sets how often those agents agree.
package testkit

import (
	"testing/fstest"

	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

const circle = 1_000_000

// Games returns "coin" and "hands", as built from the given source text.
func Games(source string) []*sim.Binding {
	code := fstest.MapFS{"policy.go": {Data: []byte(source)}}
	arc := sim.Policy[int, int]{
		Name: "arc", Source: code,
		Params: []sim.Param{
			sim.Number("rate", 0.5, 0, 1, "the arc's length"),
			sim.Number("from", 0, 0, 1, "where it starts"),
			sim.Int("panic_at", -1, -1, circle, "a point at which it panics"),
		},
		New: func(seat sim.Seat) (sim.Agent[int, int], error) {
			from, length, bad := seat.Params.Scaled("from", circle), seat.Params.Scaled("rate", circle), seat.Params.Int("panic_at")
			length += seat.Settings.Scaled("bonus", circle)
			return sim.Agent[int, int]{Act: func(point *int) int {
				if *point <= bad {
					panic("dropped the coin")
				}
				if (*point-from+circle)%circle < length {
					return 1
				}
				return 0
			}}, nil
		},
	}
	sign := sim.Policy[int, int]{
		Name: "sign", Source: code, Params: []sim.Param{sim.Int("sign", 0, 0, 2, "rock, paper or scissors")},
		New: func(seat sim.Seat) (sim.Agent[int, int], error) {
			sign := seat.Params.Int("sign")
			return sim.Agent[int, int]{Act: func(*int) int { return sign }}, nil
		},
	}
	return []*sim.Binding{sim.Bind(coin, arc), sim.Bind(hands, sign)}
}

var coin = sim.Game[int, int]{
	Info: sim.Info{
		Name: "coin", Sides: []sim.Side{{Name: "player"}, {Name: "house"}},
		Params: []sim.Param{
			sim.Number("bonus", 0, -1, 1, "added to the player's rate"),
			sim.Number("tilt", 0, 0, 1, "the chance of a draw, decided first"),
			sim.Int("idle", 0, 0, 1<<50, "changes nothing"),
			sim.Int("deep.idle", 0, 0, 100, "changes nothing, but must not exceed idle"),
			sim.Choice("face", []string{"heads", "tails"}, "changes nothing"),
			sim.Text("note", "", "changes nothing"),
		},
		Ends:    []string{"landed", "edge"},
		Metrics: []sim.Metric{{Name: "spins"}, {Name: "payout", Decimals: 2}},
		Length:  "spins",
	},
	Source: fstest.MapFS{},
	New: func(settings sim.Values) (sim.Loop[int, int], error) {
		if settings.Int("deep.idle") > settings.Int("idle") {
			return nil, sim.BadParam("deep.idle", "it exceeds idle")
		}
		draws, point := settings.Scaled("tilt", circle), 0
		return func(p *sim.Play[int, int]) sim.Result {
			point, p.Metrics[0] = p.Rand.IntN(circle), int64(1+p.Rand.IntN(20))
			if p.Rand.IntN(circle) < draws {
				return sim.Result{End: 1}
			}
			won := p.Agents[0].Act(&point)
			p.Metrics[1] = int64(1000 * won) // 10.00
			return sim.Result{Winners: sim.Only(1 - won)}
		}, nil
	},
}

// hands is rock, paper, scissors. The left seat wins one game in five outright.
var hands = sim.Game[int, int]{
	Info: sim.Info{
		Name: "hands", Sides: []sim.Side{{Name: "left"}, {Name: "right"}}, Symmetric: true,
		Params:  []sim.Param{sim.Number("bonus", 0, 0, 1, "changes nothing")},
		Ends:    []string{"shown"},
		Metrics: []sim.Metric{{Name: "left_sign"}, {Name: "right_sign"}},
	},
	Source: fstest.MapFS{},
	New: func(sim.Values) (sim.Loop[int, int], error) {
		return func(p *sim.Play[int, int]) sim.Result {
			left, right := p.Agents[0].Act(nil), p.Agents[1].Act(nil)
			p.Metrics[0], p.Metrics[1] = int64(left), int64(right)
			if p.Rand.IntN(5) == 0 {
				return sim.Result{Winners: sim.Only(0)}
			}
			return sim.Result{Winners: [...]sim.Sides{0, sim.Only(0), sim.Only(1)}[(left-right+3)%3]}
		}, nil
	},
}

// Host plays the two games, and the raffles.
var Host = &engine.Host{Games: append(Games(""), raffles...)}
