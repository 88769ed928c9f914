// Package study says what a study is, and gives it games.
//
// A study lives in a package of its own, and is listed in package catalog. What it
// decides must depend on fixed game counts alone, never on time or on the order in
// which games finish, so that a run's stored games always give the same answer.
package study

import (
	"context"
	"errors"
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// A Study asks for games and makes an answer of them. Its value holds what its
// table in the file says, and is stored with the run as JSON.
type Study interface {
	// Read decodes the study's table, and lists the file's cells.
	Read(f *parse.File, q *Question) error
	// Plan finds what can be wrong before any game. It is also called on a Study
	// that was stored, so it checks any indexes that the value holds.
	Plan(q *Question) (Plan, error)
	// Run answers the question. Where games are missing it answers from those that
	// there are, and where there are none it returns [ErrNoGames].
	Run(ctx context.Context, games *Evaluator) (*answer.Answer, error)
}

// ErrNoGames is the error of a study that has nothing to answer from.
var ErrNoGames = errors.New("no games are stored")

// ErrDamaged is the error of a stored Study whose indexes are out of range.
var ErrDamaged = errors.New("its options name what is not there")

// A Kind declares a study, and so a command.
type Kind struct {
	Name string
	// These are its help.
	Short, Long, Example string
	Switches             []Switch
	EntryFlags           []EntryFlag
	// Check is the help of --check, or empty if the study has no such gate.
	Check string
	// Shards says that the study heeds [Evaluator.Share], and so takes --shard.
	Shards bool
	// Roster says that the study takes a file that has a [roster].
	Roster bool

	// Table names its table in the file, if it has one. One file may serve several
	// studies, so CheckTable finds the table's faults when another study is asked.
	Table      string
	CheckTable func(f *parse.File) error
	// GamesKey and SearchesSheets are as in [parse.Reading].
	GamesKey       func(root *toml.Node) string
	SearchesSheets bool
	// Unlisted says that the study searches the space. The experiment's cells are then only a
	// few that seat every agent, and it goes on past a setting that is refused.
	Unlisted bool
	// GamesHelp says what --games counts.
	GamesHelp string
	// Files names what it writes besides the files of every run.
	Files []string

	New func() Study
}

// A Switch is a flag of a study's own, which is on or off.
type Switch struct {
	Name, Help string
	Excludes   []string // flags that cannot go with it
	// OutputOnly says that it changes no answer, and so is not stored with the run.
	OutputOnly bool
}

// An EntryFlag is a flag of a study's own. It adds a NAME=VALUE to the table that is
// called Table within the study's, and may be repeated.
type EntryFlag struct{ Name, Help, Table string }

// MaxGames is the GamesKey of a study that stops its cells early.
func MaxGames(*toml.Node) string { return "max_games" }

// A Question is what a study is asked.
type Question struct {
	Kind       *Kind
	Experiment *experiment.Experiment
	Switches   []string // those that are on
	Check      bool     // whether somebody will act on the answer's Check
	// Caveats has a warning for each command that played one game in two ways.
	Caveats []string
	// Digest is the experiment file's.
	Digest string
}

// Has reports whether a switch is on.
func (q *Question) Has(name string) bool { return slices.Contains(q.Switches, name) }

// StoredSwitches returns the switches that the answer depends on.
func (q *Question) StoredSwitches() (names []string) {
	for _, s := range q.Kind.Switches {
		if q.Has(s.Name) && !s.OutputOnly {
			names = append(names, s.Name)
		}
	}
	return names
}

// Command returns the command that asks the question, from the folder of the
// experiment file, with any further arguments.
func (q *Question) Command(more ...string) string {
	command := []string{"sweep", q.Kind.Name, words.Path(q.Experiment.File)}
	for _, name := range q.StoredSwitches() {
		command = append(command, "--"+name)
	}
	return words.Shell(slices.Concat(command, q.Experiment.Flags, more)...)
}

// A Plan says how many games a study may need.
type Plan struct {
	// Games is the most that it plays, and LastGame the highest number of any.
	Games, LastGame int64
	// StopsEarly says that it may play fewer.
	StopsEarly bool
	// Proves has the measures about which it makes claims. A metric among them needs limits.
	Proves []experiment.Measure
}

// Looks yields the spans between one look and the next, up to a cap.
func Looks(limit int64) iter.Seq[tally.Span] { return Spans(limit, stats.NextLook) }

// Spans is [Looks] for other looks. Next returns the first after some games.
func Spans(limit int64, next func(games int64) int64) iter.Seq[tally.Span] {
	return func(yield func(tally.Span) bool) {
		for span := (tally.Span{}); span.Last < limit; {
			span = tally.Span{After: span.Last, Last: min(limit, next(span.Last))}
			if !yield(span) {
				return
			}
		}
	}
}
