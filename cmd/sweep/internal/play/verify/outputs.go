package verify

import (
	"context"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/runner"
)

// Games are played for as long as the run took, but within these times, to see whether the
// programs write a file themselves.
const (
	leastOutputTime = time.Second
	mostOutputTime  = 10 * time.Second
)

// RuleOutOutputs follows a run in which some files changed. A program may write a file too seldom for
// its trial games to show, so this plays more, in the cells by turns, and stores none. It
// returns the files that were not written again meanwhile, which somebody else has edited.
func (g *Guard) RuleOutOutputs(ctx context.Context, edited []string, e *experiment.Experiment, played time.Duration) []string {
	changes := g.Host.Files.Follow(edited)
	// This line also finds out a file to which tee appends what sweep prints.
	g.Notify.Progressf("Playing on for a moment, to see whether %s is the run's own output.", edited[0])
	const turn = 100 * time.Millisecond
	deadline := time.Now().Add(min(max(played, leastOutputTime), mostOutputTime))
	after := int64(0)
	for i := 0; edited != nil && time.Now().Before(deadline) && ctx.Err() == nil; i++ {
		out, err := g.Pool.Play(ctx, runner.NewBlock(e.Scenario(&e.Cells[i%len(e.Cells)]), after, 1000, turn))
		if err != nil {
			break
		}
		after = out.Last
		g.Host.Files.TakeAsWritten(changes())
		edited = g.Host.Files.Edited(true)
	}
	return edited
}
