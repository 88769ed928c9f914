package main

import (
	"testing"

	"sweep/sim"
	"sweep/sim/simtest"
)

func TestGame(t *testing.T) {
	simtest.Run(t, sim.Bind(Game, Steady), simtest.Options{
		Settings: []sim.Values{{"goal": sim.IntValue(2)}, {"goal": sim.IntValue(300), "head_start": sim.IntValue(299)}},
		NoAlloc:  true,
	})
}
