package cli

import (
	"context"
	"fmt"
	"time"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

// estimate is --dry-run. It counts what is stored, times a few games of some
// cells, and writes nothing.
func (s *session) estimate(ctx context.Context, plan *study.Plan) error {
	stored, err := store.Open(folder.StoreDir(s.out))
	if err != nil {
		return badInput(err)
	}
	defer stored.Close()
	recall := &runner.Runner{Store: stored, Reuse: store.Reuse{Stale: s.reuseStale}}
	left := plan.Games
	if !s.fresh && !s.overrides.PerGame {
		if _, err := plan.Play(ctx, recall); err != nil {
			return err
		}
		if left -= recall.Counts.Reused.Load(); recall.Counts.Missing.Load() == 0 {
			left = 0
		}
	}
	pace, err := s.timeGames(ctx)
	if err != nil {
		return err
	}
	upTo := ""
	if s.question.StopsEarly() && left > 0 {
		upTo = "up to "
	}
	on := text.Plural(s.workers, "worker")
	if s.cluster.url != "" {
		on = text.Plural(s.workers, "core") + " like this machine's"
	}
	_, err = fmt.Fprintf(s.stdout, "cells    %s\nstored   %s\nto play  %s%s\ntime     %sabout %s on %s\n",
		text.Count(len(s.question.Experiment.Cells)), text.Plural(recall.Counts.Reused.Load(), "game"), upTo, text.Plural(left, "game"),
		upTo, roughly(float64(left)*pace/float64(s.workers)), on)
	return err
}

// timeGames returns the mean seconds for a game, over cells from all through the grid.
func (s *session) timeGames(ctx context.Context) (float64, error) {
	const trials, budget = 25, 500 * time.Millisecond
	e := s.question.Experiment
	pool := runner.NewLocal(ctx, s.host, 1)
	defer pool.Close()
	var sum float64
	n, start := 0, time.Now()
	for ; n < min(trials, len(e.Cells)) && (n == 0 || time.Since(start) < 4*budget); n++ {
		// A large prime stride visits distinct cells, and falls in step with no axis.
		cell := &e.Cells[n*1_000_003%len(e.Cells)]
		b := &runner.Block{Span: store.Span{Last: 1}, Matchups: []*matchup.Matchup{e.Matchup(cell)}, Budget: budget / trials}
		if _, err := pool.Play(ctx, b); err != nil { // starts any commands
			return 0, fmt.Errorf("%s: %w", e.Label(cell), err)
		}
		b.Last = min(s.question.Cap(), 100_000)
		out, err := pool.Play(ctx, b)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", e.Label(cell), err)
		}
		sum += out.Elapsed.Seconds() / float64(out.Len())
	}
	return sum / float64(n), nil
}
