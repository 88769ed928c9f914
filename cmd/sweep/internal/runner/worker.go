package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
)

// A worker plays one block at a time.
type worker struct {
	host     *matchup.Host
	matchups *matchup.Worker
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
			watch = func(_ int64, result sim.Result, metrics []int64, _ bool) {
				out.Games = append(append(out.Games, int64(result.Winners), int64(result.End)), metrics...)
			}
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
type watcher func(game int64, result sim.Result, metrics []int64, forfeited bool)

// playSpan plays at least one game unless that fails. With an error it returns
// the tally of the games before.
func (w *worker) playSpan(m *matchup.Matchup, span store.Span, stop *halt, heed uint32, watch watcher) (_ *tally.Tally, retry bool, err error) {
	info, err := w.host.Info(m)
	if err != nil {
		return nil, false, err
	}
	player, err := w.matchups.Open(m)
	if err != nil {
		return nil, false, err
	}
	counter, ownEnds := w.counterFor(info), len(info.Ends)
	// A game that nobody wins is shared, unless there is nobody to share it with.
	nobody := m.Seated()
	if nobody.Len() == 1 {
		nobody = 0
	}
	for game := span.After + 1; game <= span.Last; game++ {
		var result sim.Result
		if result, err = player.Play(sim.Deal{Seed: m.Seed, Game: game}, nil); err == nil {
			err = checkMetrics(info, player.Metrics)
		}
		if err != nil {
			if blamed, ok := errors.AsType[*sim.SideError](err); ok && m.Seated().Has(blamed.Side) && m.Agents[blamed.Side].Bot == nil {
				err = fmt.Errorf("%s, as %s: %w", m.Agents[blamed.Side].Policy, info.Sides[blamed.Side].Name, err)
			}
			err = &GameError{Key: m.Key, Game: game, Message: err.Error()}
			break
		}
		if result.Winners == 0 {
			result.Winners = nobody
		}
		metrics := player.Metrics
		if result.End >= ownEnds {
			metrics, retry = nil, retry || external.MayPass(result.End-ownEnds)
		}
		counter.Add(game, uint8(result.Winners), result.End, metrics)
		if watch != nil {
			watch(game-span.After-1, result, player.Metrics, result.End >= ownEnds)
		}
		if stop.Load()&heed != 0 {
			break
		}
	}
	return counter.Take(), retry, err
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
