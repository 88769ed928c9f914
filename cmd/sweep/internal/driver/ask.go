package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/play/verify"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/study"
)

// manyCells is where the cells come to take most of the memory.
const manyCells = 5000

// Ask plays what a request needs, and writes its run folder. If only the writing
// fails, it returns the result with the error.
func (d *Driver) Ask(ctx context.Context, r Request) (*Result, error) {
	t, err := d.prepare(ctx, r)
	if err != nil {
		return nil, err
	}
	t.pool, err = t.openPool(ctx)
	defer t.pool.kill()
	if err != nil {
		return nil, err
	}
	defer t.pool.close()
	t.folder, err = d.lock(ctx, t.request.Out)
	if err != nil {
		return nil, err
	}
	defer t.folder.Unlock()
	last, _ := folder.ReadHead(t.request.Out) // nil in a new folder
	if last != nil && last.Shard.Count == 0 && t.request.Shard.Count > 0 {
		return nil, badInputf("%s holds a whole run; give a shard a folder of its own with --out", t.request.Out)
	}
	stored, err := d.openStore(ctx, &runFolder{dir: t.request.Out})
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	t.sample = &verify.Sample{Pool: t.pool}
	t.runner = &runner.Runner{Store: stored, Pool: t.sample, Reuse: journal.Reuse{Stale: t.request.ReuseStale}}
	if err := t.tryAndAdmit(ctx, stored, t.pool); err != nil {
		return nil, err
	}
	if result := t.repeat(last); result != nil {
		return result, d.publish(ctx, t.folder, result, t.request.Output, t.recordSamples)
	}
	games, err := t.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer games.Close()

	result, err := t.play(ctx, games)
	if err == nil && result.Answer != nil {
		if len(t.question.Experiment.Cells) >= manyCells {
			runtime.GC() // or the tables would be written on top of all that play has dropped
		}
		if !result.Unfinished {
			t.manifest.Basis = t.basis()
		}
		err = d.publish(ctx, t.folder, result, t.request.Output, t.recordSamples)
	}
	if err == nil && t.question.Has(study.Apply) {
		err = t.apply(ctx, result)
	}
	if stamps := t.host.Files.Stamps(); t.hasPrograms() && !maps.Equal(stamps, t.host.Files.Earlier) {
		_ = folder.SaveStamps(t.folder, stamps) // without them the next run only reads more
	}
	if result == nil || !result.spoolsSaved {
		d.saveSpooledRows(t.folder, games)
	}
	if result == nil || ctx.Err() != nil {
		return nil, t.advise(ctx, err, games)
	}
	return result, err
}

// recordSamples is a sampler that plays the page's games, unless a program has been
// edited since the run's were played.
func (t *task) recordSamples(ctx context.Context, cells *answer.Cells) ([]replay.Sample, error) {
	samples, err := replay.RecordSamples(ctx, t.folder, t.host, t.request.Workers, cells, t.driver.Notify)
	if edited := t.host.Files.Edited(true); err == nil && edited != nil {
		t.driver.Notify.Notef("the page has no sample games, since %s changed before they were recorded.", someOf(edited))
		return nil, t.folder.KeepSamples()
	}
	return samples, err
}

// prepare checks a request, and starts each of its commands before any game
// depends on it. With a cluster they need only work on the workers.
func (d *Driver) prepare(ctx context.Context, r Request) (*task, error) {
	if err := CheckWorkers(r.Workers); err != nil {
		return nil, err
	}
	stop := d.watchStep("checking the experiment and its files")
	t, err := interruptibly(ctx, func() (*task, error) { return d.load(r) })
	stop()
	if err != nil {
		return nil, err
	}
	if err := t.checkApply(); err != nil {
		return nil, err
	}
	if err := t.checkLimits(ctx); err != nil {
		return nil, err
	}
	e := t.question.Experiment
	if !e.RunsCommands() || r.Cluster != nil {
		return t, nil
	}
	t.warnOfManyCommands()
	t.question.Caveats, err = t.host.Probe(ctx, e.Scenarios())
	d.Notify.Tell(words.Warning, t.question.Caveats...)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	isRefusal := err != nil && !errors.Is(err, program.ErrCommand)
	goesOn := isRefusal && t.question.Kind.Unlisted // as a search does, past a setting that is refused
	if err != nil && !goesOn {
		return nil, badInput(err)
	}
	return t, badInput(parse.Recode(e, t.host))
}

// begin makes this the folder's run.
func (t *task) begin(ctx context.Context) (*study.Evaluator, error) {
	q, stored := t.question, t.runner.Store
	options, err := json.Marshal(t.study)
	if err != nil {
		return nil, err
	}
	m := &folder.Manifest{
		Study: q.Kind.Name, Options: options, Switches: q.StoredSwitches(), Check: q.Check, Experiment: q.Experiment,
		Fresh: t.request.Fresh, ReuseStale: t.request.ReuseStale, Shard: t.request.Shard,
		Retirements: stored.Retirements(), Journal: stored.Journal(),
		Files: t.host.Files.Hashes(), Writes: t.host.Files.Writes(), Doubts: t.host.Doubts(),
	}
	if q.Experiment.Unvouched && !t.isVouched() {
		m.Horizon = stored.Finished()
	}
	if t.hasFile {
		m.Digest = q.Digest
	}
	t.host.LogDir = folder.LogDir(t.request.Out)
	m.SetHome(t.request.Out, t.host.Dir)
	if err := t.folder.Begin(m, t.request.Path); err != nil {
		return nil, err
	}
	t.manifest = m
	backend := t.backend(ctx, t.runner)
	backend.Run, backend.Before, backend.Fresh = m.ID, m.Before, t.request.Fresh
	games, err := study.NewEvaluator(q, backend)
	if err != nil {
		return nil, err
	}
	return games, stored.Flush()
}

