package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/table"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

// A session is one use of run, balance or compare, which differ only in the
// question that they ask.
type session struct {
	*app
	purpose experiment.Purpose
	gate    func(*study.Results) error // behind --check

	out, format       string
	workers           int
	overrides         experiment.Overrides
	noPlots, dryRun   bool
	fresh, reuseStale bool
	best, check       bool
	shard             folder.Shard
	cluster           clusterFlags

	file     string
	host     *matchup.Host
	question study.Question
}

const maxWorkers = 4096

func addWorkersFlag(command *cobra.Command, workers *int) {
	command.Flags().IntVar(workers, "workers", runtime.GOMAXPROCS(0), "how many games to play at once")
	command.Flags().Lookup("workers").DefValue = "all cores"
}

func checkWorkers(workers int) error {
	if workers < 1 || workers > maxWorkers {
		return badInputf("--workers %d: use a number from 1 to %d", workers, maxWorkers)
	}
	return nil
}

// command gives a command the session's flags and action.
func (s *session) command(c *cobra.Command) *cobra.Command {
	c.Args, c.ValidArgsFunction = arguments(1, 1), completeTOML
	c.RunE = func(c *cobra.Command, args []string) error { return s.run(c.Context(), args[0]) }
	flags := c.Flags()
	flags.SortFlags = false
	flags.StringVar(&s.out, "out", "", "the run folder, `DIR` (default results/ and the file's name)")
	_ = c.MarkFlagDirname("out")
	flags.StringVar(&s.overrides.Games, "games", "", "play `N` games a cell, or at most N where play stops early")
	flags.StringVar(&s.overrides.Seed, "seed", "", "use seed `N` in place of the file's")
	flags.StringArrayVar(&s.overrides.Set, "set", nil, "set a grid key, a side or VARIANT.PARAMETER, as `KEY=VALUE`; may be repeated")
	addWorkersFlag(c, &s.workers)
	addChoice(c, &s.format, "format", report.Formats, "what standard output gets")
	flags.BoolVar(&s.noPlots, "no-plots", false, "write no charts and no page")
	flags.BoolVar(&s.dryRun, "dry-run", false, "print the cells, games and estimated time, and write nothing")
	flags.BoolVar(&s.fresh, "fresh", false, "reuse no stored games")
	flags.BoolVar(&s.reuseStale, "reuse-stale", false, "reuse stored games although the code that played them has changed")
	exclusive(c, "fresh", "reuse-stale")
	s.cluster.add(c)
	return c
}

// load checks all that can be checked without running or writing anything.
func (s *session) load(file string) (*study.Plan, error) {
	s.file, s.host = file, &matchup.Host{Games: s.games, Dir: filepath.Dir(file)}
	e, err := experiment.Load(file, s.host, s.purpose, s.overrides)
	if err = cmp.Or(checkWorkers(s.workers), badInput(err)); err != nil {
		return nil, err
	}
	if s.check && s.purpose == experiment.ForCompare && e.Compare.Baseline == "" {
		return nil, badInputf("%s: --check needs an agent to beat; add baseline = \"NAME\" under [compare]", file)
	}
	if s.out == "" {
		s.out = filepath.Join(resultsDir, folderName(e, s.shard))
	}
	s.question = study.Question{Experiment: e, Purpose: s.purpose, Best: s.best}
	if err := applyShard(&s.question, s.shard); err != nil {
		return nil, badInput(err)
	}
	s.notes("note: ", e.Notes)
	plan, err := study.NewPlan(s.question)
	return plan, badInput(err)
}

