package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/report"
)

func (a *app) logCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "log DIR",
		Short: "List every answer that a run folder has held",
		Long: `Log gives each answer's number, label, time, study and headline, and what had changed
since the one before. Report and diff take any of them, as DIR@NUMBER or DIR@LABEL.`,
		Example:           "  sweep log results/ctf\n  sweep diff results/ctf@1 results/ctf@3",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolders,
		RunE: func(c *cobra.Command, args []string) error {
			log, err := a.driver.Log(c.Context(), args[0])
			if err != nil {
				return err
			}
			return a.print(log, format)
		},
	}
	addChoice(command, &format, "format", report.Formats, "what standard output gets")
	return command
}
