// Package battleshipagent holds the built-in shooters and placers of battleship.
package battleshipagent

import (
	"io/fs"

	"sweep/sim"
	"sweep/sim/battleship"
)

type (
	policy = sim.Policy[battleship.View, battleship.Move]
	agent  = sim.Agent[battleship.View, battleship.Move]
)

// shooter declares a shooter, given how to make its agent for a board size. The agent
// must pay no heed to its ammo.
func shooter(name, help string, source fs.FS, build func(seat sim.Seat, size int) agent) policy {
	return policy{
		Name: name, Help: help, Sides: []string{"shooter"}, Source: source,
		New: func(seat sim.Seat) (agent, error) { return build(seat, seat.Settings.Int("board_size")), nil },
	}.Ignoring("ammo")
}

func fire(row, col int) battleship.Move {
	return battleship.Move{At: battleship.Square{Row: row, Col: col}}
}
