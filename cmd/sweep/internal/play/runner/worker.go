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

const (
	overBudget = 1 << iota
	cancelled
)

// A sitting is a worker's attempt at one block.
type sitting struct {
	*worker
	ctx   context.Context
	block *Block
	out   *Outcome
	arms  *armTable
	stop  halt
	slow  int // the index of a later family that ran out of time, or 0
}

// play takes the families of scenarios one after another. All must play the same deals,
// so the first sets the span by running out of its share of the budget. If a later one
// then takes more than the whole budget, the block starts again with that one first.
func (w *worker) play(ctx context.Context, b *Block) (*Outcome, error) {
	families := w.host.Families(b.Scenarios)
	if len(families) == 0 {
		return nil, errors.New("the block has no scenario to play")
	}
	span := b.Span
	for _, family := range families {
		span.Last = min(span.Last, span.After+w.mostDeals(b, family))
	}
	for {
		s := w.sit(ctx, b, span)
		out, err := s.playFamilies(families)
		if s.slow == 0 {
			return out, err
		}
		families[0], families[s.slow] = families[s.slow], families[0]
		span = s.out.Span // shorter each time, so this ends
	}
}

func (w *worker) sit(ctx context.Context, b *Block, span tally.Span) *sitting {
	n := len(b.Scenarios)
	out := &Outcome{Span: span, Tallies: make([]*tally.Tally, n), Retry: make([]bool, n), Prints: make([]tally.Prints, n)}
	return &sitting{worker: w, ctx: ctx, block: b, out: out, arms: newArmTable(b)}
}

// playFamilies returns nothing if it has found a family to be slow.
func (s *sitting) playFamilies(families [][]int) (*Outcome, error) {
	start, b, out := time.Now(), s.block, s.out
	defer context.AfterFunc(s.ctx, func() { s.stop.Or(cancelled) })()
	playing := 0
	for _, family := range families {
		playing += len(family)
	}
	for i, family := range families {
		budget, last := b.Budget, out.Last
		if i == 0 {
			budget = b.Budget / time.Duration(playing) * time.Duration(len(family))
		}
		err := s.playFamily(family, budget)
		if err != nil && (playing > 1 || len(b.Pairs) > 0 || out.Tallies[family[0]] == nil) {
			return nil, err
		}
		out.Elapsed = time.Since(start)
		if err != nil {
			return out, err
		}
		if i > 0 && out.Last < last {
			if s.ctx.Err() == nil {
				s.slow = i
			}
			return nil, context.Cause(s.ctx)
		}
	}
	var err error
	out.Pairs, err = s.arms.differences(out.Len())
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
func (s *sitting) playFamily(family []int, budget time.Duration) error {
	s.stop.And(^uint32(overBudget))
	defer time.AfterFunc(budget, func() { s.stop.Or(overBudget) }).Stop()
	heed := uint32(cancelled | overBudget)
	if len(family) > 1 {
		scenarios := make([]*experiment.Scenario, len(family))
		for nth, i := range family {
			scenarios[nth] = s.block.Scenarios[i]
		}
		defer s.scenarios.Forget()
		last, shared := s.scenarios.PlayAhead(scenarios, s.out.After, s.out.Last, func() bool { return s.stop.Load()&heed != 0 })
		if shared {
			// Tallying what has been played is quick, so nothing need cut it short.
			s.out.Last, heed = last, 0
		}
	}
	for _, i := range family {
		if err := s.playScenario(i, heed); err != nil {
			return err
		}
		heed &^= overBudget
	}
	return nil
}

// playScenario tallies one scenario, and shortens the span to the games that it played.
func (s *sitting) playScenario(i int, heed uint32) error {
	m, out := s.block.Scenarios[i], s.out
	info, err := s.host.Info(m)
	if err != nil {
		return err
	}
	watch := s.arms.watcher(i, tally.TeamsOf(info))
	if s.block.PerGame {
		watch = lister(out, info)
	}
	var stories *tally.StoryCounter
	if m.Explain { // such a scenario is in no arm
		stories = tally.NewStoryCounter(info)
		watch = (&listener{counter: stories, story: s.scenarios.Story(), out: out, list: s.block.PerGame}).watch
	}
	played, retry, err := s.playSpan(s.ctx, m, info, out.Span, &s.stop, heed, watch)
	out.Tallies[i], out.Retry[i], out.Prints[i] = played, retry, s.tracer.Stop()
	if s.ctx.Err() != nil && (err != nil || played.Games < out.Len()) {
		err = context.Cause(s.ctx)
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
