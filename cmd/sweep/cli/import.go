package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
)

func (a *app) importCommand() *cobra.Command {
	var r driver.ImportRequest
	var output outputFlags
	command := &cobra.Command{
		Use:   "import FILE",
		Short: "Make a run folder of games that were played elsewhere",
		Long: `Import reads games from CSV, .xlsx, .jsonl or .pgn, each gzipped or not, and writes the
tables, charts and page of a run, which report and diff then take. Where a file could mean
two things, it stops and gives the command for each. A games.csv needs no flags.`,
		Example: `  sweep import playtests.csv --winner won --side attacker --by ammo --metrics turns
  sweep import club.csv --winner result --agents white,black --facts opening
  sweep import nights.xlsx --game game_id --agents player --scores points
  sweep import match.pgn.gz --deal round
  sweep diff results/ctf results/playtests`,
		Args: arguments(1, 1),
		RunE: func(c *cobra.Command, args []string) error {
			// Rows are garbage at once and the totals have few pointers, so collecting early costs little time.
			defer debug.SetGCPercent(debug.SetGCPercent(50))
			r.Path, r.Plots = args[0], !output.noPlots
			for _, name := range []string{"out", "format", "label"} {
				if flag := c.Flag(name); flag.Changed {
					r.Other = append(r.Other, "--"+name, flag.Value.String())
				}
			}
			if output.noPlots {
				r.Other = append(r.Other, "--no-plots")
			}
			return a.show(output, false, func() (*driver.Result, error) { return a.driver.Import(c.Context(), r) })
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&r.Winner, "winner", "", "the `COLUMN` with a side, an agent, draw, 1-0 or a code (default winner, result, won, win or outcome)")
	flags.StringSliceVar(&r.Outcomes, "outcomes", nil, "what its `CODES` mean for the first side, as win=H,draw=D,loss=A,skip=X; or names, seats=0 or seats=1")
	flags.StringSliceVar(&r.Scores, "scores", nil, "the `COLUMNS` of each side's score, of which the highest wins")
	flags.StringSliceVar(&r.Places, "places", nil, "the `COLUMNS` of each side's place, of which the lowest wins")
	flags.StringSliceVar(&r.Counts, "counts", nil, "the columns `WINS,LOSSES,DRAWS` of a row that stands for many games")
	flags.BoolVar(&r.NoWinner, "no-winner", false, "report the metrics alone")
	flags.StringVar(&r.Side, "side", "", "report the wins of the side with this `NAME` (default the first)")
	flags.StringSliceVar(&r.By, "by", nil, "the `COLUMNS` of the settings that make a cell")
	flags.StringSliceVar(&r.Agents, "agents", nil, "the `COLUMNS` that say who sat in each seat; adds ratings.csv")
	flags.StringArrayVar(&r.Anchors, "anchor", nil, "hold an agent at a rating, as `NAME=RATING`; may be repeated")
	flags.StringSliceVar(&r.Teams, "teams", nil, "the `SEATS` that win together, as a1+a2,b1+b2")
	flags.StringSliceVar(&r.Roster, "roster", nil, "the `COLUMNS` of each side's deck or faction; adds matchups.csv and roster.csv")
	flags.StringSliceVar(&r.Game, "game", nil, "rows that agree in these `COLUMNS` are one game, with a row for each player")
	flags.StringVar(&r.Seat, "seat", "", "with --game, the `COLUMN` of each player's seat or team (default the order of the rows)")
	flags.BoolVar(&r.RowPerGame, "row-per-game", false, "each row is a game, though a column that looks like its id repeats")
	flags.StringSliceVar(&r.Deal, "deal", nil, "games that agree in these `COLUMNS` share a deal, and intervals allow for it")
	flags.StringSliceVar(&r.Metrics, "metrics", nil, "the `COLUMNS` of numbers to summarise")
	flags.StringSliceVar(&r.Limits, "limits", nil, "what a metric can be, as `METRIC=LOW:HIGH`, for diff --tolerance")
	flags.StringSliceVar(&r.Facts, "facts", nil, "the `COLUMNS` of words to split by; adds splits.csv")
	flags.StringVar(&r.ListSeparator, "list-separator", "", "the `TEXT` between the values of a fact that has several")
	flags.StringVar(&r.Reason, "reason", "", "the `COLUMN` that says how each game ended")
	flags.StringSliceVar(&r.Text, "text", nil, "the `COLUMNS` whose numbers are labels, so that 1.1 and 1.10 differ")
	flags.StringVar(&r.Decimal, "decimal", "", "the decimal `MARK`, point or comma, for a file in which 1,234 could be either")
	flags.StringVar(&r.ShortRows, "short-rows", "", "`pad` the rows that have too few fields, or skip them")
	flags.StringVar(&r.Tab, "tab", "", "the `NAME` of a workbook's tab (default the first)")
	flags.StringVar(&r.Encoding, "encoding", "", "the `NAME` of the text's encoding, such as windows-1252 (default Unicode)")
	output.add(command, &r.Out, "the run folder, `DIR` (default results/ and the file's name)")
	addLabelFlag(command, &r.Label)
	return command
}
