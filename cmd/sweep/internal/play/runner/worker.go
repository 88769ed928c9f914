package runner

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// A worker plays one block at a time.
type worker struct {
	host      *engine.Host
	scenarios *engine.Worker
	shape     tally.Shape
	counter   *tally.Counter // for that shape
	tracer    engine.Tracer
}

// A halt tells a game loop to stop after the game in hand. The loop cannot
// afford to ask a clock or a context.
type halt struct{ atomic.Uint32 }

// These are the bits of a halt. A loop is told, as stopOn, which of them apply to it.
const (
	overBudget = 1 << iota
	cancelled
)

// A blockAttempt is a worker's try at one block, with its families in one order.
type blockAttempt struct {
	worker *worker
	ctx    context.Context
	block  *Block
	out    *Outcome
	arms   *armTable
	stop   halt
	slow   int // the index of a later family that ran out of time, or 0
}

// play takes the families of scenarios one after another. All must play the same deals,
// so the first sets the span by running out of its share of the budget. If a later one
// then takes more than the whole budget, the block starts again with that one first.
func (w *worker) play(ctx context.Context, b *Block) (*Outcome, error) {
	families := w.host.Families(b.Scenarios)
	if len(families) == 0 {
		return nil, errors.New("the block has no scenario to play")
	}
	span, n := b.Span, len(b.Scenarios)
	for _, family := range families {
		span.Last = min(span.Last, span.After+w.mostDeals(b, family))
	}
	for {
		a := &blockAttempt{worker: w, ctx: ctx, block: b, arms: newArmTable(b), out: &Outcome{
			Span: span, Tallies: make([]*tally.Tally, n), Retry: make([]bool, n), Prints: make([]tally.Prints, n),
		}}
		out, err := a.playFamilies(families)
		if a.slow == 0 {
			return out, err
		}
		families[0], families[a.slow] = families[a.slow], families[0]
		span = a.out.Span // shorter each time, so this ends
	}
}

// playFamilies returns nothing if it has found a family to be slow.
func (a *blockAttempt) playFamilies(families [][]int) (*Outcome, error) {
	start, b, out := time.Now(), a.block, a.out
	defer context.AfterFunc(a.ctx, func() { a.stop.Or(cancelled) })()
	playing := 0
	for _, family := range families {
		playing += len(family)
	}
	for i, family := range families {
		budget, last := b.Budget, out.Last
		if i == 0 {
			budget = b.Budget / time.Duration(playing) * time.Duration(len(family))
		}
		err := a.playFamily(family, budget)
		// The games before an error can be kept only if no other scenario has to match them.
		canKeep := playing == 1 && len(b.Pairs) == 0 && out.Tallies[family[0]] != nil
		if err != nil && !canKeep {
			return nil, err
		}
		out.Elapsed = time.Since(start)
		if err != nil {
			return out, err
		}
		if i > 0 && out.Last < last {
			if a.ctx.Err() == nil {
				a.slow = i
			}
			return nil, context.Cause(a.ctx)
		}
	}
	var err error
	out.Pairs, err = a.arms.differences(out.Len())
	if err != nil {
		return nil, err
	}
	return out, nil
}

// maxValuesAhead bounds the numbers that a worker holds for the games of a family.
const maxValuesAhead = 1 << 22

// mostDeals returns how many deals a family can be played for at a time.
func (w *worker) mostDeals(b *Block, family []int) int64 {
	if len(family) == 1 {
		return b.Len()
	}
	const besidesMetrics = 3 // a game's result, and where it is
	perGame := besidesMetrics + len(w.host.Binding(b.Scenarios[family[0]].Game).Info.Metrics)
	return roundDown(int64(maxValuesAhead / (len(family) * perGame)))
}

// playFamily tallies some scenarios, given their indexes. It shortens the span if it
// runs out of time.
func (a *blockAttempt) playFamily(family []int, budget time.Duration) error {
	a.stop.And(^uint32(overBudget))
	defer time.AfterFunc(budget, func() { a.stop.Or(overBudget) }).Stop()
	stopOn := uint32(cancelled | overBudget)
	if len(family) > 1 {
		scenarios := make([]*experiment.Scenario, len(family))
		for nth, i := range family {
			scenarios[nth] = a.block.Scenarios[i]
		}
		defer a.worker.scenarios.Forget()
		mustStop := func() bool { return a.stop.Load()&stopOn != 0 }
		last, shared := a.worker.scenarios.PlayAhead(scenarios, a.out.After, a.out.Last, mustStop)
		if shared {
			// Tallying what has been played is quick, so nothing need cut it short.
			a.out.Last = last
			stopOn = 0
		}
	}
	for _, i := range family {
		if err := a.playScenario(i, stopOn); err != nil {
			return err
		}
		stopOn &^= overBudget
	}
	return nil
}

// playScenario tallies one scenario, and shortens the span to the games that it played.
func (a *blockAttempt) playScenario(i int, stopOn uint32) error {
	m, out := a.block.Scenarios[i], a.out
	info, err := a.worker.host.Info(m)
	if err != nil {
		return err
	}
	watch := a.arms.watcher(i, tally.TeamsOf(info))
	if a.block.PerGame {
		watch = lister(out, info)
	}
	var stories *tally.StoryCounter
	if m.Explain { // such a scenario is in no arm
		stories = tally.NewStoryCounter(info)
		watch = (&storyWatcher{counter: stories, story: a.worker.scenarios.Story(), out: out, list: a.block.PerGame}).watch
	}
	played, retry, err := a.playSpan(m, info, stopOn, watch)
	out.Tallies[i] = played
	out.Retry[i] = retry
	out.Prints[i] = a.worker.tracer.Stop()
	if a.ctx.Err() != nil && (err != nil || played.Games < out.Len()) {
		err = context.Cause(a.ctx)
	}
	if played == nil {
		return err
	}
	if stories != nil {
		played.Story = stories.Story()
	}
	out.Last = out.After + played.Games
	return err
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
