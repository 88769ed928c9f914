package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
)

func (a *app) reportCommand() *cobra.Command {
	var out string
	var output outputFlags
	command := &cobra.Command{
		Use:   "report DIR[@ANSWER]",
		Short: "Show a stored answer, and write its tables, charts and page again",
		Long: `Report plays no games and runs no commands, so it opens any run folder: one that
is unfinished, or whose game this program does not have. DIR@3 or DIR@LABEL is an
earlier answer, whose files are written only with --out.`,
		Example:           "  sweep report results/ctf\n  sweep report results/ctf --format markdown\n  sweep report results/ctf@1 --out first",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, args []string) error {
			return a.show(output, false, func() (*driver.Result, error) {
				return a.driver.Report(c.Context(), args[0], out, !output.noPlots)
			})
		},
	}
	output.add(command, &out, "write the files into `DIR`, and leave the run folder as it is")
	return command
}
