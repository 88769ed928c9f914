// Package turn makes a game from nothing but its rules, where sides move in turns:
// one at a time, or several at once.
//
// The author of a game declares its [Rules]. [Rules.Game] gives the sim.Game,
// with its "random" policy, bots, play at the terminal and replays; the package
// agents/search gives a strong player for the same rules; and simtest.Rules
// tests them.
package turn

import (
	"errors"
	"io/fs"
	"math/bits"

	"sweep/sim"
)

// Rules describe a game whose whole state is an S, in which a side sees a V and
// answers with a move M. Where nothing is hidden, V is S.
//
// The functions are shared by all workers, so they must keep nothing outside
// their arguments. Whatever they need of the settings belongs in the state.
// Every game must come to an end, whichever moves are made.
type Rules[S, V any, M comparable] struct {
	sim.Info

	// Validate checks one cell's settings beyond their declared limits. It is
	// optional, and should return a sim.BadParam.
	Validate func(settings sim.Values) error

	// Start sets up a game. The state still holds the game before, whose slices
	// it may reuse.
	Start func(state *S, setup *Setup)

	// Mover returns the side to move, which may be the side that just moved.
	Mover func(state *S) int

	// Moves appends the mover's legal moves to buf: at least one, unless the
	// game is over. They and their order must follow from the mover's view.
	Moves func(state *S, buf []M) []M

	// Apply makes one of the legal moves, and draws any chance from r.
	Apply func(state *S, move M, r *sim.Rand)

	// AtOnce takes the place of Mover, Moves and Apply where several sides may move at once.
	AtOnce *AtOnce[S, M]

	// Result says how the game ended, and whether it has.
	Result func(state *S) (result sim.Result, over bool)

	// Measure sets the metrics of a finished game, in the order of Info.Metrics.
	// A game with no metrics needs none.
	Measure func(state *S, metrics []int64)

	// These tell the Info.Facts and Info.Events of a game that is being explained:
	// once it is set up, after each move, and when it is over. Each is optional, and
	// must leave the state as it is.
	TellStart func(state *S, story *sim.Story)
	TellMove  func(state *S, side int, move M, story *sim.Story)
	TellEnd   func(state *S, story *sim.Story)

	// View overwrites view with all that a side knows, including whatever it
	// should remember. The view must share no slice or map with the state.
	// Leave it out if nothing is hidden; a shuffled deck is hidden.
	View func(state *S, side int, view *V)

	// Guess overwrites state with one that gives the mover this view, drawing
	// what is hidden from r. It is needed whenever View is.
	Guess func(view *V, r *sim.Rand, state *S)

	// Copy overwrites to with a copy of from. It is needed only if nothing is
	// hidden and an assignment would share something that Apply changes.
	Copy func(from, to *S)

	// Kind names the kind of a move. It is needed with Info.MoveKinds.
	Kind func(move M) string

	// Show pictures a view, for a person who plays and for replays, which add
	// the caption. Without it they show the view's JSON.
	Show func(view *V) sim.Picture

	// Hints are optional help for a search.
	Hints Hints[S, M]

	// Source holds the code of the rules; see sim.Game.
	Source fs.FS
}

// AtOnce has the rules of a turn in which each of some sides chooses a move before it learns
// those of the others. A turn may still have only one.
type AtOnce[S any, M comparable] struct {
	// Movers returns the sides that choose.
	Movers func(state *S) sim.Sides

	// Moves appends the legal moves of one of them to buf, as Rules.Moves does.
	Moves func(state *S, side int, buf []M) []M

	// Apply makes their moves, which are indexed by side. The entries of other sides mean nothing.
	Apply func(state *S, moves []M, r *sim.Rand)
}

// A Setup is what a game starts from.
type Setup struct {
	Settings sim.Values
	Seated   sim.Sides // all of the sides, unless some are optional
	Rand     *sim.Rand // for the deal
}

