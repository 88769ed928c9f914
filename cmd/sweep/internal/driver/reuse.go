package driver

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/play/verify"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
)

// newHost returns a host for the programs of an experiment in home, whose run folder is out.
func (d *Driver) newHost(home, out string) *engine.Host {
	host := &engine.Host{Games: d.Games, Dir: home, Notify: d.Notify}
	host.Files.Own = ownPaths(out)
	host.Files.Earlier = folder.ReadStamps[program.Stamp](out)
	host.Files.IsExperiment = d.isExperiment
	return host
}

func (d *Driver) isExperiment(path string) bool { return parse.IsFile(path, d.Games) }

// isVouched reports whether the command itself vouches for its programs.
func (t *task) isVouched() bool { return t.request.Reuse || t.request.ReuseStale }

// admitStored has a guard find which stored games of the file's cells can be trusted, and
// says what is stale before any game is played.
func (t *task) admitStored(ctx context.Context, stored *journal.Store, pool runner.Pool, readOnly bool) error {
	t.guard = &verify.Guard{
		Store: stored, Host: t.host, Pool: pool, Notify: t.driver.Notify,
		Vouched: t.isVouched(), Fresh: t.request.Fresh, ReadOnly: readOnly,
	}
	e := t.question.Experiment
	for i := range e.Cells {
		c := &e.Cells[i]
		err := t.admit(ctx, c.Identity, func() *experiment.Scenario { return e.Scenario(c) })
		if err == nil && c.Mirror != nil {
			err = t.admit(ctx, *c.Mirror, func() *experiment.Scenario { return e.Mirror(c) })
		}
		if err != nil {
			return err
		}
	}
	if last, err := folder.ReadHead(t.request.Out); err == nil && last.Files != nil {
		t.changedFiles = words.Differences(last.Files, t.host.Files.Hashes())
	}
	t.tellOfStale()
	return nil
}

// admit is [verify.Guard.Admit], and counts the games that only --reuse-stale would then reuse.
func (t *task) admit(ctx context.Context, id experiment.Identity, scenario func() *experiment.Scenario) error {
	err := t.guard.Admit(ctx, id, scenario)
	stored := t.guard.Store
	stale := journal.Stale(stored.Entries(id.Key), stored.Code(id.Code), tally.Span{Last: t.plan.LastGame})
	if stale > 0 && !t.staleKeys[id.Key] && !t.request.Fresh && !t.request.ReuseStale {
		t.staleKeys[id.Key] = true
		t.untoldStale += stale
	}
	return err
}

// tellOfStale says how many games have been found stale since it last did.
func (t *task) tellOfStale() {
	if t.untoldStale > 0 {
		t.driver.Notify.Notef("%s could not be reused, since the code that played them has changed%s; --reuse-stale overrides that.",
			words.Plural(t.untoldStale, "stored game"), inBrackets(t.changedFiles))
	}
	t.untoldStale = 0
}

// inBrackets follows a clause with some files, if there are any.
func inBrackets(files []string) string {
	if files == nil {
		return ""
	}
	return " (" + someOf(files) + ")"
}

// someOf lists the first few of some files.
func someOf(files []string) string { return words.Some(files, "file") }

// hasPrograms reports whether any code of the run has files to watch.
func (t *task) hasPrograms() bool {
	return t.question.Experiment.RunsCommands() || t.question.Experiment.Unvouched
}

// watchFiles follows the programs' files while games are played. Stop is told whether all were
// played, and in how long. It fails if somebody edited a file.
func (t *task) watchFiles(ctx context.Context) (stop func(finished bool, played time.Duration) error, err error) {
	if !t.hasPrograms() {
		return func(bool, time.Duration) error { return nil }, nil
	}
	m := t.manifest
	var saveErr error
	stopWatching, err := t.guard.Watch(func(names []string) {
		t.driver.Notify.Warnf("%s changed in mid-run. Unless that is its own output, this run will have no answer.", someOf(names))
		m.Edited = names
		saveErr = t.folder.Save(m)
	})
	if err != nil {
		return nil, err
	}
	return func(finished bool, played time.Duration) (err error) {
		m.Edited, err = stopWatching()
		m.Files = t.host.Files.Hashes() // a study may have seated further programs
		// A shard's games serve only from the store, which has retired them.
		if m.Edited != nil && finished && t.request.Cluster == nil && t.request.Shard.Count == 0 {
			m.Edited = t.guard.RuleOutOutputs(ctx, m.Edited, t.question.Experiment, played)
		}
		if err := cmp.Or(err, saveErr, t.folder.Save(m)); err != nil || m.Edited == nil {
			return err
		}
		return editedError(m.Edited, t.again())
	}, nil
}

// editedError says why a run has no answer.
func editedError(names []string, command string) error {
	return fmt.Errorf("%s changed while the games were played, so they may be of two versions, and there is no answer. Run %s to play them again, or add --reuse-stale if the change did not matter. A file that a command does not read can be listed under its ignore",
		someOf(names), command)
}
