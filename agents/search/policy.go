// Package search plays any game that is given as rules, by information-set Monte Carlo
// tree search. docs/reference/statistics.md describes the method.
//
// [Policy] and [WithMemory] give the policy "search" for a game in Go. It is handed only
// its side's views and its side's own random stream, and every state that it steps is one
// that it guessed from a view.
//
// The other names are for runners. A [Searcher] knows a game only through a [Stepper], so
// the one search also plays games that are written in other languages. It sends each
// simulation down its tree (simulate.go), choosing by upper bounds (tree.go) or, where sides
// move at once, by regret (regret.go), and proves what it can (proof.go).
package search

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"sweep/sim"
	"sweep/sim/turn"
)

// Source holds the search's code, on which its play depends.
//
//go:embed *.go
var Source embed.FS

const (
	// Name is the policy's.
	Name = "search"
	// Help says what it does, in a line.
	Help = "tries each move in many simulated games, guessing whatever it cannot see"

	defaultEffort = 1000
	maxEffort     = 1_000_000

	// denyNothing is the default of the parameter "without".
	denyNothing = "none"
	// These are the values of the parameter "aim".
	aimHigh, aimLow = "high", "low"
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
		Name:   Name,
		Help:   Help,
		Params: Params(&rules.Info, rules.Hints.Effort),
		Source: sim.JoinSources(rules.Source, Source),
		New: func(seat sim.Seat) (sim.Agent[G, M], error) {
			searcher, err := NewSearcher[M](&rules.Info, seat, 1)
			if err != nil {
				return sim.Agent[G, M]{}, err
			}
			memory, err := newMemory(seat)
			if err != nil {
				return sim.Agent[G, M]{}, err
			}
			stepper := newRulesStepper(rules, seat)
			act := func(view *G) M {
				move := stepper.choose(searcher, memory.Recall(view))
				if memory.Moved != nil {
					memory.Moved(view, move)
				}
				return move
			}
			return sim.Agent[G, M]{Reset: memory.Reset, Act: act}, nil
		},
	}
}

// Params returns the parameters of the search in a game. Effort is the default, or 0 for the
// usual one.
func Params(info *sim.Info, effort int) []sim.Param {
	kinds := []string{denyNothing}
	for _, side := range info.Sides {
		for _, kind := range info.MoveKinds[side.Name] {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	params := []sim.Param{
		sim.Int("effort", cmp.Or(effort, defaultEffort), 1, maxEffort, "games that it simulates for each move"),
		sim.Choice("without", kinds, "a kind of move that it makes only if it has no other"),
	}
	if info.NoWinners {
		params = append(params, sim.Choice("aim", []string{aimHigh, aimLow}, "whether it wants the leading metric high or low"))
	}
	return params
}

// Without returns the kind of move that some parameters deny a side, or "".
func Without(params sim.Values) string {
	if kind := params.Text("without"); kind != denyNothing {
		return kind
	}
	return ""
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
