package runner

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// A Job is one line of work, such as a cell, which asks for games as it goes.
type Job struct {
	runner *Runner
	ctx    context.Context
	stop   context.CancelCauseFunc
	pace   time.Duration // of one game; 0 until it is known
	asks   chan *ask     // to the leader of a cohort; nil for a job that runs alone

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
	records []*journal.Record
}

// An ask is the part of a need that the store lacks.
type ask struct {
	need   *Need
	labels []label
	gaps   [][]tally.Span // by record
	add    func(i int, record *journal.Record)
	// oneFamily says that the scenarios are expected to be played as one.
	oneFamily bool
	filled    chan struct{} // closed by the leader of a cohort
}

// Play returns a need's totals, playing and storing whatever is missing.
func (j *Job) Play(n *Need) (*Totals, error) {
	r, totals := j.runner, newTotals(n)
	a := &ask{need: n, labels: n.labels(r.Store), add: totals.add}
	var err error
	a.gaps, err = r.recall(n, a.labels, totals)
	if err != nil {
		return nil, err
	}
	switch {
	case !slices.ContainsFunc(a.gaps, func(gaps []tally.Span) bool { return len(gaps) > 0 }):
	case r.Pool == nil:
		r.Counts.Missing.Add(n.games(pieces(a.gaps)))
		totals.Missing = true
	case j.asks != nil:
		a.filled = make(chan struct{})
		j.asks <- a
		<-a.filled
	default:
		j.fill(a)
	}
	return totals, context.Cause(j.ctx)
}

// fill has an ask's gaps played and stored, unless the run stops first.
func (j *Job) fill(a *ask) {
	r, n, todo := j.runner, a.need, pieces(a.gaps)
	j.lacking.Store(n.games(todo))

	results, inHand := make(chan finished), 0
	collect := func(f finished) {
		inHand--
		if f.outcome == nil {
			return
		}
		j.pace = max(1, f.outcome.Elapsed/time.Duration(f.outcome.Len()*int64(f.playing)))
		r.lastPace.Store(int64(j.pace))
		for i, record := range f.records {
			a.add(f.piece.missing[i], record)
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
		j.cut(b, playing, free, playing == 1 || a.oneFamily)
		if p.Span, todo[0].After = b.Span, b.Last; todo[0].Len() == 0 {
			todo = todo[1:]
		}
		inHand++
		go func() { results <- j.playBlock(n, a.labels, b, finished{piece: p, playing: playing}) }()
	}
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
	games := out.Len() * int64(f.playing)
	r.Counts.Played.Add(games)
	j.lacking.Add(-games)
	f.outcome = out
	return f
}
