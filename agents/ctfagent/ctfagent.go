// Package ctfagent holds the policies for ctf. They use only what the game
// exports, as an outside policy would.
package ctfagent

import (
	"sweep/sim"
	"sweep/sim/ctf"
)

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

// A choice keeps the move of least cost among those it is offered, breaking ties
// at random. Before any offer it is a pass.
type choice struct {
	rand       *sim.Rand
	move       ctf.Move
	cost, ties int
}

func (c *choice) offer(move ctf.Move, cost int) {
	if c.ties == 0 || cost < c.cost {
		c.move, c.cost, c.ties = move, cost, 1
	} else if cost == c.cost {
		if c.ties++; c.rand.IntN(c.ties) == 0 {
			c.move = move
		}
	}
}

func walk(to ctf.Square) ctf.Move { return ctf.Move{Action: ctf.Walk, To: to} }
