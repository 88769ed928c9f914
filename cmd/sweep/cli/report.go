package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/report"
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
			_, err := a.show(format, !noPlots, func() (*driver.Result, error) { return a.driver.Report(c.Context(), args[0], !noPlots) })
			return err
		},
	}
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	command.Flags().BoolVar(&noPlots, "no-plots", false, "write no charts and no page")
	return command
}
