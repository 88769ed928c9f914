// Package study decides which games to play for each command, and reduces them
// to answers. What it decides depends on fixed game counts alone, so the stored
// blocks of a run always give the same results again.
package study

import (
	"context"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
)

// A Question is what is asked of an experiment.
type Question struct {
	Experiment *experiment.Experiment
	Purpose    experiment.Purpose
	Best       bool // compare --best
	// Unrepeatable has a warning for each command that played one game in two ways.
	Unrepeatable []string

	// Share, if set, gives the part of a cell's games that a run is to play.
	Share func(cell int) store.Span
}

// Results is all that tables, charts and the page are made from.
type Results struct {
	Question
	// Rows has the cells in which any game was played, in order: all of them,
	// unless Incomplete.
	Rows []*Row
	// Incomplete says that the store lacked games that the question needs.
	Incomplete bool

	Balance    *Balance    // for balance
	Comparison *Comparison // for compare
	Effects    []Effect    // for a full grid over several dimensions, largest first

	byCell  []*Row
	perGame func(cell int, span store.Span, games []int64) error
}

// Row returns the row of the cell with this index, or nil.
func (r *Results) Row(cell int) *Row { return r.byCell[cell] }

// StopsEarly reports whether cells may end before their cap.
func (q *Question) StopsEarly() bool {
	return q.Purpose != experiment.ForRun || q.Experiment.Precision > 0
}

// Cap returns the most games that a cell may play.
func (q *Question) Cap() int64 {
	if q.StopsEarly() {
		return q.Experiment.MaxGames
	}
	return q.Experiment.GamesPerCell
}

// A Plan is a checked question, ready to play.
type Plan struct {
	// Games is the most that it can take.
	Games int64

	results *Results
	jobs    int
	play    func(job *runner.Job, i int) error
	finish  func() error
}

// NewPlan finds what can be wrong with a question before any game.
func NewPlan(q Question) (*Plan, error) {
	r := &Results{Question: q, byCell: make([]*Row, len(q.Experiment.Cells))}
	switch q.Purpose {
	case experiment.ForBalance:
		return planBalance(r), nil
	case experiment.ForCompare:
		return planCompare(r)
	}
	return planRun(r), nil
}

// PerGame has every block of a run passed to each, as runner.Need describes.
func (p *Plan) PerGame(each func(cell int, span store.Span, games []int64) error) {
	p.results.perGame = each
}

// Play answers the question. A Plan plays once.
func (p *Plan) Play(ctx context.Context, run *runner.Runner) (*Results, error) {
	r := p.results
	if err := run.Each(ctx, p.jobs, p.play); err != nil {
		return nil, err
	}
	r.Incomplete = run.Counts.Missing.Load() > 0
	for _, row := range r.byCell {
		if row != nil {
			r.Rows = append(r.Rows, row)
		}
	}
	r.findEffects()
	if p.finish == nil {
		return r, nil
	}
	return r, p.finish()
}