// Hints make a search stronger or faster, and change no rule. Each function is
// handed a guessed state, and should use only what its mover knows. None is asked
// about a turn that has several movers.
type Hints[S any, M comparable] struct {
	// Effort is the default number of simulations for each move, if not 1,000.
	Effort int

	// Playout picks a legal move quickly. Simulated games are finished with it,
	// and otherwise at random.
	Playout func(state *S, r *sim.Rand) M

	// Pointless reports whether a legal move is never worth trying.
	Pointless func(state *S, move M) bool

	// Key returns a number that stands for what the mover knows. Without it the
	// search hashes the mover's view, leaving out pointers and maps.
	Key func(state *S) uint64
}

// check reports the first function that is missing.
func (r *Rules[S, V, M]) check() error {
	_, viewIsState := any((*V)(nil)).(*S)
	switch at := r.AtOnce; {
	case r.Start == nil || r.Result == nil || at == nil && (r.Mover == nil || r.Moves == nil || r.Apply == nil):
		return errors.New("the rules need Start, Mover, Moves, Apply and Result")
	case at != nil && (at.Movers == nil || at.Moves == nil || at.Apply == nil):
		return errors.New("AtOnce needs Movers, Moves and Apply")
	case at != nil && (r.Mover != nil || r.Moves != nil || r.Apply != nil):
		return errors.New("AtOnce takes the place of Mover, Moves and Apply, so leave those out")
	case (r.View == nil) != (r.Guess == nil):
		return errors.New("the rules need both View and Guess, or neither")
	case r.View == nil && !viewIsState:
		return errors.New("the view and the state are different types, so the rules need View and Guess")
	case len(r.Metrics) > 0 && r.Measure == nil:
		return errors.New("the game has metrics, so the rules need Measure")
	case len(r.Facts)+len(r.Events) > 0 && r.TellStart == nil && r.TellMove == nil && r.TellEnd == nil:
		return errors.New("the game has facts or events, so the rules need TellStart, TellMove or TellEnd")
	case len(r.MoveKinds) > 0 && r.Kind == nil:
		return errors.New("the game has MoveKinds, so the rules need Kind")
	}
	return nil
}

// ToMove returns the sides that choose in this turn. It is empty if Mover names no side.
func (r *Rules[S, V, M]) ToMove(state *S) sim.Sides {
	if r.AtOnce != nil {
		return r.AtOnce.Movers(state)
	}
	return 1 << uint(r.Mover(state))
}

// MovesOf appends the legal moves of one of those sides to buf.
func (r *Rules[S, V, M]) MovesOf(state *S, side int, buf []M) []M {
	if r.AtOnce != nil {
		return r.AtOnce.Moves(state, side, buf)
	}
	return r.Moves(state, buf)
}

// ApplyTurn makes the movers' moves, which are indexed by side.
func (r *Rules[S, V, M]) ApplyTurn(state *S, movers sim.Sides, moves []M, rand *sim.Rand) {
	if r.AtOnce != nil {
		r.AtOnce.Apply(state, moves, rand)
		return
	}
	r.Apply(state, moves[bits.TrailingZeros8(uint8(movers))], rand)
}

// See overwrites view with what a side knows: through View, or as a copy of the
// state if nothing is hidden.
func (r *Rules[S, V, M]) See(state *S, side int, view *V) {
	if r.View != nil {
		r.View(state, side, view)
		return
	}
	r.copy(state, any(view).(*S))
}

// Imagine overwrites state with one that fits the mover's view: through Guess,
// or as a copy of the view if nothing is hidden.
func (r *Rules[S, V, M]) Imagine(view *V, rand *sim.Rand, state *S) {
	if r.Guess != nil {
		r.Guess(view, rand, state)
		return
	}
	r.copy(any(view).(*S), state)
}

func (r *Rules[S, V, M]) copy(from, to *S) {
	if r.Copy != nil {
		r.Copy(from, to)
		return
	}
	*to = *from
}
