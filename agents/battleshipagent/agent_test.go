package battleshipagent

import (
	"strings"
	"testing"

	"sweep/sim"
	"sweep/sim/simtest"
)

func TestContract(t *testing.T) {
	simtest.Run(t, game, simtest.Options{NoAlloc: true, Games: 12, Settings: []sim.Values{
		board(3, "1"),
		board(3, "3 3"),
		with(board(10, "classic"), "ammo", sim.IntValue(1)),
		with(board(5, "auto"), "ammo", sim.IntValue(100_000)),
		with(board(3, "auto"), "layout", sim.TextValue("A0h3 B0v2 B1h2 C1h1 C2h1")),
		with(board(26, "26 13 "+strings.Repeat("2 1 ", 6)), "ammo", sim.IntValue(25)),
	}})
}

// A change to any of these totals changes what a seed means to users.
func TestRandomStreamsArePinned(t *testing.T) {
	for _, c := range []struct {
		size            int
		shooter, placer string
		want            [2]int64 // shots and kills in 1,000 games
	}{
		{10, "smart", "random", [2]int64{53991, 5000}},
		{10, "smart", "apart", [2]int64{56739, 5000}},
		{10, "smart", "edges", [2]int64{54910, 5000}},
		{10, "density", "random", [2]int64{44491, 5000}},
		{10, "clean", "random", [2]int64{60088, 5000}},
		{10, "gambler", "random", [2]int64{95390, 5000}},
		{7, "gambler", "random", [2]int64{47319, 5000}},
		{10, "random", "random", [2]int64{198085, 3093}},
	} {
		var got [2]int64
		m := open(t, game, board(c.size, "classic"), c.shooter, c.placer)
		play(t, m, 1000, func(sim.Result) { got[0], got[1] = got[0]+m.Metrics[0], got[1]+m.Metrics[2] })
		if got != c.want {
			t.Errorf("%s against %s on %d gives %v, want %v", c.shooter, c.placer, c.size, got, c.want)
		}
	}
}
