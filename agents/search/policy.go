// Package search plays any game that is given as turn.Rules, by information-set
// Monte Carlo tree search. docs/search.md describes the method.
//
// The search is handed only its side's views and its side's own random stream.
// Every state that it steps is one that it guessed from a view.
package search

import (
	"cmp"
	"embed"
	"errors"
	"slices"
	"strings"

	"sweep/sim"
	"sweep/sim/turn"
)

//go:embed *.go
var source embed.FS

const (
	defaultEffort = 1000
	maxEffort     = 1_000_000

	// denyNothing is the default of the parameter "without".
	denyNothing = "none"
)

// Policy returns the policy "search" for the game that rules.Game returns.
func Policy[S, V any, M comparable](rules *turn.Rules[S, V, M]) sim.Policy[turn.View[V, M], M] {
	known := func(view *turn.View[V, M]) *V { return &view.Known }
	return WithMemory(rules, func(sim.Seat) (Memory[turn.View[V, M], V, M], error) {
		return Memory[turn.View[V, M], V, M]{Recall: known}, nil
	})
}

// A Memory turns the views of a game, of type G, into the V from which its rules
// guess. Each agent has its own.
type Memory[G, V any, M comparable] struct {
	// Reset forgets the game before. It may be nil.
	Reset func()
	// Recall takes in a view, and returns all that the side now knows.
	Recall func(view *G) *V
	// Moved takes in the move that the side makes at that view. It may be nil.
	Moved func(view *G, move M)
}

// WithMemory returns the policy "search" for a game that has a loop of its own.
// The rules restate the game for the search, which needs their Info, Mover,
// Moves, Apply, Result and Guess, either View or Hints.Key, and Kind if there
// are MoveKinds. Their Source must cover the memory too.
func WithMemory[G, S, V any, M comparable](
	rules *turn.Rules[S, V, M], newMemory func(sim.Seat) (Memory[G, V, M], error),
) sim.Policy[G, M] {
	return sim.Policy[G, M]{
		Name:   "search",
		Help:   "tries each move in many simulated games, guessing whatever it cannot see",
		Params: params(&rules.Info, cmp.Or(rules.Hints.Effort, defaultEffort)),
		Source: sim.JoinSources(rules.Source, source),
		New: func(seat sim.Seat) (sim.Agent[G, M], error) {
			if rules.NoWinners {
				return sim.Agent[G, M]{}, errors.New("search plays to win, and nobody wins this game")
			}
			if err := checkWithout(&rules.Info, seat); err != nil {
				return sim.Agent[G, M]{}, err
			}
			memory, err := newMemory(seat)
			if err != nil {
				return sim.Agent[G, M]{}, err
			}
			s := newSearcher(rules, seat)
			act := func(view *G) M {
				move := s.choose(memory.Recall(view))
				if memory.Moved != nil {
					memory.Moved(view, move)
				}
				return move
			}
			return sim.Agent[G, M]{Reset: memory.Reset, Act: act}, nil
		},
	}
}

func params(info *sim.Info, effort int) []sim.Param {
	kinds := []string{denyNothing}
	for _, side := range info.Sides {
		for _, kind := range info.MoveKinds[side.Name] {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return []sim.Param{
		sim.Int("effort", effort, 1, maxEffort, "games that it simulates for each move"),
		sim.Choice("without", kinds, "a kind of move that it makes only if it has no other"),
	}
}

// checkWithout refuses to deny a side a kind of move that only other sides have.
func checkWithout(info *sim.Info, seat sim.Seat) error {
	side, without := info.Sides[seat.Side].Name, seat.Params.Text("without")
	allowed := append([]string{denyNothing}, info.MoveKinds[side]...)
	if slices.Contains(allowed, without) {
		return nil
	}
	return sim.BadParam("without", "%s has no move of the kind %q; use one of %s", side, without, strings.Join(allowed, ", "))
}
