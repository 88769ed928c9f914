// Package driver carries out what is asked of sweep. It owns a run folder's lock,
// its store, the pool of workers and publishing, and never asks which study it is
// driving. The command line and package lab are both thin layers over it.
package driver

import (
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/words"
	"sweep/sim"
)

// A Driver serves one program's games.
type Driver struct {
	Games []*sim.Binding
	// Note, if set, gets each line that the user should see besides the answer. It
	// may be called from any goroutine.
	Note func(line string)
	// Watch, if set, is called as play starts, and what it returns once play ends.
	// Meanwhile it may call progress from any goroutine.
	Watch func(progress func() Progress) (stop func())
	// Show, if set, gets the result as soon as its tables are written, or have failed
	// to be. The charts and the sample games follow, and can take much longer.
	Show func(*Result)
}

// A Result is an answer, with how it came about.
type Result struct {
	*answer.Answer // nil for a shard, or if the time ran out before there was any
	Dir            string
	Played, Reused int64 // games
	// Notes has what the user should know about the charts.
	Notes []string

	manifest    *folder.Manifest // of the run that it answers
	spoolsSaved bool             // whether the answer's Spools are in the folder
}

// An InputError is a fault in what was asked. Nothing stored has changed.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }

func (e *InputError) Unwrap() error { return e.Err }

func badInput(err error) error { return &InputError{err} }

func badInputf(format string, args ...any) error { return badInput(fmt.Errorf(format, args...)) }

// An InterruptedError ends a run whose context ended. It says how to go on.
type InterruptedError struct {
	Advice string
	Cause  error
}

func (e *InterruptedError) Error() string { return "interrupted; " + e.Advice }

func (e *InterruptedError) Unwrap() error { return e.Cause }

func (d *Driver) notef(format string, args ...any) {
	if d.Note != nil {
		d.Note(fmt.Sprintf(format, args...))
	}
}

func (d *Driver) noteAll(prefix string, lines []string) {
	for _, line := range lines {
		d.notef("%s%s", prefix, line)
	}
}

// openStore opens a run folder's journals, and reports any damage to them.
func (d *Driver) openStore(dir string) (*store.Store, error) {
	return d.openStoreUpTo(dir, 0)
}

// openStoreUpTo leaves out the journals after the one numbered last, unless that is 0.
func (d *Driver) openStoreUpTo(dir string, last int) (*store.Store, error) {
	stored, err := store.OpenUpTo(folder.StoreDir(dir), last)
	if err != nil {
		return nil, badInput(err)
	}
	if n := len(stored.Damaged); n > 0 {
		d.notef("warning: skipped %s in the store (%s). Nothing else is lost, and a run plays again whatever it needs of them.",
			words.Plural(n, "damaged line"), strings.Join(stored.Damaged[:min(n, 3)], ", "))
	}
	return stored, nil
}
