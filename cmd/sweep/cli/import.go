package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
)

func (a *app) importCommand() *cobra.Command {
	var r driver.ImportRequest
	var output outputFlags
	command := &cobra.Command{
		Use:   "import FILE.csv",
		Short: "Make a run folder of games that were played elsewhere",
		Long: `Import reads a CSV file with a row for each game, and writes the tables, charts and
page of a run, which report and diff then take. A games.csv needs no flags.`,
		Example: `  sweep import playtests.csv --winner won --side attacker --by ammo --metrics turns
  sweep import club.csv --winner result --agents white,black --facts opening
  sweep diff results/ctf results/playtests`,
		Args: arguments(1, 1),
		RunE: func(c *cobra.Command, args []string) error {
			r.Path, r.Plots = args[0], !output.noPlots
			return a.show(output, false, func() (*driver.Result, error) { return a.driver.Import(c.Context(), r) })
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&r.Winner, "winner", "", "the `COLUMN` with a side, an agent, draw, 1-0, 0-1 or 1/2-1/2 (default winner, or result)")
	flags.StringVar(&r.Side, "side", "", "report the wins of the side with this `NAME` (default the first)")
	flags.StringSliceVar(&r.By, "by", nil, "the `COLUMNS` of the settings that make a cell")
	flags.StringSliceVar(&r.Agents, "agents", nil, "the `COLUMNS` that say who sat in each seat; adds ratings.csv")
	flags.StringArrayVar(&r.Anchors, "anchor", nil, "hold an agent at a rating, as `NAME=RATING`; may be repeated")
	flags.StringSliceVar(&r.Metrics, "metrics", nil, "the `COLUMNS` of numbers to summarise")
	flags.StringSliceVar(&r.Facts, "facts", nil, "the `COLUMNS` of words to split by; adds splits.csv")
	flags.StringVar(&r.Reason, "reason", "", "the `COLUMN` that says how each game ended")
	flags.StringVar(&r.Decimal, "decimal", "", "the decimal `MARK`, point or comma, for a file in which 1,234 could be either")
	output.add(command, &r.Out, "the run folder, `DIR` (default results/ and the file's name)")
	addLabelFlag(command, &r.Label)
	return command
}