func (s *session) run(ctx context.Context, file string) error {
	plan, err := s.load(file)
	if err != nil {
		return err
	}
	unrepeatable, err := s.probe(ctx)
	if err != nil {
		return err
	}
	if s.dryRun {
		return s.estimate(ctx, plan)
	}
	// Ending this context kills whatever commands are still running.
	playing, stopPlaying := context.WithCancel(ctx)
	defer stopPlaying()
	pool, closePool, err := s.openPool(playing)
	if err != nil {
		return err
	}
	defer closePool()
	f, err := folder.Lock(s.out)
	if err != nil {
		return badInput(err)
	}
	defer f.Unlock()
	if err := s.takeOver(f, s.question.Experiment, s.shard); err != nil {
		return err
	}
	run, err := s.begin(f, pool, unrepeatable)
	if err != nil {
		return err
	}
	defer run.Store.Close()

	options := report.Options{Plots: !s.noPlots}
	if s.overrides.PerGame {
		spool, err := os.Create(filepath.Join(folder.StoreDir(s.out), "games.spool"))
		if err != nil {
			return err
		}
		defer os.Remove(spool.Name())
		defer spool.Close()
		options.Games = table.NewGames(s.question.Experiment, spool)
		plan.PerGame(options.Games.Add)
	}
	progress := s.showProgress(plan.Games, run)
	results, err := plan.Play(playing, run)
	elapsed := progress.stop()
	if err != nil {
		stopPlaying()
	}
	closePool()
	if err = cmp.Or(err, run.Store.Close()); err != nil {
		return s.explain(ctx, err, run)
	}
	s.account(run, elapsed)
	if s.shard.Count > 0 {
		s.note("Shard %d of %d is in %s. Join all %[2]d with `sweep merge --out DIR SHARD...`.", s.shard.Index, s.shard.Count, s.out)
		return nil
	}
	results.Unrepeatable = unrepeatable
	options.Samples = func() ([]replay.Sample, error) { return replay.RecordSamples(ctx, f, s.host, results, s.note) }
	if err := s.publish(ctx, f, results, options, s.format); err != nil {
		return s.explain(ctx, err, run)
	}
	if s.check {
		if err := s.gate(results); err != nil {
			return &exitError{statusCheckFailed, fmt.Errorf("check failed: %w", err)}
		}
	}
	return nil
}

// probe starts each of the experiment's commands before any game depends on it.
// With a cluster they need only work on the workers.
func (s *session) probe(ctx context.Context) (unrepeatable []string, err error) {
	e := s.question.Experiment
	if !e.RunsCommands() || s.cluster.url != "" {
		return nil, nil
	}
	unrepeatable, err = s.host.Probe(ctx, e.Matchups())
	s.notes("warning: ", unrepeatable)
	return unrepeatable, cmp.Or(context.Cause(ctx), badInput(err))
}

// openPool returns the workers, and a function that may be called more than once
// to let them go.
func (s *session) openPool(ctx context.Context) (runner.Pool, func(), error) {
	if s.cluster.url != "" {
		return s.cluster.connect(ctx, s.app, s.host)
	}
	local := runner.NewLocal(ctx, s.host, s.workers)
	return local, local.Close, nil
}

// begin makes this the folder's run, and opens its store.
func (s *session) begin(f *folder.Folder, pool runner.Pool, unrepeatable []string) (*runner.Runner, error) {
	e := s.question.Experiment
	stored, err := s.openStore(s.out)
	if err != nil {
		return nil, err
	}
	manifest := &folder.Manifest{Purpose: s.purpose, Best: s.best, ReuseStale: s.reuseStale, Shard: s.shard, Unrepeatable: unrepeatable, Experiment: e}
	if e.RunsCommands() {
		s.host.LogDir = folder.LogDir(s.out)
		err = manifest.SetCommandDir(s.out, s.host.Dir)
	}
	if err == nil {
		err = f.Begin(manifest, s.file)
	}
	if err == nil && s.fresh {
		err = f.KeepSamples()
	}
	for i := 0; s.fresh && err == nil && i < len(e.Cells); i++ {
		err = errors.Join(stored.Forget(e.Cells[i].Key), stored.Forget(e.Cells[i].MirrorKey))
	}
	if err != nil {
		return nil, errors.Join(err, stored.Close())
	}
	return &runner.Runner{Store: stored, Pool: pool, Reuse: store.Reuse{Stale: s.reuseStale}}, nil
}

// explain adds to an error what the user can do next.
func (s *session) explain(ctx context.Context, err error, run *runner.Runner) error {
	kept := fmt.Sprintf("%s are stored in %s", text.Plural(run.Counts.Played.Load()+run.Counts.Reused.Load(), "game"), s.out)
	if ctx.Err() != nil {
		again := "the same command"
		if s.fresh {
			again += " without --fresh"
		}
		return &exitError{statusInterrupted, fmt.Errorf("interrupted; %s. Run %s to go on", kept, again)}
	}
	failure, ok := errors.AsType[*runner.GameError](err)
	if !ok {
		return err
	}
	e := s.question.Experiment
	for i := range e.Cells {
		if c := &e.Cells[i]; c.Key == failure.Key || c.MirrorKey == failure.Key {
			command := text.Replay(s.out, i, failure.Game)
			if c.Key != failure.Key {
				command += " --swap"
			}
			return fmt.Errorf("%s, seed %d, %s\nThe finished work is kept. To see this game: %s", e.Describe(i), e.Seed, strings.TrimSpace(err.Error()), command)
		}
	}
	return err
}
