// Package external runs bots and games that are programs of their own.
package external

import (
	"errors"
	"time"

	"sweep/sim"
)

// A Command is a program that an experiment file names. It runs with no shell.
type Command struct {
	Words []string `json:"words"`
	// Dir is where it runs, relative to the experiment file's folder.
	Dir string `json:"dir,omitempty"`
	// Files has globs, relative to Dir, of what else its results depend on.
	Files []string `json:"files,omitempty"`
	// Timeout limits one move of a bot, or one answer of a game.
	Timeout time.Duration `json:"timeout"`
}

// A Game is a game in another language.
type Game struct {
	Command Command  `json:"command"`
	Info    sim.Info `json:"info"`
}

// Forfeits names the ways in which a bot loses by failing. Where bots play,
// these follow the game's own ends.
var Forfeits = []string{"forfeit_crash", "forfeit_timeout", "forfeit_malformed", "forfeit_illegal"}

// These index [Forfeits].
const (
	Crash = iota
	Timeout
	Malformed
	Illegal
)

// ErrCommand marks a fault in a command itself, whatever cell it was to play.
var ErrCommand = errors.New("the command cannot run")
