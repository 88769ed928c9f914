package study

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// This file lets a study build on what other runs left in the folder. What it finds
// changes as games are played, so it belongs inside a decision that it has [Remember]
// store.

// Leave stores a value as JSON, for any later run of this study in the folder.
func (ev *Evaluator) Leave(name string, value any) error {
	return ev.writeNote(ev.Kind.Name, name, value)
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

// StoredBefore counts the games that all of some cells had stored before this run's first
// command, from the first game to the first gap or a limit. That stays the same however
// often the run is stopped and resumed, so it needs no [Remember]. Tasks may call it.
func (ev *Evaluator) StoredBefore(limit int64, cells ...int) int64 {
	for _, cell := range cells {
		limit = ev.storedBefore(ev.Experiment.Cells[cell].Identity, tally.Span{Last: limit})
	}
	return limit
}

// storedBefore counts from the start of a span.
func (ev *Evaluator) storedBefore(id experiment.Identity, span tally.Span) int64 {
	run := ev.backend.Runner
	entries := Filter(run.Store.Entries(id.Key), func(e journal.Entry) bool { return e.Journal() <= ev.backend.Before })
	// A block that is to be played again still holds its place.
	reuse := journal.Reuse{Stale: run.Reuse.Stale, Retry: true}
	if _, gaps := journal.Cover(entries, run.Store.Code(id.Code), span, reuse); gaps != nil {
		return gaps[0].After - span.After
	}
	return span.Len()
}

// Lacks counts as missing some games that an unfinished study cannot yet ask for.
func (ev *Evaluator) Lacks(games int64) { ev.backend.Runner.Counts.Missing.Add(games) }
