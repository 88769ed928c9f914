package experiment

import (
	"slices"
)

// This file reads the keys that say what a program is given.

// Repeatable reports whether a game is the same each time that it is played, which
// it is unless some command has repeatable = false.
func (e *Experiment) Repeatable() bool {
	if e.External != nil && e.External.Command.Unrepeatable {
		return false
	}
	for _, agent := range slices.Concat(e.Agents...) {
		if agent.Bot != nil && agent.Bot.Unrepeatable {
			return false
		}
	}
	return true
}
