package compare_test

import (
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// A bid is what an agent makes of a deal, which is a number from 0 to 999.
type bid struct {
	points int64
	null   bool
}

// bidder scores the deal's last two digits and its skill. In the deals below `rare` it
// instead does what `then` says. The deals below `mute` have no points.
var bidder = sim.Policy[int, bid]{
	Name: "bidder", Source: fstest.MapFS{},
	Params: []sim.Param{
		sim.Int("skill", 0, -1000, 1000, "added to its points"),
		sim.Int("rare", 0, 0, 1000, "deals in a thousand"),
		sim.Choice("then", []string{"bust", "crash"}, "what it does in those"),
		sim.Int("mute", 0, 0, 1000, "deals in a thousand"),
		sim.Int("above", 100, 0, 100, "it fails, or is mute, only where the digits are at least this"),
	},
	New: func(seat sim.Seat) (sim.Agent[int, bid], error) {
		p := seat.Params
		skill, rare, mute, above, crashes := p.Int("skill"), p.Int("rare"), p.Int("mute"), p.Int("above"), p.Text("then") == "crash"
		return sim.Agent[int, bid]{Act: func(deal *int) bid {
			switch {
			case crashes && (*deal < rare || *deal%100 >= above):
				panic("out of its depth")
			case *deal < rare:
				return bid{points: -10_000}
			}
			return bid{points: int64(*deal%100 + skill), null: *deal < mute || *deal%100 >= above}
		}}, nil
	},
}

// table is a game in which the most points win, and the first seat has a head start.
// A side alone wins with under 50.
func table(name string, sides []string, change func(*sim.Info)) *sim.Binding {
	info := sim.Info{Name: name, Ends: []string{"counted"}, Params: []sim.Param{sim.Int("start", 0, -1000, 1000, "the first seat's")}}
	for _, side := range sides {
		info.Sides = append(info.Sides, sim.Side{Name: side})
		info.Metrics = append(info.Metrics, sim.Metric{Name: side + "_points"})
	}
	info.Metrics[0].Lead = true
	if change != nil {
		change(&info)
	}
	newLoop := func(settings sim.Values) (sim.Loop[int, bid], error) {
		start := int64(settings.Int("start"))
		return func(p *sim.Play[int, bid]) sim.Result {
			deal, winner := p.Rand.IntN(1000), 0
			points := make([]int64, len(sides))
			points[0] = start
			for side := range sides {
				b := p.Agents[side].Act(&deal)
				points[side] += b.points
				p.Metrics[side] = points[side]
				if b.null {
					p.Metrics[side] = sim.Null
				}
				if points[side] > points[winner] {
					winner = side
				}
			}
			if info.NoWinners || len(sides) == 1 && points[0] >= 50 {
				return sim.Result{}
			}
			return sim.Result{Winners: sim.Only(winner)}
		}, nil
	}
	return sim.Bind(sim.Game[int, bid]{Info: info, Source: fstest.MapFS{}, New: newLoop}, bidder)
}

// limit declares that every side's points lie from low to 200.
func limit(info *sim.Info, low int) {
	info.Limits = map[string]sim.Limits{}
	for _, metric := range info.Metrics {
		info.Limits[metric.Name] = sim.Limits{Low: sim.IntValue(low), High: sim.IntValue(200)}
	}
}

var host = &engine.Host{Games: append(testkit.Games(""),
	table("solo", []string{"me"}, nil),
	table("scoring", []string{"me"}, func(info *sim.Info) {
		info.NoWinners = true
		limit(info, -50)
	}),
	table("limited", []string{"me"}, func(info *sim.Info) { limit(info, 0) }),
	table("risky", []string{"me"}, func(info *sim.Info) { limit(info, -10_000) }),
	table("pair", []string{"one", "two"}, func(info *sim.Info) {
		info.Symmetric = true
		limit(info, -50)
	}),
	table("partners", []string{"one", "two"}, func(info *sim.Info) {
		info.Symmetric, info.Teams = true, []sim.Team{{Name: "us", Sides: []string{"one", "two"}}}
	}),
	table("trio", []string{"one", "two", "three"}, func(info *sim.Info) { limit(info, -50) }),
	table("bridge", []string{"north", "east", "south", "west"}, func(info *sim.Info) {
		info.Teams = []sim.Team{{Name: "ns", Sides: []string{"north", "south"}}, {Name: "ew", Sides: []string{"east", "west"}}}
	}),
)}

func newBench(t *testing.T, switches ...string) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host, b.Switches = host, switches
	return b
}

// arcs has agents that win on nested arcs, apart from "apart".
const arcs = `game = "coin"
variants.all = { policy = "arc", params.rate = 1 }
variants.zero = { policy = "arc", params.rate = 0 }
variants.good = { policy = "arc", params.rate = 0.8 }
variants.twin = { policy = "arc", params.rate = 0.8 }
variants.near = { policy = "arc", params.rate = 0.47 }
variants.apart = { policy = "arc", params.from = 0.5 }
`

const bidders = `variants.up = { policy = "bidder", params.skill = 30 }
variants.down = { policy = "bidder", params.skill = -30 }
variants.crasher = { policy = "bidder", params = { then = "crash", above = 60 } }
variants.wreck = { policy = "bidder", params = { then = "crash", above = 0 } }
variants.quiet = { policy = "bidder", params.mute = 500 }
variants.quiet_up = { policy = "bidder", params = { mute = 500, skill = 30 } }
`
