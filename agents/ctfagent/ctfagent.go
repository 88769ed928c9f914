// Package ctfagent holds the policies for ctf. They use only what the game
// exports, as an outside policy would.
package ctfagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/ctf"
)

//go:embed *.go
var source embed.FS

type agent = sim.Agent[ctf.View, ctf.Move]

// prefer narrows a set of pieces to those that are wanted, unless none is.
func prefer(set, wanted ctf.Pieces) ctf.Pieces {
	if both := set & wanted; both != 0 {
		return both
	}
	return set
}

// shieldAgainst raises the shield to the side that covers a shooter: north or
// south on an exact diagonal.
func shieldAgainst(here, shooter ctf.Square) ctf.Move {
	facing := ctf.North
	for !facing.Covers(here, shooter) {
		facing++
	}
	return ctf.Move{Action: ctf.Shield, Facing: facing}
}
