package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/shard"
	"sweep/cmd/sweep/internal/study"
)

func (a *app) mergeCommand() *cobra.Command {
	var out, format string
	var noPlots bool
	command := &cobra.Command{
		Use:   "merge --out DIR SHARD...",
		Short: "Join the shards of a run into a run folder",
		Long: `Merge joins the folders of sweep run --shard I/N, and writes what a run on one
machine would have. If any games are missing it names their shards, and writes
nothing. It runs no commands, and leaves the shards as they are.`,
		Example:           "  sweep merge --out results/ctf results/ctf-shard-*",
		Args:              arguments(1, 2*shard.MaxCount),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, dirs []string) error {
			if out == "" {
				return badInputf("merge needs a folder to write to: %s", c.UseLine())
			}
			return a.merge(c.Context(), out, dirs, format, !noPlots)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the run folder to write, `DIR`")
	_ = command.MarkFlagDirname("out")
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	command.Flags().BoolVar(&noPlots, "no-plots", false, "write no charts and no page")
	return command
}

func (a *app) merge(ctx context.Context, out string, dirs []string, format string, plots bool) error {
	set, err := shard.Open(ctx, dirs, out, a.openStore)
	if lacking, ok := errors.AsType[*shard.Lacking](err); ok {
		return badInputf("%w, so nothing was merged. To play what is lacking, with the path of %s if it is elsewhere:%s",
			err, lacking.Manifest.Experiment.File, shardCommands(lacking, filepath.Dir(filepath.Clean(dirs[0]))))
	}
	if ctx.Err() != nil || err != nil {
		return cmp.Or(context.Cause(ctx), badInput(err))
	}
	defer set.Close()
	f, err := folder.Lock(out)
	if err != nil {
		return badInput(err)
	}
	defer f.Unlock()
	if err := a.takeOver(f, set.Experiment(), folder.Shard{}); err != nil {
		return err
	}
	if err := set.MergeInto(ctx, f); err != nil {
		return err
	}
	results, err := a.recall(ctx, out)
	if err != nil {
		return err
	}
	e := results.Experiment
	a.note("Merged %s: %s.", text.Plural(set.Count(), "shard"), text.Plural(e.GamesPerCell*int64(len(e.Cells)), "game"))
	samples := func() ([]replay.Sample, error) {
		if host := (&matchup.Host{Games: a.games}); playsAlike(host, e) {
			return replay.RecordSamples(ctx, f, host, results, a.note)
		}
		return replay.StoredSamples(out, results)
	}
	return a.publish(ctx, f, results, report.Options{Plots: plots, Samples: samples}, format)
}

// shardCommands gives a line to each of the first few shards that are lacking. One
// with no folder yet goes into home, beside the others.
func shardCommands(l *shard.Lacking, home string) (lines string) {
	const most = 5
	run := text.Command(&study.Results{Question: study.Question{Experiment: l.Manifest.Experiment, Purpose: l.Manifest.Purpose}})
	for i, index := range l.Shards {
		if i == most {
			return lines + "\n  and likewise for the others"
		}
		lines += fmt.Sprintf("\n  %s --shard %d/%d", run, index, l.Manifest.Shard.Count)
		name := folderName(l.Manifest.Experiment, folder.Shard{Index: index, Count: l.Manifest.Shard.Count})
		if dir := cmp.Or(l.Dirs[index], filepath.Join(home, name)); dir != filepath.Join(resultsDir, name) {
			lines += " " + text.Shell("--out", text.Path(dir))
		}
	}
	return lines
}

// playsAlike reports whether host can play e as it was played, with no command.
func playsAlike(host *matchup.Host, e *experiment.Experiment) bool {
	if e.RunsCommands() {
		return false
	}
	for _, m := range e.Matchups() {
		if ours := *m; host.Name(&ours) != nil || ours.Key != m.Key || ours.Code != m.Code {
			return false
		}
	}
	return true
}
