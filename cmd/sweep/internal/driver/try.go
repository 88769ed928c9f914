package driver

import (
	"context"
	"errors"
	"time"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/cluster"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
)

// tryTime is how long cells are tried for, once the game has started.
const tryTime = 2 * time.Second

// tryAndAdmit plays the few games that show whether the run can begin, and what it can
// reuse. It stores none of them.
func (t *task) tryAndAdmit(ctx context.Context, stored *journal.Store, pool *pool) error {
	var remote runner.Pool
	if t.request.Cluster != nil {
		remote = pool
		if err := t.tryCommands(ctx, pool.cluster); err != nil {
			return err
		}
	}
	if err := t.tryCells(ctx, stored, remote); err != nil {
		return err
	}
	return t.admitStored(ctx, stored, pool, false)
}

// tryCommands has a cluster's workers probe each command, so that the run knows what a
// local one does. They then play a game with each, which they do only if their copies agree.
func (t *task) tryCommands(ctx context.Context, remote *cluster.Pool) error {
	e := t.question.Experiment
	if !e.RunsCommands() {
		return nil
	}
	for _, m := range engine.WithNewCommands(e.Scenarios()) {
		if err := remote.Probe(ctx, m); err != nil {
			return err
		}
	}
	t.host.Files.Refresh() // the workers may share this folder
	if err := parse.Recode(e, t.host); err != nil {
		return badInput(err)
	}
	for _, m := range engine.WithNewCommands(e.Scenarios()) {
		if _, err := playFirstGame(ctx, remote, m); err != nil {
			return err
		}
	}
	t.question.Caveats = t.host.Warnings()
	return nil
}

// tryCells offers an external game the settings of cells that have no stored games,
// so that one which it refuses is found before the run begins. Remote is nil unless
// the commands are on a cluster.
func (t *task) tryCells(ctx context.Context, stored *journal.Store, remote runner.Pool) error {
	e := t.question.Experiment
	// The probe has tried the first cell, and a search goes on past a refusal.
	if e.External == nil || len(e.Cells) == 1 || t.question.Kind.Unlisted {
		return nil
	}
	pool := remote
	if remote == nil {
		local := runner.NewLocal(ctx, t.trialHost(), 1)
		defer local.Close()
		pool = local
	}
	var start time.Time
	for _, i := range newValuesFirst(e) {
		if len(stored.Entries(e.Cells[i].Key)) > 0 {
			continue
		}
		failure, err := playFirstGame(ctx, pool, e.Scenario(&e.Cells[i]))
		if err != nil {
			return err
		}
		if failure != nil && failure.Refused {
			return badInputf("%s: %s\nNothing was played. Mend that setting, or leave such cells out with where = \"...\"", e.Describe(i), failure.Message)
		}
		if start.IsZero() {
			start = time.Now()
		}
		if time.Since(start) > tryTime {
			break
		}
	}
	return nil
}

// playFirstGame stores nothing. The failure of the game is no error.
func playFirstGame(ctx context.Context, pool runner.Pool, m *experiment.Scenario) (*runner.GameError, error) {
	_, err := pool.Play(ctx, &runner.Block{Span: tally.Span{Last: 1}, Scenarios: []*experiment.Scenario{m}, Budget: time.Second})
	if failure, ok := errors.AsType[*runner.GameError](err); ok {
		return failure, nil
	}
	return nil, err
}

// newValuesFirst orders the cells so that a few of them hold every key's every value.
// It starts from the last, since it is mostly large values that are refused.
func newValuesFirst(e *experiment.Experiment) []int {
	type value struct{ axis, position int }
	seen := map[value]bool{}
	var first, rest []int
	for i := len(e.Cells) - 1; i >= 0; i-- {
		known := len(seen)
		for axis, position := range e.Cells[i].At {
			seen[value{axis, int(position)}] = true
		}
		if len(seen) > known {
			first = append(first, i)
		} else {
			rest = append(rest, i)
		}
	}
	return append(first, rest...)
}

// warnOfManyCommands says why play will be slow, if the workers cannot keep all running.
func (t *task) warnOfManyCommands() {
	commands := map[string]bool{}
	for _, m := range t.question.Experiment.Scenarios() {
		for _, c := range m.Commands() {
			commands[c.Key()] = true
		}
	}
	if kept := engine.KeptPrograms(t.request.Workers); len(commands) > kept {
		t.driver.Notify.Notef("each worker keeps %d of these %d commands running, and may have to start the others again and again. Bots that are one command with different params share a process.", kept, len(commands))
	}
}
