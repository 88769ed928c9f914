package runner

import (
	"context"
	"slices"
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
	// waitFor hands a need to the job's cohort, and returns once that has had it played. It
	// is nil for a job that runs alone.
	waitFor  func(*unmetNeed) bool
	progress *progress // which the members of a cohort share
}

// Spare counts games that the job was allowed but did not need.
func (j *Job) Spare(games int64) { j.runner.Counts.Spared.Add(games) }

// An unmetNeed is a [Need] with the parts of it that the store lacks.
type unmetNeed struct {
	whole  *Need
	labels []label        // by record
	gaps   [][]tally.Span // by record
	add    func(i int, record *journal.Record)
	// oneFamily says that the scenarios are expected to be played as one.
	oneFamily bool
}

// Play returns a need's totals, playing and storing whatever is missing. It is for the
// goroutine that the job was given to.
func (j *Job) Play(n *Need) (*Totals, error) {
	r := j.runner
	totals := newTotals(n)
	labels := n.labels(r.Store)
	gaps, err := r.recall(n, labels, totals)
	if err != nil {
		return nil, err
	}
	unmet := &unmetNeed{whole: n, labels: labels, gaps: gaps, add: totals.add}
	switch {
	case !slices.ContainsFunc(gaps, func(spans []tally.Span) bool { return len(spans) > 0 }): // all is stored
	case r.Pool == nil:
		r.Counts.Missing.Add(n.games(pieces(gaps)))
		totals.Missing = true
	case j.waitFor != nil:
		j.waitFor(unmet)
	default:
		j.fill(unmet)
	}
	return totals, context.Cause(j.ctx)
}

// A blockResult is what a block's goroutine hands back.
type blockResult struct {
	piece   piece
	playing int      // scenarios
	outcome *Outcome // nil if nothing was played and stored
	records []*journal.Record
}

// fill has a need's gaps played and stored, unless the run stops first.
func (j *Job) fill(unmet *unmetNeed) {
	r, n := j.runner, unmet.whole
	todo := pieces(unmet.gaps)
	j.progress.lacking.Store(n.games(todo))

	results := make(chan blockResult)
	inHand := 0 // blocks
	collect := func(result blockResult) {
		inHand--
		if result.outcome == nil {
			return
		}
		j.pace = max(1, result.outcome.Elapsed/time.Duration(result.outcome.Len()*int64(result.playing)))
		r.lastPace.Store(int64(j.pace))
		for i, record := range result.records {
			unmet.add(result.piece.missing[i], record)
		}
		if n.PerGame != nil {
			if err := n.PerGame(result.outcome.Span, result.outcome.Games); err != nil {
				j.stop(err)
			}
		}
		result.piece.After = result.outcome.Last
		if result.piece.Len() > 0 { // the block overran its budget
			todo = slices.Insert(todo, 0, result.piece)
		}
	}
	for inHand > 0 || len(todo) > 0 && j.ctx.Err() == nil {
		if len(todo) == 0 || j.ctx.Err() != nil {
			collect(<-results)
			continue
		}
		free := r.blocks.enter()
		// Blocks that ended during the wait give the pace by which the next is cut.
		for waiting := true; waiting; {
			select {
			case result := <-results:
				collect(result)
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
		j.cut(b, playing, free, playing == 1 || unmet.oneFamily)
		p.Span = b.Span
		todo[0].After = b.Last
		if todo[0].Len() == 0 {
			todo = todo[1:]
		}
		inHand++
		go func() { results <- j.playBlock(n, unmet.labels, b, blockResult{piece: p, playing: playing}) }()
	}
}

// playBlock holds a place at the gate, and gives it up once the block is stored.
func (j *Job) playBlock(n *Need, labels []label, b *Block, result blockResult) blockResult {
	r := j.runner
	defer r.blocks.leave()
	out, err := r.Pool.Play(j.ctx, b)
	if err != nil {
		j.stop(err)
	}
	if out == nil || out.Len() == 0 {
		return result
	}
	result.records = n.records(result.piece, labels, out)
	if err := r.Store.Append(result.records...); err != nil {
		j.stop(err)
		return result
	}
	games := out.Len() * int64(result.playing)
	r.Counts.Played.Add(games)
	j.progress.lacking.Add(-games)
	result.outcome = out
	return result
}
