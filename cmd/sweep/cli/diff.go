package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
)

func (a *app) diffCommand() *cobra.Command {
	var output outputFlags
	var r driver.DiffRequest
	command := &cobra.Command{
		Use:   "diff DIR | diff OLD NEW",
		Short: "Show which cells really moved between two answers",
		Long: `Diff matches the cells of two answers on their swept values, and lists those that
moved by more than chance explains, allowing for the number of comparisons. Each is a
run folder, or DIR@3 or DIR@LABEL from its history. One folder stands for its last answer
and the one before, of the same study if it has one.`,
		Example: `  sweep run ctf.toml --label before
  sweep run ctf.toml --set turn_limit=40
  sweep diff results/ctf --metric score --metric turns
  sweep diff results/ctf@before results/ctf --check --tolerance score=0.03`,
		Args:              arguments(1, 2),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, args []string) error {
			r.Names, r.Plots = args, !output.noPlots
			return a.show(output, r.Check, func() (*driver.Result, error) { return a.driver.Diff(c.Context(), r) })
		},
	}
	command.Flags().StringArrayVar(&r.Measures, "metric", nil, "compare this `MEASURE`: score, win_rate, a metric or end_REASON; may be repeated (default score, and the metrics that the game leads with)")
	command.Flags().StringArrayVar(&r.Tolerances, "tolerance", nil, "have --check pass only if a measure is proved to have moved by less than an amount, as `MEASURE=X`; may be repeated")
	command.Flags().BoolVar(&r.Check, "check", false, "exit with status 3 if anything moved, or could not be compared; unless measures are named, it compares them all")
	output.add(command, &r.Out, "also write the tables, a chart and a page into `DIR`")
	return command
}
