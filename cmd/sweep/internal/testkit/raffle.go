package testkit

import (
	"testing/fstest"

	"sweep/sim"
)

// raffles are games of pure chance for four seats, in which the parameters are the
// true rates. In "raffle" each side plays for itself, "pairs" has two teams, "crew"
// has one, and nobody wins "solitaire".
var raffles = []*sim.Binding{
	raffle("raffle", func(*sim.Info) {}),
	raffle("pairs", func(info *sim.Info) {
		info.Teams = []sim.Team{{Name: "ns", Sides: []string{"north", "south"}}, {Name: "ew", Sides: []string{"east", "west"}}}
	}),
	raffle("crew", func(info *sim.Info) {
		info.Teams = []sim.Team{{Name: "all", Sides: []string{"north", "east", "south", "west"}}}
	}),
	raffle("solitaire", func(info *sim.Info) { info.NoWinners = true }),
}

func raffle(name string, change func(*sim.Info)) *sim.Binding {
	info := sim.Info{
		Name: name, Sides: []sim.Side{{Name: "north"}, {Name: "east"}, {Name: "south"}, {Name: "west"}},
		Params: []sim.Param{
			sim.Number("n", 0.25, 0, 1, "north's chance"),
			sim.Number("e", 0.25, 0, 1, "east's"),
			sim.Number("s", 0.25, 0, 1, "south's; west has the rest, except in crew"),
			sim.Number("stall", 0, 0, 1, "the chance of ending by timeout"),
			sim.Number("length", 20, 0, 40, "the mean of turns, which is 0 or 40"),
			sim.Number("luck", 0, 0, 1, "the chance that the prize is 1,000, and not 0"),
			sim.Number("gift", 1, 0, 1, "the chance that there is a prize"),
			sim.Number("crash", 0, 0, 1, "the share of games that crash, which are the last of west's"),
		},
		Ends:    []string{"drawn", "timeout"},
		Metrics: []sim.Metric{{Name: "turns"}, {Name: "prize"}},
		Limits:  map[string]sim.Limits{"turns": {Low: sim.IntValue(0), High: sim.IntValue(40)}},
	}
	change(&info)
	return sim.Bind(sim.Game[int, int]{
		Info: info, Source: fstest.MapFS{},
		New: func(settings sim.Values) (sim.Loop[int, int], error) { return raffleLoop(&info, settings), nil },
	})
}

func raffleLoop(info *sim.Info, settings sim.Values) sim.Loop[int, int] {
	arc := func(name string) int { return settings.Scaled(name, circle) }
	tickets := []int{arc("n"), arc("e"), arc("s"), circle}
	stall, long, luck, gift, crash := arc("stall"), arc("length")/40, arc("luck"), arc("gift"), arc("crash")
	return func(p *sim.Play[int, int]) (result sim.Result) {
		happens := func(arc int) bool { return p.Rand.IntN(circle) < arc }
		point := p.Rand.IntN(circle)
		if point >= circle-crash {
			panic("lost the ticket")
		}
		winner := 0
		for point >= tickets[winner] {
			point -= tickets[winner]
			winner++
		}
		if !info.NoWinners && !(info.Cooperative() && winner == 3) {
			result.Winners = sim.Only(winner)
		}
		if happens(stall) {
			result.End = 1
		}
		if happens(long) {
			p.Metrics[0] = 40
		}
		if happens(luck) {
			p.Metrics[1] = 1000
		}
		if !happens(gift) {
			p.Metrics[1] = sim.Null
		}
		return result
	}
}
