package ctfagent

import (
	"embed"

	"sweep/agents/search"
	"sweep/sim"
	"sweep/sim/ctf"
	"sweep/sim/turn"
)

//go:embed search.go belief.go guess.go whereabouts.go world.go
//go:embed hunter.go sentinel.go memory.go scout.go ctfagent.go
var searchSource embed.FS

// Search plays either side by trying its moves in games that it guesses from
// what it has seen, and that it finishes as Hunter and Sentinel would.
var Search = search.WithMemory(&searchRules, newSearchMemory)

type searchMemory = search.Memory[ctf.View, belief, ctf.Move]

func newSearchMemory(seat sim.Seat) (searchMemory, error) {
	b, err := newBelief(seat)
	if err != nil {
		return searchMemory{}, err
	}
	return searchMemory{Reset: b.reset, Recall: b.observe, Moved: b.moved}, nil
}

var searchRules = turn.Rules[world, belief, ctf.Move]{
	Info:   ctf.Game.Info,
	Mover:  func(w *world) int { return w.View().Me().Side() },
	Moves:  func(w *world, buf []ctf.Move) []ctf.Move { return ctf.Game.Moves(w.View(), buf) },
	Apply:  func(w *world, move ctf.Move, _ *sim.Rand) { w.Apply(move) },
	Result: (*world).Result,
	Guess:  func(b *belief, r *sim.Rand, w *world) { w.start(b, r) },
	Kind:   func(move ctf.Move) string { return move.Action.String() },
	Hints: turn.Hints[world, ctf.Move]{
		Effort:    100,
		Playout:   (*world).playout,
		Pointless: (*world).pointless,
		Key:       (*world).key,
	},
	// The game's identity outlasts edits that leave its loop playing as it did,
	// and those may still change a ctf.State.
	Source: sim.JoinSources(searchSource, ctf.Game.Source),
}
