// Package summary reduces the tallies of cells to rows of figures. Every study's
// rows are built here, and so is every interval that a renderer shows of them.
package summary

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
)

// A Summary is the rows of an experiment's cells.
type Summary struct {
	Experiment *experiment.Experiment
	// Rows has the cells in which any game was played, in order.
	Rows []*Row
	// Effects is set for a full grid over several keys, the largest first.
	Effects []Effect
	// Sequential says that their results decided when cells stopped, so that only a
	// confidence sequence bounds them.
	Sequential bool

	byCell []*Row
}

// New returns a Summary with no rows. Call [Summary.SetRow] for each cell, and
// then [Summary.Finish].
func New(e *experiment.Experiment) *Summary {
	return &Summary{Experiment: e, byCell: make([]*Row, len(e.Cells))}
}

// Finish lists the rows, and finds the effects.
func (s *Summary) Finish() {
	for _, row := range s.byCell {
		if row != nil {
			s.Rows = append(s.Rows, row)
		}
	}
	s.findEffects()
}

// Row returns the row of the cell with this index, or nil.
func (s *Summary) Row(cell int) *Row { return s.byCell[cell] }

// Count returns the number of rows that pass a test.
func (s *Summary) Count(test func(*Row) bool) (n int) {
	for _, row := range s.Rows {
		if test(row) {
			n++
		}
	}
	return n
}

// Games returns the number of games in all rows.
func (s *Summary) Games() (games int64) {
	for _, row := range s.Rows {
		games += row.Games
	}
	return games
}

// HasDraws reports whether any game was drawn, so that the score is worth showing.
func (s *Summary) HasDraws() bool {
	return slices.ContainsFunc(s.Rows, func(row *Row) bool { return row.Draws > 0 })
}

// AlwaysWon reports whether the experiment's side won every game.
func (s *Summary) AlwaysWon() bool {
	return !slices.ContainsFunc(s.Rows, func(row *Row) bool { return row.Wins < row.Games })
}

// SharedTarget returns the fair score, and whether all cells have that one. It
// may differ with the number of seats.
func (s *Summary) SharedTarget() (target float64, shared bool) {
	e := s.Experiment
	target = e.Target(&e.Cells[0])
	return target, !slices.ContainsFunc(s.Rows, func(row *Row) bool { return e.Target(row.Cell) != target })
}

// FurthestSide returns the side whose score is furthest from the target, of those
// that are judged: every seat, or the reported side alone.
func (s *Summary) FurthestSide(row *Row) int {
	e := s.Experiment
	furthest := e.Side
	if !e.JudgesEverySeat(row.Cell) {
		return furthest
	}
	for side := range e.Game.Sides {
		if !e.Agent(row.Cell, side).Empty() && s.distance(row, side) > s.distance(row, furthest) {
			furthest = side
		}
	}
	return furthest
}

func (s *Summary) distance(row *Row, side int) float64 {
	return math.Abs(row.ScoreOf[side].Mean - s.Experiment.Target(row.Cell))
}

// Unfairness returns how far the score of the [Summary.FurthestSide] is from its
// target. It is infinite for a row that has no score.
func (s *Summary) Unfairness(row *Row) float64 {
	if !row.HasScore() {
		return math.Inf(1)
	}
	return s.distance(row, s.FurthestSide(row))
}

// Nearest returns the rows, the fairest first.
func (s *Summary) Nearest() []*Row {
	type ranked struct {
		unfairness float64
		position   int
	}
	order := make([]ranked, len(s.Rows))
	for i, row := range s.Rows {
		order[i] = ranked{s.Unfairness(row), i}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.unfairness, b.unfairness), a.position-b.position)
	})
	rows := make([]*Row, len(order))
	for i, r := range order {
		rows[i] = s.Rows[r.position]
	}
	return rows
}
