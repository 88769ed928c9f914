package verify

import (
	"context"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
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
func Control(ctx context.Context, pool runner.Pool, m *engine.Matchup) (prints engine.Prints, repeats bool) {
	// One game starts the commands, which could take all of controlTime.
	_, _ = pool.Play(ctx, &runner.Block{Span: store.Span{Last: 1}, Matchups: []*engine.Matchup{m}, Budget: controlTime})
	first, second := printFirstGames(ctx, pool, m), printFirstGames(ctx, pool, m)
	if _, differ := first.Differ(second); differ {
		return nil, false
	}
	return first[:min(len(first), len(second))], true
}

// printFirstGames stops short at a failure or a timeout, which the run itself will report.
func printFirstGames(ctx context.Context, pool runner.Pool, m *engine.Matchup) (prints engine.Prints) {
	for after := int64(0); after < controlGames; after += runner.PrintedGames {
		span := store.Span{After: after, Last: after + runner.PrintedGames}
		out, err := pool.Play(ctx, &runner.Block{Span: span, Matchups: []*engine.Matchup{m}, Budget: controlTime})
		if err != nil || out.Retry[0] {
			break
		}
		prints = append(prints, out.Prints[0]...)
		if out.Span != span {
			break
		}
	}
	return prints
}

// Controls has a [Control] for some codes.
type Controls map[string]engine.Prints

// Differ reports whether any code that both have plays differently.
func (c Controls) Differ(other Controls) bool {
	for name, prints := range c {
		if _, differ := prints.Differ(other[name]); differ {
			return true
		}
	}
	return false
}

const controlsKey = "controls"

// PlayControls plays the control of each of some matchups' codes that repeats.
func PlayControls(ctx context.Context, host *engine.Host, pool runner.Pool, matchups []*engine.Matchup) (Controls, error) {
	controls := Controls{}
	for _, m := range matchups {
		if _, done := controls[m.Code]; !done && host.Repeats(m) {
			controls[m.Code], _ = Control(ctx, pool, m)
		}
	}
	return controls, context.Cause(ctx)
}

// Save makes these a store's controls.
func (c Controls) Save(stored *store.Store) error { return stored.Put(controlsKey, c) }

// StoredControls returns what was saved last.
func StoredControls(stored *store.Store) (controls Controls, err error) {
	_, err = stored.Get(controlsKey, &controls)
	return controls, err
}
