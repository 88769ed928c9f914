package search

import "sweep/sim"

// A Stepper plays the simulated games of one choice, and so is all that a [Searcher] knows
// of a game. One steps turn.Rules, and a runner has another that steps a process.
//
// Each simulation is played in a lane, which keeps its state from one step to the next.
// An M names a move, and may be just its index. A stepper may make forced moves by itself.
// Where sides move at once it takes their choices one by one, the searching side's first,
// and changes nothing until it has them all.
type Stepper[M any] interface {
	// Advance takes each step, and writes where it stopped at the same index.
	Advance(steps []Step[M], stops []Stop[M]) error
}

// A Choice is the position that is searched from.
type Choice[M any] struct {
	// Moves has those that are worth trying. Their order breaks ties, so it should be random.
	Moves []M
	// AtOnce says that other sides choose at the same time.
	AtOnce bool
	// Hidden says that sides know different things, so that no two may share a tree.
	Hidden bool
	// ExactKeys says that nothing is hidden, and that equal keys mean equal states.
	ExactKeys bool
	// Guided says that simulations are finished by a policy, and not at random.
	Guided bool
}

// A Step moves one lane on.
type Step[M any] struct {
	Lane int
	// Start has the lane begin again, from a guess at the position. Seed decides that guess,
	// and all chance that follows it.
	Start bool
	Seed  uint64
	// Moves has the next choices. After them the stepper chooses by itself, until the game
	// is over or a side in Watch has a choice.
	Moves []M
	Watch sim.Sides
}

// A Stop is where a step ended: at the end of the game, or at a choice.
type Stop[M any] struct {
	// Certain says that the step's Moves were all that led here: it drew no chance, made no
	// choice by itself, and applied no moves that were made at once.
	Certain bool

	Over    bool
	Winners sim.Sides
	// Metric is the one that the search plays for, if it plays for one. It may be sim.Null.
	Metric int64
	// Length counts the moves since the lane began.
	Length int

	// Side is to choose among Moves, which are valid until the next call. Key stands for what
	// it knows.
	Side   int
	Moves  []M
	Key    uint64
	AtOnce bool
}
