package main

import "sweep/sim"

// Steady rolls until its pot reaches a fixed size.
var Steady = sim.Policy[View, Move]{
	Name:   "steady",
	Help:   "rolls until the pot reaches hold_at",
	Params: []sim.Param{sim.Int("hold_at", 20, 1, 1000, "the pot at which it holds")},
	New: func(seat sim.Seat) (sim.Agent[View, Move], error) {
		holdAt := seat.Params.Int("hold_at")
		return sim.Agent[View, Move]{Act: func(v *View) Move {
			if v.Pot >= holdAt {
				return "hold"
			}
			return "roll"
		}}, nil
	},
}.Ignoring("turn_limit")
