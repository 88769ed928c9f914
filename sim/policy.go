package sim

import (
	"io/fs"
	"slices"
)

// A Policy is a way of playing one or more sides of a game.
type Policy[V any, M comparable] struct {
	Name   string
	Help   string   // one line
	Sides  []string // the sides that it can play; nil means all
	Params []Param  // set and swept through a variant

	// New makes an agent for one seat in one cell, or says why the policy
	// cannot play there. Like Game.New, it should be cheap.
	New func(Seat) (Agent[V, M], error)

	// Source holds the policy's code; see Game.Source.
	Source fs.FS

	promise promise // see Ignoring and Forkable
}

// A Seat is what an agent is told before any game.
type Seat struct {
	Side     int    // index into Info.Sides
	Settings Values // the game's parameters, less those hidden from this side
	Params   Values // the policy's own
	Rand     *Rand  // the side's own stream, seeded anew for each game
	Empty    Sides  // the optional sides that nobody plays in this cell
}

// An Agent plays one side, one game at a time.
type Agent[V any, M comparable] struct {
	// Reset is called before each game. An agent that remembers anything must
	// forget all of it here; one that does not may leave Reset nil.
	Reset func()

	// Act returns the side's move. The view is the game's, and is valid only
	// during the call.
	Act func(view *V) M

	// Memory is for a [Policy.Forkable]. It points to all that the agent remembers,
	// and is nil if that is nothing. It is copied to the same policy's agent in
	// another cell, so if it holds a pointer, slice, map, function or interface,
	// the game does not fork.
	Memory any
}

// PolicyInfo describes a bound policy.
type PolicyInfo struct {
	Name     string
	Help     string
	Sides    Sides
	Params   []Param
	Identity string // changes with any edit that could change its play

	// Source is to a policy what Binding.Source is to a game.
	Source fs.FS

	// Ignores has the keys that were given to [Policy.Ignoring].
	Ignores []string

	forkable bool // see Policy.Forkable
}

// withRandom adds a policy that picks among the legal moves, for the sides that
// have none called "random".
func withRandom[V any, M comparable](g *Game[V, M], policies []Policy[V, M]) []Policy[V, M] {
	random := Policy[V, M]{Name: "random", Help: "picks uniformly among the legal moves", Source: ownSource{}}
	for _, side := range g.Sides {
		if !slices.ContainsFunc(policies, func(p Policy[V, M]) bool { return p.Name == random.Name && p.plays(side.Name) }) {
			random.Sides = append(random.Sides, side.Name)
		}
	}
	if g.Moves == nil || random.Sides == nil {
		return policies
	}
	random.New = func(seat Seat) (Agent[V, M], error) {
		var moves []M
		return Agent[V, M]{Act: func(view *V) M {
			moves = g.Moves(view, moves[:0])
			return moves[seat.Rand.IntN(len(moves))]
		}}, nil
	}
	return append(slices.Clip(policies), random.Ignoring(g.promise.limitKeys()...).Forkable())
}

func (p *Policy[V, M]) plays(side string) bool {
	return p.Sides == nil || slices.Contains(p.Sides, side)
}
