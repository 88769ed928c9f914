package verify

import (
	"context"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
)

// A control has controlGames, unless they take longer than controlTime.
const (
	controlGames = 2 * runner.PrintedGames
	controlTime  = time.Second
)

// Control returns the fingerprints of m's first games. Machines that share a run all
// play these, since they have no other game in common. They are played twice, and
// give no fingerprints unless they repeat, or chance would pass for a difference
// between machines.
func Control(ctx context.Context, pool runner.Pool, m *experiment.Scenario) (prints tally.Prints, repeats bool) {
	// One game starts the commands, which could take all of controlTime.
	_, _ = pool.Play(ctx, blockOf(m, 0, 1, controlTime))
	first, second := printFirstGames(ctx, pool, m), printFirstGames(ctx, pool, m)
	if _, differ := first.Differ(second); differ {
		return nil, false
	}
	return first[:min(len(first), len(second))], true
}

// printFirstGames stops short at a failure or a timeout, which the run itself will report.
func printFirstGames(ctx context.Context, pool runner.Pool, m *experiment.Scenario) (prints tally.Prints) {
	for after := int64(0); after < controlGames; after += runner.PrintedGames {
		played, _ := playAgain(ctx, pool, blockOf(m, after, runner.PrintedGames, controlTime))
		if played == nil || played.Retry {
			break
		}
		prints = append(prints, played.Prints...)
		if played.Len() < runner.PrintedGames {
			break
		}
	}
	return prints
}

// PlayControls plays the control of each of some scenarios' codes that repeats.
func PlayControls(ctx context.Context, host *engine.Host, pool runner.Pool, scenarios []*experiment.Scenario) (journal.Controls, error) {
	controls := journal.Controls{}
	for _, m := range scenarios {
		if _, done := controls[m.Code]; !done && host.Repeats(m) {
			controls[m.Code], _ = Control(ctx, pool, m)
		}
	}
	return controls, context.Cause(ctx)
}
