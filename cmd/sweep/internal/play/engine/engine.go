// Package engine plays single games. An [experiment.Scenario] is all that decides a cell's
// games, a [Host] names it for the store, and a [Worker] opens it as an [Engine].
package engine

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// An Engine plays one scenario's games, in Go or in a process, with or without
// bots. It is valid until its Worker opens another.
type Engine interface {
	// Play plays one deal, passing its frames to record unless that is nil. An
	// error means that the game has no result, not even a forfeit.
	Play(deal sim.Deal, record func(sim.Frame)) (Outcome, error)
}

// An Outcome is how one game went.
type Outcome struct {
	// Result has, for a forfeit, an End that lies past the game's own. For a crash
	// that is counted it has [CrashEnd], and no winners.
	sim.Result
	// Metrics is valid until the next game. It is nil for a forfeit or a crash.
	Metrics []int64
	// Forfeit is set if a bot lost by failing.
	Forfeit *Forfeit
	// Lapse is a bot's fault that fell before the game, and so forfeited nothing.
	Lapse *program.Fault
}

// Crashed reports whether the game had no result.
func (o Outcome) Crashed() bool { return o.End == experiment.CrashEnd }

// Metric returns one of the metrics, and whether this game has it.
func (o Outcome) Metric(i int) (int64, bool) {
	if o.Metrics == nil || o.Metrics[i] == sim.Null {
		return 0, false
	}
	return o.Metrics[i], true
}

// A Forfeit is the fault by which a bot lost.
type Forfeit struct {
	Side int
	*program.Fault
}

// A goEngine plays a game that is written in Go.
type goEngine struct{ match *sim.Match }

func (e goEngine) Play(deal sim.Deal, record func(sim.Frame)) (Outcome, error) {
	result, err := e.match.Play(deal, record)
	return Outcome{Result: result, Metrics: e.match.Metrics}, err
}

// An externalGame is a [program.Table] or a [program.Once].
type externalGame interface {
	Play(deal sim.Deal, record func(sim.Frame)) (sim.Result, error)
	Metrics() []int64
}

// Expect tells an engine that its next games are numbered in order up to last, so that it may
// play several together.
func Expect(e Engine, last int64) {
	if table := tableOf(e); table != nil {
		table.Expect(last)
	}
}

// tableOf returns the table at which an engine plays with no bots, or nil.
func tableOf(e Engine) *program.Table {
	external, _ := e.(externalEngine)
	table, _ := external.game.(*program.Table)
	return table
}

// An externalEngine plays a game that is a program of its own.
type externalEngine struct{ game externalGame }

func (e externalEngine) Play(deal sim.Deal, record func(sim.Frame)) (Outcome, error) {
	result, err := e.game.Play(deal, record)
	return Outcome{Result: result, Metrics: e.game.Metrics()}, err
}
