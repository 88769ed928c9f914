package driver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/words"
)

// A storedRun is a manifest with its study made ready again.
type storedRun struct {
	*folder.Manifest
	question *study.Question
	study    study.Study
	plan     study.Plan
}

func openRun(dir string) (*storedRun, error) {
	m, err := folder.ReadManifest(dir)
	if err != nil {
		return nil, badInput(err)
	}
	run, err := restore(m)
	if err != nil {
		return nil, badInputf("%s cannot be read: %w", dir, err)
	}
	return run, nil
}

func restore(m *folder.Manifest) (*storedRun, error) {
	kind, err := catalog.Stored().Find(m.Study)
	if err != nil {
		return nil, err
	}
	if m.Method > kind.Method {
		return nil, fmt.Errorf("it uses method %d of %s, and this program has up to %d; use a newer sweep", m.Method, kind.Name, kind.Method)
	}
	run := &storedRun{Manifest: m, study: kind.New()}
	run.question = &study.Question{Kind: kind, Experiment: m.Experiment, Switches: m.Switches, Method: m.Method, Caveats: m.Unrepeatable}
	if err := json.Unmarshal(m.Options, run.study); err != nil {
		return nil, err
	}
	run.plan, err = run.study.Plan(run.question)
	return run, err
}

// Recall answers a folder's question from its stored games. It plays none, runs no
// command and writes nothing.
func (d *Driver) Recall(ctx context.Context, dir string) (*Result, error) {
	run, err := openRun(dir)
	if err != nil {
		return nil, err
	}
	if s := run.Shard; s.Count > 0 {
		return nil, badInputf("%s is shard %d of %d, and holds only part of each cell; join the shards first with: sweep merge --out DIR SHARD...", dir, s.Index, s.Count)
	}
	result, err := d.answerStored(ctx, dir, run)
	if errors.Is(err, study.ErrNoGames) {
		return nil, badInputf("%s holds no games of its experiment yet; play them with: %s", dir, run.question.Command())
	}
	return result, err
}

// answerStored returns [study.ErrNoGames] if the run has none.
func (d *Driver) answerStored(ctx context.Context, dir string, run *storedRun) (*Result, error) {
	stored, err := d.openStoreUpTo(dir, run.LastJournal)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	reader := &runner.Runner{Store: stored, Reuse: store.Reuse{Stale: run.ReuseStale, Retry: true}}
	games, err := study.NewEvaluator(run.question, study.Backend{Runner: reader, Run: run.ID})
	if err != nil {
		return nil, err
	}
	defer games.Close()
	a, err := run.study.Run(ctx, games)
	if err != nil {
		return nil, err
	}
	a.Unfinished = a.Unfinished || games.Unfinished()
	if a.Unfinished && run.question.Kind.Check != "" {
		a.CheckFailure = UnfinishedFailure
	}
	return &Result{Answer: a, Dir: dir, Reused: reader.Counts.Reused.Load(), manifest: run.Manifest}, nil
}

// UnfinishedFailure is why no check passes on a run that lacks games.
const UnfinishedFailure = "the run is unfinished"

// Report writes a folder's tables, charts and page again, from its stored games. If
// only the writing fails, it returns the result with the error.
func (d *Driver) Report(ctx context.Context, dir string, plots bool) (*Result, error) {
	if _, err := folder.ReadManifest(dir); err != nil { // before a lock makes it look like a run folder
		return nil, badInput(err)
	}
	f, err := d.lock(dir)
	if err != nil {
		return nil, err
	}
	defer f.Unlock()
	result, err := d.recallFuller(ctx, f)
	if err != nil {
		return nil, err
	}
	return result, d.publish(ctx, f, result, plots, func(cells *answer.Cells) ([]replay.Sample, error) {
		return replay.StoredSamples(dir, cells), nil
	})
}

// recallFuller is [Driver.Recall], unless the latest run stopped with fewer games than
// the one that the folder's tables show. Then it answers that one.
func (d *Driver) recallFuller(ctx context.Context, f *folder.Folder) (*Result, error) {
	latest, latestErr := d.Recall(ctx, f.Dir)
	m := f.Earlier()
	if m == nil || latestErr == nil && !latest.Unfinished {
		return latest, latestErr
	}
	var latestGames int64
	if latestErr == nil {
		latestGames = latest.Reused
	}
	run, err := restore(m)
	if err != nil {
		return latest, latestErr
	}
	earlier, err := d.answerStored(ctx, f.Dir, run)
	if err != nil || earlier.Reused <= latestGames {
		return latest, latestErr
	}
	d.notef("warning: the latest run in %s stopped with %s, so this is the run before it, which has %s. Its code or settings may be out of date.",
		f.Dir, words.Plural(latestGames, "game"), words.Count(earlier.Reused))
	return earlier, nil
}

// Diff says what moved between two run folders.
func (d *Driver) Diff(ctx context.Context, oldDir, newDir string, options diff.Options) (*answer.Answer, error) {
	var runs []*Result
	for _, dir := range []string{oldDir, newDir} {
		run, err := d.Recall(ctx, dir)
		if err != nil {
			return nil, err
		}
		if run.Cells == nil {
			return nil, badInputf("%s holds the answer of %s, which has no cells to compare", dir, run.Study)
		}
		runs = append(runs, run)
	}
	moved, err := diff.New(runs[0].Cells.Summary, runs[1].Cells.Summary, options)
	if err != nil {
		return nil, badInput(err)
	}
	return moved.Answer(runs[0].Unfinished || runs[1].Unfinished), nil
}
