package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
)

// A Pool plays blocks, here or elsewhere. It is safe for concurrent use.
type Pool interface {
	// Size is the number of blocks to keep in hand: 1 or more. It may change.
	Size() int
	// Play returns soon after ctx ends. It may return an outcome with an error,
	// for the games that were finished before it.
	Play(ctx context.Context, b *Block) (*Outcome, error)
}

// A Block asks for a span of games in one or more scenarios. It and its
// [Outcome] are plain data.
type Block struct {
	tally.Span
	// Scenarios is nil in the places of those that need not be played.
	Scenarios []*experiment.Scenario `json:"scenarios"`
	Arms      []Arm                  `json:"arms,omitempty"`
	Pairs     []Pair                 `json:"pairs,omitempty"`
	// Budget is how long to play before giving back the rest of the span.
	Budget time.Duration `json:"budget"`
	// PerGame asks for Outcome.Games, of a block with one scenario.
	PerGame bool `json:"per_game,omitempty"`
}

// NewBlock asks for so many games of one scenario, after a number.
func NewBlock(m *experiment.Scenario, after, games int64, budget time.Duration) *Block {
	span := tally.Span{After: after, Last: after + games}
	return &Block{Span: span, Scenarios: []*experiment.Scenario{m}, Budget: budget}
}

// An Arm is what one agent makes of a deal: the sum of its terms.
type Arm []Term

// A Term is one number from one scenario's game. A game that crashed voids the deal
// for its arm, unless the term asks whether it Ended by [experiment.CrashEnd].
type Term struct {
	Scenario int      `json:"scenario"`
	Kind     TermKind `json:"kind"`
	Index    int      `json:"index"` // of the side, metric or end
}

// A TermKind says which number a [Term] is. The keys of stored pairs hold these
// numbers, so each keeps its own.
type TermKind int

const (
	Points TermKind = 0 // a side's share of tally.WinPoints
	Won    TermKind = 1 // 1 if a side's team won alone
	Ended  TermKind = 2 // 1 if the game ended so
	Metric TermKind = 3 // a metric; a game that has none voids the deal for its arm
	Placed TermKind = 4 // the game's sim.Places, for an arm of one term that is listed
)

// A Pair asks for the sums, over deals, of arm A less arm B.
type Pair struct {
	A int `json:"a"`
	B int `json:"b"` // or Alone
	// List asks for the value of an arm that is Alone in each deal as well.
	List bool `json:"list,omitempty"`
}

// Alone as a Pair's B stands for an arm that is always zero.
const Alone = -1

// PrintedGames is the number of games in a block that get a fingerprint.
const PrintedGames = 16

// An Outcome is what came of a block.
type Outcome struct {
	// Span is the part that was played, from the block's start.
	tally.Span
	Tallies []*tally.Tally `json:"tallies"` // by scenario
	Retry   []bool         `json:"retry"`   // by scenario: whether a program timed out, or a bot crashed
	// Prints has, by scenario, the fingerprints of the first [PrintedGames] games.
	Prints []tally.Prints `json:"prints"`
	Pairs  []tally.Paired `json:"pairs,omitempty"`
	// Games has for each game its winners, its end, and then its metrics, which
	// are sim.Null where it has none. For an explained scenario it has the [Events].
	Games   []int64       `json:"games,omitempty"`
	Elapsed time.Duration `json:"elapsed"`
}

// A GameError is a failure in one game, which can be replayed.
type GameError struct {
	Key     string `json:"key"` // of the scenario
	Game    int64  `json:"game"`
	Message string `json:"message"`
	// Refused says that an external game answered with an error of its own.
	Refused bool `json:"refused,omitempty"`
}

func (e *GameError) Error() string { return fmt.Sprintf("game %d: %s", e.Game, e.Message) }

// SplitFailure tells the failure of one game from any other error of [Pool.Play].
func SplitFailure(err error) (*GameError, error) {
	if failure, ok := errors.AsType[*GameError](err); ok {
		return failure, nil
	}
	return nil, err
}
