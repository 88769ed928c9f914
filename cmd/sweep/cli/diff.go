package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/report"
)

func (a *app) diffCommand() *cobra.Command {
	var format string
	var metrics []string
	var check bool
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show which cells really moved between two runs",
		Long: `Diff matches the cells of two run folders on their swept values, and lists those
that moved by more than chance explains, allowing for the number of comparisons.`,
		Example: `  sweep run ctf.toml --out before
  sweep run ctf.toml --out after --set turn_limit=60
  sweep diff before after --metric score --metric turns`,
		Args:              arguments(2, 2),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, args []string) error {
			moved, err := a.driver.Diff(c.Context(), args[0], args[1], metrics)
			if err != nil {
				return err
			}
			if err := a.print(moved, format); err != nil {
				return err
			}
			a.notes("warning: ", moved.WarningTexts(args[1]))
			if check && moved.CheckFailure != "" {
				return checkFailed(moved.CheckFailure)
			}
			return nil
		},
	}
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	command.Flags().StringArrayVar(&metrics, "metric", nil, "compare this `NAME`: score, win_rate, a metric or end_REASON; may be repeated (default score, and the metrics that the game leads with)")
	command.Flags().BoolVar(&check, "check", false, "exit with status 3 if any cell moved")
	return command
}
