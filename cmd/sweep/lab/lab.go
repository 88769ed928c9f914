// Package lab is sweep as a library. A program or a test asks a study of an
// experiment, or opens a run folder, and gets values back:
//
//	answer, err := lab.New(sim.Bind(mygame.Game)).Ask(ctx, lab.Question{Study: "balance", File: "rules.toml"})
//
// It gives the same answers, and writes the same folders, as the command line.
package lab

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

// A Lab answers questions about some games. It is safe for concurrent use, though
// only one question at a time may write to a run folder.
type Lab struct {
	games []*sim.Binding
}

// New returns a Lab for these games. It also plays any external game.
func New(games ...*sim.Binding) *Lab { return &Lab{games: games} }

// A Question asks a study of an experiment. Only Study and one of File and TOML
// are needed.
type Question struct {
	// Study is a command's name, such as "run", "balance" or "compare".
	Study string
	// Switches turns on the study's own flags, such as "best".
	Switches []string

	// File is the path of the experiment file. TOML, if set, stands for its text.
	// Commands are found from its folder.
	File, TOML string
	// Set fixes grid keys, sides, parameters of variants and other keys of the file, as --set does.
	Set sim.Values
	// Games, unless it is 0, is as --games.
	Games int64
	// Time, unless it is 0, is as --time: play stops after so long, and the answer is
	// then Unfinished. It is an error if too few games have finished for any answer.
	Time time.Duration

	// Out is the run folder, whose stored games are reused. If it is empty, nothing
	// is kept.
	Out string
	// Label, if set, names the answer in the folder's history, as --label does.
	Label string
	// Reuse is as --reuse: the caller's word that a program, or Go code with no Source,
	// reads only its folder and files, so that a finished run's games may serve again.
	Reuse bool
	// Plots also writes the charts and the page there.
	Plots bool
	// Workers is how many games to play at once. By default it is all cores.
	Workers int
	// Note, if set, gets the lines that the command writes to standard error while
	// it works. It may be called from any goroutine.
	Note func(line string)
}

// Ask plays whatever games a question needs. Ending ctx stops it, and keeps the
// finished games in the run folder.
func (l *Lab) Ask(ctx context.Context, q Question) (*Answer, error) {
	r, err := q.request()
	if err != nil {
		return nil, err
	}
	if r.Out == "" {
		r.Out, err = os.MkdirTemp("", "sweep-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(r.Out)
	}
	d := &driver.Driver{Games: l.games}
	if q.Note != nil {
		d.Notify = func(level words.Level, text string) { q.Note(level.Line(text)) }
	}
	result, err := d.Ask(ctx, r)
	if err != nil {
		return nil, err
	}
	if result.Answer == nil {
		return nil, errors.New("lab: the Time was up before there was any answer")
	}
	return newAnswer(result), nil
}

func (q *Question) request() (driver.Request, error) {
	if q.File == "" && q.TOML == "" {
		return driver.Request{}, errors.New("lab: a Question needs a File or some TOML")
	}
	if q.Time < 0 {
		return driver.Request{}, errors.New("lab: a Question's Time must not be negative")
	}
	r := driver.Request{
		Study: q.Study, Switches: q.Switches, Out: q.Out, Reuse: q.Reuse,
		Output:  driver.Output{Plots: q.Plots && q.Out != "", Label: q.Label},
		Source:  study.Source{Path: cmp.Or(q.File, "experiment.toml"), Text: q.TOML},
		Workers: cmp.Or(q.Workers, runtime.GOMAXPROCS(0)), Time: q.Time,
	}
	if q.Games != 0 {
		r.Games = strconv.FormatInt(q.Games, 10)
	}
	for _, key := range slices.Sorted(maps.Keys(q.Set)) {
		r.Set = append(r.Set, key+"="+toml.Format(q.Set[key]))
	}
	return r, nil
}

// Open returns the latest answer of a run folder, or with DIR@NUMBER or DIR@LABEL an
// earlier one. It plays no games and writes nothing, so it needs no game, and opens an
// unfinished run too.
func Open(ctx context.Context, dir string) (*Answer, error) {
	result, err := new(driver.Driver).Recall(ctx, dir)
	if err != nil {
		return nil, err
	}
	return newAnswer(result), nil
}
