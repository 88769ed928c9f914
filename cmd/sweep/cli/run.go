package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/experiment"
)

func (a *app) runCommand() *cobra.Command {
	s := &session{app: a, purpose: experiment.ForRun}
	command := s.command(&cobra.Command{
		Use:   "run FILE",
		Short: "Play an experiment's grid, and write tables and charts",
		Long: `Run plays every cell of the grid, prints the table and writes the run folder.
Running again plays only what is missing.`,
		Example: `  sweep run ctf.toml
  sweep run ctf.toml --games 100000 --set board_size=12 --set 'ammo=[2, 3]'
  sweep run ctf.toml --format csv --no-plots > rates.csv`,
	})
	command.Flags().BoolVar(&s.overrides.PerGame, "per-game", false, "also write games.csv, a row for each game (plays them all, since the store keeps only totals)")
	addShardFlag(command, &s.shard)
	exclusive(command, "per-game", "shard")
	return command
}
