package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/store/shard"
)

func (a *app) mergeCommand() *cobra.Command {
	var out, label, format string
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
			output := driver.Output{Plots: !noPlots, Label: label}
			_, err := a.show(format, !noPlots, func() (*driver.Result, error) { return a.driver.Merge(c.Context(), out, dirs, output) })
			return err
		},
	}
	command.Flags().StringVar(&out, "out", "", "the run folder to write, `DIR`")
	_ = command.MarkFlagDirname("out")
	addLabelFlag(command, &label)
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	command.Flags().BoolVar(&noPlots, "no-plots", false, "write no charts and no page")
	return command
}
