package runner

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/store"
)

// A Job is one line of work, such as a cell, which asks for games as it goes.
type Job struct {
	runner *Runner
	ctx    context.Context
	stop   context.CancelCauseFunc
	pace   time.Duration // of one game; 0 until it is known

	estimate atomic.Pointer[string] // the latest that SoFar was given
	lacking  atomic.Int64           // games that the need in hand still lacks
}

// Spare counts games that the job was allowed but did not need.
func (j *Job) Spare(games int64) { j.runner.Counts.Spared.Add(games) }

// finished is what a block's goroutine hands back.
type finished struct {
	piece   piece
	playing int
	outcome *Outcome // nil if nothing was played and stored
	records []*store.Record
}

// Play returns a need's totals, playing and storing whatever is missing.
func (j *Job) Play(n *Need) (*Totals, error) {
	r, labels := j.runner, n.labels(j.runner.Store)
	totals := newTotals(n)
	todo, err := r.recall(n, labels, totals)
	if err != nil {
		return nil, err
	}
	var lacking int64
	for _, p := range todo {
		_, playing := n.block(p)
		lacking += p.Len() * int64(playing)
	}
	j.lacking.Store(lacking)
	if r.Pool == nil {
		r.Counts.Missing.Add(lacking)
		totals.Missing = len(todo) > 0
		return totals, context.Cause(j.ctx)
	}

	results, inHand := make(chan finished), 0
	collect := func(f finished) {
		inHand--
		if f.outcome == nil {
			return
		}
		j.pace = max(1, f.outcome.Elapsed/time.Duration(f.outcome.Len()*int64(f.playing)))
		r.lastPace.Store(int64(j.pace))
		for i, record := range f.records {
			totals.add(f.piece.missing[i], record)
		}
		if n.PerGame != nil {
			if err := n.PerGame(f.outcome.Span, f.outcome.Games); err != nil {
				j.stop(err)
			}
		}
		if f.piece.After = f.outcome.Last; f.piece.Len() > 0 {
			todo = slices.Insert(todo, 0, f.piece)
		}
	}
	for inHand > 0 || len(todo) > 0 && j.ctx.Err() == nil {
		if len(todo) == 0 || j.ctx.Err() != nil {
			collect(<-results)
			continue
		}
		free := r.blocks.enter()
		for waiting := true; waiting; {
			select {
			case f := <-results:
				collect(f)
			default:
				waiting = false
			}
		}
		if j.ctx.Err() != nil { // the run stopped during the wait
			r.blocks.leave()
			continue
		}
		p := todo[0]
		b, playing := n.block(p)
		j.cut(b, playing, free)
		if p.Span, todo[0].After = b.Span, b.Last; todo[0].Len() == 0 {
			todo = todo[1:]
		}
		inHand++
		go func() { results <- j.playBlock(n, labels, b, finished{piece: p, playing: playing}) }()
	}
	return totals, context.Cause(j.ctx)
}

// playBlock holds a place at the gate, and gives it up once the block is stored.
func (j *Job) playBlock(n *Need, labels []label, b *Block, f finished) finished {
	r := j.runner
	defer r.blocks.leave()
	out, err := r.Pool.Play(j.ctx, b)
	if err != nil {
		j.stop(err)
	}
	if out == nil || out.Len() == 0 {
		return f
	}
	f.records = n.records(f.piece, labels, out)
	if err := r.Store.Append(f.records...); err != nil {
		j.stop(err)
		return f
	}
	if err := r.keepExamples(b); err != nil {
		j.stop(err)
	}
	games := out.Len() * int64(f.playing)
	r.Counts.Played.Add(games)
	j.lacking.Add(-games)
	f.outcome = out
	return f
}
