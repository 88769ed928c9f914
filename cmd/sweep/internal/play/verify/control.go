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

// PlayControls returns the fingerprints of the first games of each of some scenarios' codes.
// Machines that share a run all play these, since they have no other game in common. It
// plays only those that are not known yet, and adds them there.
func PlayControls(ctx context.Context, host *engine.Host, pool runner.Pool, scenarios []*experiment.Scenario, known journal.Controls) journal.Controls {
	controls := journal.Controls{}
	for _, m := range scenarios {
		if _, played := known[m.Code]; !played && host.Repeats(m) {
			known[m.Code] = playControl(ctx, host, pool, m)
		}
		controls[m.Code] = known[m.Code]
	}
	return controls
}

// playControl plays the games twice, and gives no fingerprints unless they repeat, or chance
// would pass for a difference between machines. The probe may have missed that.
func playControl(ctx context.Context, host *engine.Host, pool runner.Pool, m *experiment.Scenario) tally.Prints {
	// One game starts the commands, which could take all of controlTime.
	_, _ = pool.Play(ctx, runner.NewBlock(m, 0, 1, controlTime))
	first, second := printFirstGames(ctx, pool, m), printFirstGames(ctx, pool, m)
	if _, differ := first.Differ(second); !differ {
		return first[:min(len(first), len(second))]
	}
	if commands := m.Commands(); len(commands) == 1 {
		host.Doubt(commands[0].Key(), commands[0].String()+
			" played a game differently on the same seed, so its results cannot be repeated, nor its games replayed.")
	}
	return nil
}

// printFirstGames stops short at a failure or a timeout, which the run itself will report.
func printFirstGames(ctx context.Context, pool runner.Pool, m *experiment.Scenario) (prints tally.Prints) {
	for after := int64(0); after < controlGames; after += runner.PrintedGames {
		played, _ := playAgain(ctx, pool, runner.NewBlock(m, after, runner.PrintedGames, controlTime))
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
