package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

func (a *app) compareCommand() *cobra.Command {
	s := &session{app: a, purpose: experiment.ForCompare, gate: allBetter}
	command := s.command(&cobra.Command{
		Use:   "compare FILE",
		Short: "Rank agents on the same deals",
		Long: `Compare plays the agents of a side on the same deals, takes their differences
deal by deal, and stops each comparison once it is decided. [compare] sets the
metric, the margin and a baseline.`,
		Example: `  sweep compare ctf.toml --set 'attacker=[textbook, hunter]'
  sweep compare variants.toml --best
  sweep compare bots.toml --check`,
	})
	command.Flags().BoolVar(&s.best, "best", false, "drop losers early, and measure the winner again on unused deals")
	command.Flags().BoolVar(&s.check, "check", false, "exit with status 3 unless every agent is better than the baseline")
	exclusive(command, "best", "check")
	return command
}

func allBetter(r *study.Results) error {
	all, failed := r.Comparison.Differences(), 0
	for _, d := range all {
		if d.Verdict != stats.Better {
			failed++
		}
	}
	if failed > 0 || len(all) == 0 {
		return fmt.Errorf("not proved better than %s in %s of %s", r.Experiment.Compare.Baseline, text.Count(failed), text.Plural(len(all), "comparison"))
	}
	return nil
}
