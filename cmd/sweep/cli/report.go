package cli

import (
	"bufio"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

func (a *app) reportCommand() *cobra.Command {
	var format string
	var noPlots bool
	command := &cobra.Command{
		Use:   "report DIR",
		Short: "Rewrite a run's tables, charts and page from its stored results",
		Long: `Report plays no games and runs no commands, so it opens any run folder: one that
is unfinished, or whose game this program does not have.`,
		Example:           "  sweep report results/ctf\n  sweep report results/ctf --format markdown",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, args []string) error {
			if _, err := folder.ReadManifest(args[0]); err != nil { // before a lock makes it look like a run folder
				return badInput(err)
			}
			f, err := folder.Lock(args[0])
			if err != nil {
				return badInput(err)
			}
			defer f.Unlock()
			return a.report(c.Context(), f, format, !noPlots)
		},
	}
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	command.Flags().BoolVar(&noPlots, "no-plots", false, "write no charts and no page")
	return command
}

func (a *app) report(ctx context.Context, f *folder.Folder, format string, plots bool) error {
	results, err := a.recall(ctx, f.Dir)
	if err != nil {
		return err
	}
	samples := func() ([]replay.Sample, error) { return replay.StoredSamples(f.Dir, results) }
	return a.publish(ctx, f, results, report.Options{Plots: plots, Samples: samples}, format)
}

// openStore opens a run folder's journals, and reports any damage to them.
func (a *app) openStore(dir string) (*store.Store, error) {
	stored, err := store.Open(folder.StoreDir(dir))
	if err != nil {
		return nil, badInput(err)
	}
	if n := len(stored.Damaged); n > 0 {
		a.note("warning: skipped %s in the store (%s). Nothing else is lost, and a run plays again whatever it needs of them.",
			text.Plural(n, "damaged line"), strings.Join(stored.Damaged[:min(n, 3)], ", "))
	}
	return stored, nil
}

// recall answers a folder's question from its stored games alone.
func (a *app) recall(ctx context.Context, dir string) (*study.Results, error) {
	manifest, err := folder.ReadManifest(dir)
	if err != nil {
		return nil, badInput(err)
	}
	if s := manifest.Shard; s.Count > 0 {
		return nil, badInputf("%s is shard %d of %d, and holds only part of each cell; join the shards first with: sweep merge --out DIR SHARD...", dir, s.Index, s.Count)
	}
	stored, err := a.openStore(dir)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	plan, err := study.NewPlan(study.Question{Experiment: manifest.Experiment, Purpose: manifest.Purpose, Best: manifest.Best, Unrepeatable: manifest.Unrepeatable})
	if err != nil {
		return nil, badInput(err)
	}
	results, err := plan.Play(ctx, &runner.Runner{Store: stored, Reuse: store.Reuse{Stale: manifest.ReuseStale, Retry: true}})
	if err == nil && len(results.Rows) == 0 {
		err = badInputf("%s holds no games of its experiment yet; play them with: %s", dir, text.Command(results))
	}
	return results, err
}

// publish writes the run folder's files, and prints the results. The files come
// first, so that a closed pipe loses none of them.
func (a *app) publish(ctx context.Context, f *folder.Folder, results *study.Results, options report.Options, format string) error {
	notes, writeErr := report.Write(ctx, f, results, options)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	out := bufio.NewWriter(a.stdout)
	warnings, err := report.Print(out, results, format, f.Dir, a.terminal())
	if err := cmp.Or(out.Flush(), err, writeErr); err != nil {
		return err
	}
	a.notes("warning: ", warnings)
	a.notes("note: ", notes)
	if options.Plots {
		a.note("Wrote tables and charts to %s; open %s.", f.Dir, filepath.Join(f.Dir, "report.html"))
	} else {
		a.note("Wrote tables to %s.", f.Dir)
	}
	return nil
}