// errTimeUp ends the play of a request that has a Time.
var errTimeUp = errors.New("the time is up")

// play runs the study, and then lets the workers go and syncs the store.
func (t *task) play(ctx context.Context, games *study.Evaluator) (*Result, error) {
	run, isShard := t.runner, t.request.Shard.Count > 0
	playing := ctx
	if t.request.Time > 0 {
		var cancel context.CancelFunc
		playing, cancel = context.WithTimeoutCause(ctx, t.request.Time, errTimeUp)
		defer cancel()
	}
	stopWatchingFiles, err := t.watchFiles(ctx)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	stopWatching := t.watch(start)
	a, err := t.study.Run(playing, games)
	elapsed := time.Since(start)
	stopWatching()
	if errors.Is(err, study.ErrNoGames) && isShard {
		err = nil // there are more shards than games
	}
	if err == nil && isShard { // so that a merge can find out that the machines played differently
		controls := verify.PlayControls(ctx, t.host, t.pool, t.question.Experiment.Scenarios(), journal.Controls{})
		err = cmp.Or(context.Cause(ctx), controls.Save(run.Store))
	}
	if err == nil && t.request.Cluster == nil {
		err = t.guard.RuleOutMemory(ctx, t.sample, elapsed)
	}
	if editErr := stopWatchingFiles(err == nil, elapsed); editErr != nil {
		err = editErr
	}
	if err == nil && !isShard {
		run.Store.Finish()
	}
	// The store closes first, or a bot that is killed now might be stored as a forfeit.
	closeErr := cmp.Or(run.Store.Flush(), run.Store.Close())
	timeUp := errors.Is(err, errTimeUp) || errors.Is(err, context.DeadlineExceeded) && context.Cause(playing) == errTimeUp
	if err != nil {
		t.pool.kill()
	}
	t.pool.close()
	if timeUp {
		err = nil
	}
	if err := cmp.Or(err, closeErr); err != nil {
		return nil, err
	}

	t.account(elapsed)
	result := &Result{Dir: t.request.Out, Played: run.Counts.Played.Load(), Reused: run.Counts.Reused.Load(), manifest: t.manifest}
	switch {
	case timeUp:
		result.Answer, err = t.answerSoFar(ctx)
		if err != nil {
			return nil, err
		}
	case isShard:
		t.driver.Notify.Progressf("Shard %d of %d is in %s. Join all %[2]d with `sweep merge --out DIR SHARD...`.",
			t.request.Shard.Index, t.request.Shard.Count, t.request.Out)
	default:
		a.Games = result.Played + result.Reused
		result.Answer = a
		host := t.host
		if t.request.Cluster != nil { // the commands need not work here
			host = nil
		}
		t.driver.checkChance(ctx, a, host)
	}
	return result, nil
}

// answerSoFar answers as `report` would, once the time is up. It returns nil if there
// is nothing to answer from.
func (t *task) answerSoFar(ctx context.Context) (*answer.Answer, error) {
	t.driver.Notify.Progressf("The time is up. Run %s to go on.", t.again())
	if t.request.Shard.Count > 0 {
		return nil, nil
	}
	stored, err := t.driver.answerStopped(ctx, &runFolder{dir: t.request.Out, manifest: t.manifest})
	if errors.Is(err, study.ErrNoGames) {
		t.driver.Notify.Warnf("too few games finished for any answer, so no tables were written. Allow more time.")
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	t.driver.noteFinished(&history{dir: t.request.Out, entries: folder.ReadHistory(t.request.Out)})
	return stored.Answer, nil
}

// again says what goes on with a run that has been stopped.
func (t *task) again() string {
	if t.request.Fresh {
		return "the same command without --fresh"
	}
	return "the same command"
}

// advise adds to an error what the user can do next.
func (t *task) advise(ctx context.Context, err error, games *study.Evaluator) error {
	if ctx.Err() != nil && t.manifest.Edited != nil {
		return &InterruptedError{Cause: context.Cause(ctx), Advice: err.Error()}
	}
	if ctx.Err() != nil {
		kept := words.Plural(t.runner.Counts.Played.Load()+t.runner.Counts.Reused.Load(), "game")
		return &InterruptedError{Cause: context.Cause(ctx), Advice: fmt.Sprintf("%s are stored in %s. Run %s to go on", kept, t.request.Out, t.again())}
	}
	failure, ok := errors.AsType[*runner.GameError](err)
	if !ok {
		return err
	}
	listed := t.question.Experiment
	for _, e := range []*experiment.Experiment{listed, listed.WithCells(games.Invented())} {
		for i, c := range e.Cells {
			swapped := c.Key != failure.Key
			if swapped && (c.Mirror == nil || c.Mirror.Key != failure.Key) {
				continue
			}
			command := words.Replay(t.request.Out, c.Number, failure.Game)
			if swapped {
				command += " --swap"
			}
			return fmt.Errorf("%s, seed %d, %s\nThe finished work is kept. To see this game: %s", e.Describe(i), e.Seed, strings.TrimSpace(err.Error()), command)
		}
	}
	return err
}
