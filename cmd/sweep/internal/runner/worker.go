package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
)

// A worker plays one block at a time.
type worker struct {
	host     *engine.Host
	matchups *engine.Worker
	shape    tally.Shape
	counter  *tally.Counter // for that shape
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

	out := &Outcome{Span: b.Span, Tallies: make([]*tally.Tally, len(b.Matchups)), Retry: make([]bool, len(b.Matchups))}
	arms := newArmTable(b)
	heed := uint32(overBudget | cancelled)
	for i, m := range b.Matchups {
		if m == nil {
			continue
		}
		watch := arms.watcher(i)
		if b.PerGame {
			watch = w.lister(out)
		}
		var err error
		out.Tallies[i], out.Retry[i], err = w.playSpan(m, out.Span, &stop, heed, watch)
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

// lister returns a watcher that fills in out.Games. A forfeit has zeros for metrics.
func (w *worker) lister(out *Outcome) watcher {
	return func(_ int64, game engine.Outcome) {
		out.Games = append(out.Games, int64(game.Winners), int64(game.End))
		out.Games = append(out.Games, game.Metrics...)
		if game.Forfeit != nil {
			out.Games = append(out.Games, make([]int64, w.shape.Metrics)...)
		}
	}
}

// playSpan plays at least one game unless that fails. With an error it returns
// the tally of the games before.
func (w *worker) playSpan(m *engine.Matchup, span store.Span, stop *halt, heed uint32, watch watcher) (_ *tally.Tally, retry bool, err error) {
	info, err := w.host.Info(m)
	if err != nil {
		return nil, false, err
	}
	game, err := w.matchups.Open(m)
	if err != nil {
		return nil, false, err
	}
	counter := w.counterFor(info)
	// A game that nobody wins is shared, unless there is nobody to share it with.
	nobody := m.Seated()
	if nobody.Len() == 1 {
		nobody = 0
	}
	for number := span.After + 1; number <= span.Last; number++ {
		outcome, err := game.Play(sim.Deal{Seed: m.Seed, Game: number}, nil)
		if err == nil {
			err = checkMetrics(info, outcome.Metrics)
		}
		if err != nil {
			return counter.Take(), retry, gameError(m, info, number, err)
		}
		if outcome.Winners == 0 {
			outcome.Winners = nobody
		}
		if outcome.Forfeit != nil && external.MayPass(outcome.Forfeit.Cause) {
			retry = true
		}
		counter.Add(number, uint8(outcome.Winners), outcome.End, outcome.Metrics)
		if watch != nil {
			watch(number-span.After-1, outcome)
		}
		if stop.Load()&heed != 0 {
			break
		}
	}
	return counter.Take(), retry, nil
}

// gameError names the policy that is to blame, if one is.
func gameError(m *engine.Matchup, info *sim.Info, game int64, err error) *GameError {
	if blamed, ok := errors.AsType[*sim.SideError](err); ok && m.Seated().Has(blamed.Side) && m.Agents[blamed.Side].Bot == nil {
		err = fmt.Errorf("%s, as %s: %w", m.Agents[blamed.Side].Policy, info.Sides[blamed.Side].Name, err)
	}
	return &GameError{Key: m.Key, Game: game, Message: err.Error()}
}

func checkMetrics(info *sim.Info, metrics []int64) error {
	for i, v := range metrics {
		if uint64(v+tally.MaxValue) > 2*tally.MaxValue {
			return fmt.Errorf("the metric %s is %d, beyond the limit of ±2^53", info.Metrics[i].Name, v)
		}
	}
	return nil
}

func (w *worker) counterFor(info *sim.Info) *tally.Counter {
	shape := tally.Shape{
		Sides: len(info.Sides), Ends: len(info.Ends) + len(external.Forfeits), Metrics: len(info.Metrics),
		Length: info.MetricIndex(info.Length),
		WonAt:  slices.ContainsFunc(info.Charts, func(c sim.Chart) bool { return c.Kind == sim.WonBy }),
	}
	if w.counter == nil || shape != w.shape {
		w.shape, w.counter = shape, tally.NewCounter(shape)
	}
	return w.counter
}
