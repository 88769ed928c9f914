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
