package study

import (
	"math"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/store"
)

// This file lets a study build on what other runs left in the folder. What it finds
// changes as games are played, so it belongs inside a decision that it has [Remember]
// store.

// Leave stores a value as JSON, for any later run of this study in the folder.
func (ev *Evaluator) Leave(name string, value any) error {
	if ev.backend.Runner.Pool == nil {
		return nil // this command holds no lock
	}
	return ev.backend.Runner.Store.WriteNote(noteKey(ev.Kind.Name, name), value)
}

// Left decodes what [Evaluator.Leave] last stored under a name. If there is nothing,
// or the run is to be fresh, it leaves into as it is.
func (ev *Evaluator) Left(name string, into any) error {
	if ev.backend.Fresh {
		return nil
	}
	return ev.backend.Runner.Store.ReadNote(noteKey(ev.Kind.Name, name), into)
}

// StoredAfter counts the games of a setting that this run can reuse, from the one
// after a number up to the first gap.
func (ev *Evaluator) StoredAfter(setting experiment.Setting, after int64) (int64, error) {
	identity, err := ev.backend.Host.Accept(ev.Experiment.MatchupOf(setting, engine.Identity{}))
	if err != nil {
		return 0, err
	}
	run, span := ev.backend.Runner, store.Span{After: after, Last: math.MaxInt64}
	entries, err := run.Store.Lookup(identity.Key, span)
	if err != nil {
		return 0, err
	}
	// A block that is to be played again still holds its place.
	reuse := store.Reuse{Stale: run.Reuse.Stale, Retry: true}
	_, gaps := store.Cover(entries, run.Store.Code(identity.Code, identity.FormerCode), span, reuse)
	return gaps[0].After - after, nil
}

// Lacks counts as missing some games that an unfinished study cannot yet ask for.
func (ev *Evaluator) Lacks(games int64) { ev.backend.Runner.Counts.Missing.Add(games) }
