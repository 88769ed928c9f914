package runner

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
)

// A worker plays one block at a time.
type worker struct {
	host     *engine.Host
	matchups *engine.Worker
	shape    tally.Shape
	counter  *tally.Counter // for that shape
	tracer   engine.Tracer
}

// A halt tells a game loop to stop after the game in hand. The loop cannot
// afford to ask a clock or a context.
type halt struct{ atomic.Uint32 }

const (
	overBudget = 1 << iota
	cancelled
)

// play takes the matchups one after another. Only the first can run out of
// time, and so shorten the span for the rest: all must play the same deals.
func (w *worker) play(ctx context.Context, b *Block) (*Outcome, error) {
	start := time.Now()
	playing := 0
	for _, m := range b.Matchups {
		if m != nil {
			playing++
		}
	}
	var stop halt
	defer time.AfterFunc(b.Budget/time.Duration(max(1, playing)), func() { stop.Or(overBudget) }).Stop()
	defer context.AfterFunc(ctx, func() { stop.Or(cancelled) })()

	n := len(b.Matchups)
	out := &Outcome{Span: b.Span, Tallies: make([]*tally.Tally, n), Retry: make([]bool, n), Prints: make([]engine.Prints, n)}
	arms := newArmTable(b)
	heed := uint32(overBudget | cancelled)
	for i, m := range b.Matchups {
		if m == nil {
			continue
		}
		info, err := w.host.Info(m)
		if err != nil {
			return nil, err
		}
		watch := arms.watcher(i, tally.TeamsOf(info))
		if b.PerGame {
			watch = lister(out, info)
		}
		var stories *tally.StoryCounter
		if m.Explain { // such a matchup is in no arm
			stories = tally.NewStoryCounter(info)
			watch = (&listener{counter: stories, story: w.matchups.Story(), out: out, list: b.PerGame}).watch
		}
		out.Tallies[i], out.Retry[i], err = w.playSpan(ctx, m, info, out.Span, &stop, heed, watch)
		if stories != nil && out.Tallies[i] != nil {
			out.Tallies[i].Story = stories.Story()
		}
		out.Prints[i] = w.tracer.Stop()
		if ctx.Err() != nil && (err != nil || out.Tallies[i].Games < out.Len()) {
			err = context.Cause(ctx)
		}
		if err != nil && (playing > 1 || len(b.Pairs) > 0 || out.Tallies[i] == nil) {
			return nil, err
		}
		out.Last, out.Elapsed, heed = out.After+out.Tallies[i].Games, time.Since(start), cancelled
		if err != nil {
			return out, err
		}
	}
	var err error
	if out.Pairs, err = arms.differences(out.Len()); err != nil {
		return nil, err
	}
	return out, nil
}

// A watcher sees each game of a span, counted from 0.
type watcher func(game int64, outcome engine.Outcome)

// lister returns a watcher that fills in out.Games.
func lister(out *Outcome, info *sim.Info) watcher {
	noMetrics := slices.Repeat([]int64{sim.Null}, len(info.Metrics))
	return func(_ int64, game engine.Outcome) {
		if game.Metrics == nil {
			game.Metrics = noMetrics
		}
		out.Games = append(out.Games, int64(game.Winners), int64(game.End))
		out.Games = append(out.Games, game.Metrics...)
	}
}
