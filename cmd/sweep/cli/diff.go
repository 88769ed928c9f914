package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/study/diff"
)

func (a *app) diffCommand() *cobra.Command {
	var format string
	var options diff.Options
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show which cells really moved between two runs",
		Long: `Diff matches the cells of two run folders on their swept values, and lists those
that moved by more than chance explains, allowing for the number of comparisons.`,
		Example: `  sweep run ctf.toml --out before
  sweep run ctf.toml --out after --set turn_limit=40
  sweep diff before after --metric score --metric turns
  sweep diff before after --check --tolerance score=0.03`,
		Args:              arguments(2, 2),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, args []string) error {
			moved, err := a.driver.Diff(c.Context(), args[0], args[1], options)
			if err != nil {
				return err
			}
			if err := a.print(moved, format); err != nil {
				return err
			}
			a.notes("warning: ", moved.WarningTexts(args[1]))
			if options.Check && moved.CheckFailure != "" {
				return checkFailed(moved.CheckFailure)
			}
			return nil
		},
	}
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	command.Flags().StringArrayVar(&options.Measures, "metric", nil, "compare this `NAME`: score, win_rate, a metric or end_REASON; may be repeated (default score, and the metrics that the game leads with)")
	command.Flags().StringArrayVar(&options.Tolerances, "tolerance", nil, "have --check pass only if a measure is proved to have moved by less than an amount, as `MEASURE=X`; may be repeated")
	command.Flags().BoolVar(&options.Check, "check", false, "exit with status 3 if anything moved, or could not be compared; unless measures are named, it compares them all")
	return command
}
