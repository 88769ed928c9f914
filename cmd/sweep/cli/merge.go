package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
)

func (a *app) mergeCommand() *cobra.Command {
	var out, label string
	var output outputFlags
	command := &cobra.Command{
		Use:   "merge --out DIR SHARD...",
		Short: "Join the shards of a run into a run folder",
		Long: `Merge joins the folders of sweep run --shard I/N, and writes what a run on one
machine would have. If any games are missing it names their shards, and writes
nothing. It runs no commands, and leaves the shards as they are.`,
		Example:           "  sweep merge --out results/ctf results/ctf-shard-*",
		Args:              arguments(1, 2*driver.MaxShards),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, dirs []string) error {
			if out == "" {
				return badInputf("merge needs a folder to write to: %s", c.UseLine())
			}
			return a.show(output, false, func() (*driver.Result, error) {
				return a.driver.Merge(c.Context(), out, dirs, driver.Output{Plots: !output.noPlots, Label: label})
			})
		},
	}
	output.add(command, &out, "the run folder to write, `DIR`")
	addLabelFlag(command, &label)
	return command
}
