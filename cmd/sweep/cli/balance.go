package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

func (a *app) balanceCommand() *cobra.Command {
	s := &session{app: a, purpose: experiment.ForBalance, gate: allBalanced}
	command := s.command(&cobra.Command{
		Use:   "balance FILE",
		Short: "Find the settings at which a game is fair",
		Long: `Balance finds the settings whose score lies within the band that [balance] sets,
by default 2 points either side of an equal share. It drops a cell once it is
clearly outside, and spends its games on the close ones.`,
		Example: `  sweep balance ctf.toml
  sweep balance ctf.toml --set ammo=4 --set shields=4 --check`,
	})
	command.Flags().BoolVar(&s.check, "check", false, "exit with status 3 unless every cell is balanced")
	return command
}

func allBalanced(r *study.Results) error {
	if all, n := len(r.Balance.Settings), r.Balance.Count(stats.Balanced); n < all {
		return fmt.Errorf("%s of %s not proved balanced", text.Count(all-n), text.Plural(all, "setting"))
	}
	return nil
}
