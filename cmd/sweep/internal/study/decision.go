package study

import (
	"fmt"
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
)

// This file lets a study that builds on other runs' games decide the same again, whatever
// has happened to the folder in between.

// RememberGiven is [Remember] for a decision that rests on more than the question. Given
// spells the rest, and a decision that was made on other grounds is not recalled.
func RememberGiven[T any](ev *Evaluator, name, given string, decide func() (T, error)) (decision T, ok bool, err error) {
	if ev.backend.Host == nil { // a run of format 2 has its decisions under their names alone
		ok, err = ev.backend.Runner.Store.Get(noteKey(ev.backend.Run, "decision "+name), &decision)
		if ok || err != nil {
			return decision, ok, err
		}
	}
	return Remember(ev, name+" given "+experiment.Hash([]byte(given)), decide)
}

// Start spells the state in which the run's first command found the store. It is the same
// however often the run is resumed, and differs if other runs have come in between.
func (ev *Evaluator) Start() string { return fmt.Sprint("after journal ", ev.backend.Before) }

// StoredAtStart counts the games of a setting that this run can reuse and did not play itself,
// from the one after a number up to the first gap. It needs the game, and so belongs inside
// a decision that is remembered.
func (ev *Evaluator) StoredAtStart(setting experiment.Setting, after int64) (int64, error) {
	scenario := ev.Experiment.ScenarioOf(setting, experiment.Identity{})
	identity, err := ev.backend.Host.Accept(scenario)
	if err != nil {
		return 0, err
	}
	if err := ev.admit(scenario); err != nil {
		return 0, err
	}
	return ev.storedBefore(identity, tally.Span{After: after, Last: math.MaxInt64}), nil
}
