package study

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// This file lets a study build on what other runs left in the folder. What it finds
// changes as games are played, so it belongs inside a decision that it has [Remember]
// store.

// Leave stores a value as JSON, for any later run of this study in the folder.
func (ev *Evaluator) Leave(name string, value any) error {
	if !ev.plays() {
		return nil // this command holds no lock
	}
	return ev.backend.Runner.Store.Put(noteKey(ev.Kind.Name, name), value)
}

// Left decodes what [Evaluator.Leave] last stored under a name. If there is nothing,
// or the run is to be fresh, it leaves into as it is.
func (ev *Evaluator) Left(name string, into any) error {
	if ev.backend.Fresh {
		return nil
	}
	_, err := ev.backend.Runner.Store.Get(noteKey(ev.Kind.Name, name), into)
	return err
}

// StoredAfter counts the games of a setting that this run can reuse, from the one
// after a number up to the first gap.
func (ev *Evaluator) StoredAfter(setting experiment.Setting, after int64) (int64, error) {
	m := ev.Experiment.ScenarioOf(setting, experiment.Identity{})
	identity, err := ev.backend.Host.Accept(m)
	if err != nil {
		return 0, err
	}
	if err := ev.admit(m); err != nil {
		return 0, err
	}
	run, span := ev.backend.Runner, tally.Span{After: after, Last: math.MaxInt64}
	entries, err := run.Store.Lookup(identity.Key, span)
	if err != nil {
		return 0, err
	}
	// A block that is to be played again still holds its place.
	reuse := journal.Reuse{Stale: run.Reuse.Stale, Retry: true}
	_, gaps := journal.Cover(entries, run.Store.Code(identity.Code), span, reuse)
	return gaps[0].After - after, nil
}

// StoredBefore counts the games of a scenario that were stored before this run's first
// command, from the first game to the first gap or a limit. That stays the same however
// often the run is stopped and resumed, so it needs no [Remember]. Jobs may call it.
func (ev *Evaluator) StoredBefore(id experiment.Identity, limit int64) int64 {
	run := ev.backend.Runner
	later := func(e journal.Entry) bool { return e.Journal() > ev.backend.Before }
	entries := slices.DeleteFunc(slices.Clone(run.Store.Entries(id.Key)), later)
	_, gaps := journal.Cover(entries, run.Store.Code(id.Code), tally.Span{Last: limit}, journal.Reuse{Stale: run.Reuse.Stale, Retry: true})
	if gaps == nil {
		return limit
	}
	return gaps[0].After
}

// Lacks counts as missing some games that an unfinished study cannot yet ask for.
func (ev *Evaluator) Lacks(games int64) { ev.backend.Runner.Counts.Missing.Add(games) }
