package study

import (
	"iter"

	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/tally"
	"sweep/stats"
)

// looks yields the spans between one look and the next, up to a cap.
func looks(limit int64) iter.Seq[store.Span] {
	return func(yield func(store.Span) bool) {
		for span := (store.Span{}); span.Last < limit; {
			if span = (store.Span{After: span.Last, Last: min(limit, stats.NextLook(span.Last))}); !yield(span) {
				return
			}
		}
	}
}

func planRun(r *Results) *Plan {
	p := &Plan{results: r, jobs: len(r.Experiment.Cells), play: r.runCell}
	for cell := range p.jobs {
		p.Games += r.share(cell).Len()
	}
	return p
}

func (r *Results) share(cell int) store.Span {
	if r.Share != nil {
		return r.Share(cell)
	}
	return store.Span{Last: r.Cap()}
}

func (r *Results) runCell(job *runner.Job, cell int) error {
	e := r.Experiment
	need := &runner.Need{Matchups: []*matchup.Matchup{e.Matchup(&e.Cells[cell])}}
	if r.perGame != nil {
		need.PerGame = func(span store.Span, games []int64) error { return r.perGame(cell, span, games) }
	}
	spans := looks(r.Cap())
	if !r.StopsEarly() {
		spans = func(yield func(store.Span) bool) { yield(r.share(cell)) }
	}
	var total tally.Tally
	stale := false
	for need.Span = range spans {
		totals, err := job.Play(need)
		if err != nil {
			return err
		}
		total.Merge(&totals.Tallies[0])
		stale = stale || totals.Stale[0]
		wins, _, _ := total.Record(e.Side)
		if totals.Missing || Precise(stats.Wilson(wins, total.Games, e.Confidence), e.Precision) {
			break
		}
	}
	job.Spare(r.share(cell).Len() - total.Games)
	r.setRow(cell, &total, stale)
	return nil
}

// Precise reports whether both bounds are within precision of the estimate.
func Precise(winRate stats.Interval, precision float64) bool { return winRate.Radius() <= precision }
