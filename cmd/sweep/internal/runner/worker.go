package runner

import (
	"context"
	"errors"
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

// A sitting is a worker's play of one block.
type sitting struct {
	*worker
	ctx   context.Context
	block *Block
	out   *Outcome
	arms  *armTable
	stop  halt
}

// play takes the families of matchups one after another. Only the first can run out
// of time, and so shorten the span for the rest: all must play the same deals.
func (w *worker) play(ctx context.Context, b *Block) (*Outcome, error) {
	start := time.Now()
	n := len(b.Matchups)
	out := &Outcome{Span: b.Span, Tallies: make([]*tally.Tally, n), Retry: make([]bool, n), Prints: make([]engine.Prints, n)}
	s := &sitting{worker: w, ctx: ctx, block: b, out: out, arms: newArmTable(b)}
	families := w.host.Families(b.Matchups)
	if len(families) == 0 {
		return nil, errors.New("the block has no matchup to play")
	}
	playing := 0
	for _, family := range families {
		playing += len(family)
		out.Last = min(out.Last, out.After+s.mostDeals(family))
	}
	budget := b.Budget / time.Duration(playing) * time.Duration(len(families[0]))
	defer time.AfterFunc(budget, func() { s.stop.Or(overBudget) }).Stop()
	defer context.AfterFunc(ctx, func() { s.stop.Or(cancelled) })()

	for i, family := range families {
		err := s.playFamily(family, i == 0)
		if err != nil && (playing > 1 || len(b.Pairs) > 0 || out.Tallies[family[0]] == nil) {
			return nil, err
		}
		out.Elapsed = time.Since(start)
		if err != nil {
			return out, err
		}
	}
	var err error
	if out.Pairs, err = s.arms.differences(out.Len()); err != nil {
		return nil, err
	}
	return out, nil
}

// maxValuesAhead bounds the numbers that a worker holds for the games of a family.
const maxValuesAhead = 1 << 22

// mostDeals returns how many deals a family can be played for at a time.
func (s *sitting) mostDeals(family []int) int64 {
	if len(family) == 1 {
		return s.block.Len()
	}
	const besidesMetrics = 3 // a game's result, and where it is
	perGame := besidesMetrics + len(s.host.Binding(s.block.Matchups[family[0]].Game).Info.Metrics)
	return roundDown(int64(maxValuesAhead / (len(family) * perGame)))
}

// playFamily tallies some matchups, given their indexes. If it is the block's first
// family, it may shorten the span.
func (s *sitting) playFamily(family []int, first bool) error {
	heed := uint32(cancelled)
	if first {
		heed |= overBudget
	}
	if len(family) > 1 {
		matchups := make([]*engine.Matchup, len(family))
		for nth, i := range family {
			matchups[nth] = s.block.Matchups[i]
		}
		defer s.matchups.Forget()
		last, shared := s.matchups.PlayAhead(matchups, s.out.After, s.out.Last, func() bool { return s.stop.Load()&heed != 0 })
		if shared && last < s.out.Last && !first {
			return context.Cause(s.ctx)
		}
		if shared {
			// Tallying what has been played is quick, so nothing need cut it short.
			s.out.Last, heed = last, 0
		}
	}
	for _, i := range family {
		if err := s.playMatchup(i, heed); err != nil {
			return err
		}
		heed &^= overBudget
	}
	return nil
}

// playMatchup tallies one matchup, and shortens the span to the games that it played.
func (s *sitting) playMatchup(i int, heed uint32) error {
	m, out := s.block.Matchups[i], s.out
	info, err := s.host.Info(m)
	if err != nil {
		return err
	}
	watch := s.arms.watcher(i, tally.TeamsOf(info))
	if s.block.PerGame {
		watch = lister(out, info)
	}
	var stories *tally.StoryCounter
	if m.Explain { // such a matchup is in no arm
		stories = tally.NewStoryCounter(info)
		watch = (&listener{counter: stories, story: s.matchups.Story(), out: out, list: s.block.PerGame}).watch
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
