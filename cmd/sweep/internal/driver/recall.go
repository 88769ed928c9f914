package driver

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
)

// A storedRun is a manifest with its study made ready again.
type storedRun struct {
	manifest *folder.Manifest
	question *study.Question
	study    study.Study
	plan     study.Plan
}

func restore(m *folder.Manifest) (*storedRun, error) {
	kind, err := catalog.Stored().Find(m.Study)
	if err != nil {
		return nil, badInput(err)
	}
	run := &storedRun{manifest: m, study: kind.New()}
	run.question = &study.Question{
		Kind: kind, Experiment: m.Experiment, Switches: m.Switches, Check: m.Check, Caveats: slices.Sorted(maps.Values(m.Doubts)),
	}
	err = json.Unmarshal(m.Options, run.study)
	if err == nil {
		run.plan, err = run.study.Plan(run.question)
	}
	if err != nil {
		return nil, badInputf("the stored run of %s cannot be read: %w", m.Experiment.File, err)
	}
	return run, nil
}

// Recall returns the answer that a name stands for: the latest of a folder, or with
// DIR@NUMBER or DIR@LABEL one from its history. It plays no games, runs no command and
// writes nothing.
func (d *Driver) Recall(ctx context.Context, name string) (*Result, error) {
	result, err := d.recall(ctx, name, false)
	if err != nil {
		return nil, err
	}
	result.Answer = result.located()
	return result, nil
}

// recall is [Driver.Recall]. With orEarlier, the last answer stands in for a run that has no
// games. That is only for a reader who sees the warning: a check would pass on it.
func (d *Driver) recall(ctx context.Context, name string, orEarlier bool) (*Result, error) {
	dir, which := splitAnswerName(name)
	h, err := d.openHistory(ctx, dir)
	if err != nil {
		return nil, err
	}
	if which != "" {
		return h.find(which)
	}
	return d.latest(ctx, h, orEarlier)
}

// latest returns the stored answer of a folder's latest run. If that was stopped it has
// none, and is answered from its games.
func (d *Driver) latest(ctx context.Context, h *history, orEarlier bool) (*Result, error) {
	if h.manifestErr != nil {
		return nil, h.manifestErr
	}
	dir, m := h.folder.dir, h.folder.manifest
	if s := m.Shard; s.Count > 0 {
		return nil, badInputf("%s is shard %d of %d, and holds only part of each cell; join the shards first with: sweep merge --out DIR SHARD...", dir, s.Index, s.Count)
	}
	if m.Edited != nil {
		return nil, badInputf("%s: %w%s", dir, editedError(m.Edited, "its command"), h.lastFinished(". The last finished answer is %s"))
	}
	if entry, found := h.entries.Find(strconv.Itoa(m.Answer)); found {
		return h.read(entry)
	}
	result, err := d.answerStopped(ctx, h.folder)
	switch {
	case errors.Is(err, study.ErrNoGames) && orEarlier && h.entries != nil:
		d.Notify.Warnf("the latest run in %s stopped before it had any games, so this is the answer before it.", dir)
		return h.read(h.entries[len(h.entries)-1])
	case errors.Is(err, study.ErrNoGames):
		run, _ := restore(m) // that has just worked
		return nil, badInputf("%s holds no games of its experiment yet%s; play them with: %s", dir, h.lastFinished(" (the last finished answer is %s)"), commandInto(run.question, dir))
	case err == nil && result.Unfinished:
		d.noteFinished(h)
	}
	return result, err
}

// noteFinished says where the last whole answer is, when an unfinished one takes its place.
func (d *Driver) noteFinished(h *history) {
	if note := h.lastFinished("the last finished answer is %s."); note != "" {
		d.Notify.Tell(words.Note, note)
	}
}

// answerStopped answers a folder's latest run from its games.
func (d *Driver) answerStopped(ctx context.Context, r *runFolder) (*Result, error) {
	stored, err := d.viewStore(ctx, r)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	defer d.watchStep("working out the answer")()
	a, err := answerFromGames(ctx, r.manifest, stored)
	if err != nil {
		return nil, err
	}
	d.checkChance(ctx, a, nil)
	return &Result{Answer: a, Dir: r.dir, Reused: a.Games, manifest: r.manifest}, nil
}

// answerFromGames runs a study with nobody to play for it. It returns [study.ErrNoGames]
// if the run has none.
func answerFromGames(ctx context.Context, m *folder.Manifest, stored *journal.Store) (*answer.Answer, error) {
	run, err := restore(m)
	if err != nil {
		return nil, err
	}
	reader := &runner.Runner{Store: stored, Reuse: journal.Reuse{Stale: m.ReuseStale, Retry: true}}
	games, err := study.NewEvaluator(run.question, study.Backend{Runner: reader, Run: m.ID, Before: m.Before})
	if err != nil {
		return nil, err
	}
	defer games.Close()
	a, err := run.study.Run(ctx, games)
	if err != nil {
		return nil, err
	}
	a.Unfinished = a.Unfinished || games.Unfinished()
	a.Games = reader.Counts.Reused.Load()
	return a, nil
}

// Report shows a stored answer, and writes its tables, charts and page again: into out, or
// if that is empty into its own folder. An answer that is named from the history is then
// only shown. If only the writing fails, it returns the result with the error.
func (d *Driver) Report(ctx context.Context, name, out string, plots bool) (*Result, error) {
	dir, which := splitAnswerName(name)
	if which == "" && (out == "" || folder.SameFile(dir, out)) {
		return d.reportInPlace(ctx, dir, plots)
	}
	result, err := d.recall(ctx, name, true)
	if err != nil {
		return nil, err
	}
	if out == "" {
		result.Answer = result.located()
		d.show(result)
		return result, nil
	}
	sample := noSamples // they are kept only for the latest answer
	if result.isLatest {
		sample = storedSamples(dir)
	}
	return result, d.export(ctx, out, result, plots, sample)
}

func (d *Driver) reportInPlace(ctx context.Context, dir string, plots bool) (*Result, error) {
	// This comes before a lock makes it look like a run folder.
	if _, err := folder.ReadHead(dir); err != nil && !errors.Is(err, folder.ErrOld) {
		return nil, badInput(err)
	}
	f, err := d.lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer f.Unlock()
	result, err := d.recall(ctx, dir, true)
	if err != nil {
		return nil, err
	}
	return result, d.publish(ctx, f, result, Output{Plots: plots}, storedSamples(dir))
}
