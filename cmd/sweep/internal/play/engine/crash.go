package engine

import (
	"errors"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/program"
)

// A Crash is a game that went wrong in a way that may not befall the next: it
// panicked, exited, hung, or gave no valid result.
type Crash struct {
	// Cause is one line, which is the same wherever the game is played.
	Cause string
	// MayPass says that the game ran out of time, perhaps for the machine's load.
	MayPass bool
}

// AsCrash describes an error from [Engine.Play]. It reports false for a command
// that cannot start, since then no game can be played.
func AsCrash(err error) (Crash, bool) {
	fault, isFault := errors.AsType[*program.Fault](err)
	if isFault && fault.Starting {
		return Crash{}, false
	}
	// The lines after the first have a stack or a program's standard error.
	cause, _, _ := strings.Cut(err.Error(), "\n")
	const maxCause = 500
	if len(cause) > maxCause {
		cause = cause[:maxCause] + "..."
	}
	return Crash{Cause: strings.ToValidUTF8(cause, "?"), MayPass: isFault && fault.Cause == experiment.ByTimeout}, true
}
