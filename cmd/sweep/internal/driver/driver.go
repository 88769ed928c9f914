package driver

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/sim"
)

// A Driver serves one program's games.
type Driver struct {
	Games []*sim.Binding
	// Notify, if set, gets each line that the user should see besides the answer.
	Notify words.Notify
	// Watch, if set, is called as play or another step starts, and what it returns once that ends.
	// Meanwhile it may call progress from any goroutine.
	Watch func(progress func() Progress) (stop func())
	// Show, if set, gets the result as soon as its tables are written, or have failed
	// to be. The charts and the sample games follow, and can take much longer.
	Show func(*Result)
}

// A Result is an answer, with how it came about.
type Result struct {
	*answer.Answer // nil for a shard, or if the time ran out before there was any
	// Dir is its run folder, and Number its place in the history there.
	Dir    string
	Number int
	// Written is the folder that has got its files, if any has.
	Written        string
	Played, Reused int64 // games
	// Notes has what the user should know about the charts.
	Notes []string

	// manifest is that of the run that it answers, unless it came from the history.
	manifest    *folder.Manifest
	kept        []folder.File // its files in the history
	isLatest    bool          // whether it came from there, and answers the latest run
	isRepeat    bool          // whether it came from there, and its tables would be written as they were
	spoolsSaved bool          // whether the answer's Spools are in the folder
}

// An InputError is a fault in what was asked. Nothing stored has changed.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }

func (e *InputError) Unwrap() error { return e.Err }

// badInput takes nil too.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return &InputError{err}
}

func badInputf(format string, args ...any) error { return badInput(fmt.Errorf(format, args...)) }

// An InterruptedError ends a run whose context ended. It says how to go on.
type InterruptedError struct {
	Advice string
	Cause  error
}

func (e *InterruptedError) Error() string { return "interrupted; " + e.Advice }

func (e *InterruptedError) Unwrap() error { return e.Cause }

// show passes a result to Show, if that is set.
func (d *Driver) show(result *Result) {
	if d.Show != nil {
		d.Show(result)
	}
}
