// Package sim says what a game and a policy are.
//
// A [Game] owns its loop and asks each side's [Agent] for moves through one
// typed call. A [Policy] makes agents. [Bind] joins a game to its policies,
// giving the value that cli.Main and the simtest package take.
//
// A game's result must depend only on its settings and on the random streams
// that it and its agents are handed: no clock, map order or global state.
//
// # For runners
//
// A game or a policy needs none of these. They are exported for sweep itself and for
// package simtest, which play games without knowing their types:
//
//   - [Binding.Open] seats an [Entrant] for each side, and gives a [Match], which plays
//     one [Deal] at a time. [PolicyInfo], [Binding.Policy] and [Binding.Ladder] say who
//     can play.
//   - [Remote] and [Turn] seat a bot or a person. [SideError], [ErrIllegal] and
//     [ErrMalformed] say whose fault ended a game.
//   - [Family] plays one deal for several cells, which may differ in [Binding.SharedKeys].
//   - [Resolve], [Param.Accept], [Info.Check], [Info.KnownTo], [Info.WithDefaults] and
//     [Limits.At] check and complete what a game declares and is given.
//   - [Story.Reset], [Story.Check], [Event] and [FactValue] read what a game has told.
package sim

import (
	"fmt"
	"io/fs"
	"math/bits"
)

// A Game is a set of rules in which a side sees a V and answers with a move M.
//
// A V holds only what its side may know. Bots are sent it, and the legal moves,
// through encoding/json, and their answer is decoded into an M.
type Game[V any, M comparable] struct {
	Info

	// New checks one cell's settings and returns the loop that plays it. It is
	// called for every cell before the first game, and again by each worker,
	// so it should be cheap. The loop is never called concurrently.
	New func(Values) (Loop[V, M], error)

	// Moves appends the legal moves to buf. With it a game gets a "random"
	// policy, bots and play at the terminal.
	Moves func(view *V, buf []M) []M

	// AnyMove lets a bot's move reach the loop although Moves does not list
	// it, for rules under which a bad move is wasted and not forbidden.
	AnyMove bool

	// Prompt shows a person the view and asks for a move, and Parse reads the
	// answer; its error is shown before asking again. Without them a person
	// picks from a numbered list.
	Prompt func(view *V) string
	Parse  func(view *V, typed string) (M, error)

	// Source holds the game's code, usually through //go:embed *.go. Stored
	// results are reused while it stays the same, apart from comments and
	// layout. Without it they are reused only by the very same executable.
	Source fs.FS

	promise promise // see WithTurnLimit, WithStocks and Forkable
}

// A Loop plays one game from set-up to end. It must reset all of its state
// first, since the game before may have been abandoned at any move.
type Loop[V any, M comparable] func(*Play[V, M]) Result

// Play is what a [Loop] plays one game with.
type Play[V any, M comparable] struct {
	// Rand is the stream for the set-up and for chance. Draw the deal from it
	// first, so that rival policies meet the same deals.
	Rand *Rand
	// Agents has an entry for each side, which is zero for an empty seat.
	Agents []Agent[V, M]
	// Seated is the set of sides that have an agent.
	Seated Sides
	// Metrics has an entry for each of Info.Metrics, zero when the game
	// starts. A metric with two decimals is counted in hundredths. One that
	// does not apply to this game is set to [Null].
	Metrics []int64
	// Story takes the game's facts and events. It is nil unless the game is
	// being explained.
	Story *Story

	record func(Frame)
	family *Family // nil unless the game is shared
}

// Recording reports whether this game is being replayed for someone to see.
func (p *Play[V, M]) Recording() bool { return p.record != nil }

// Record adds a frame to the transcript, if there is one. Building a frame
// allocates, so ask [Play.Recording] first.
func (p *Play[V, M]) Record(f Frame) {
	if p.record != nil {
		p.record(f)
	}
}

// Illegal abandons the game because side made a move that the rules forbid.
// It does not return. A bot forfeits; a policy written in Go stops the run.
func (p *Play[V, M]) Illegal(side int, move M) {
	panic(&SideError{Side: side, Err: fmt.Errorf("%w: %+v", ErrIllegal, move)})
}

// A Result is how a game ended.
type Result struct {
	End     int   // index into Info.Ends
	Winners Sides // one side or team is a win; several, or none, a draw
	// Places is optional, and lets a league learn from more than who won. Without
	// Winners, the sides that have the best place win.
	Places Places
}

// MaxSides is the most sides that a game can have.
const MaxSides = 8

// Sides is a set of sides: bit i stands for Info.Sides[i].
type Sides uint8

// Only returns the set that holds just one side.
func Only(side int) Sides { return 1 << side }

// Has reports whether side is in the set.
func (s Sides) Has(side int) bool { return s&Only(side) != 0 }

// Len returns the number of sides in the set.
func (s Sides) Len() int { return bits.OnesCount8(uint8(s)) }
