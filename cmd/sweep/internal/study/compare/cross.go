package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A CrossTable has the first side's score for every pairing at one setting of a
// game of two sides.
type CrossTable struct {
	Setting       string
	Cell          int           // any cell at that setting
	Rows, Columns []string      // the agents of the first side, and of the second
	Scores        [][]*Standing // by row, then column
	// RowMix and ColumnMix are an equilibrium of the estimated scores.
	RowMix, ColumnMix []float64
}

// A cross gathers the scores of a cross table. It has none where there is to be no table.
type cross struct {
	table  *CrossTable
	scores []*study.Difference // row by row
}

// newCross returns an empty cross unless the setting has every pairing of several
// agents on each of two sides. The question must be who scores more, since only then
// is one side's gain the other's loss.
func (c *Comparison) newCross(s *setting, shared *totals) *cross {
	e := c.experiment
	if len(e.Game.Sides) != 2 || e.Game.Cooperative() || c.best || c.study.Measure != overview.Score || c.study.LowerIsBetter {
		return &cross{}
	}
	t := &CrossTable{Setting: s.label, Cell: s.cells[0], Rows: e.AgentNames(0), Columns: e.AgentNames(1)}
	if len(t.Rows) < 2 || len(t.Columns) < 2 {
		return &cross{}
	}
	scores := make([]*study.Difference, len(t.Rows)*len(t.Columns))
	for _, i := range s.cells {
		row := slices.Index(t.Rows, e.Agent(&e.Cells[i], 0).Name)
		column := slices.Index(t.Columns, e.Agent(&e.Cells[i], 1).Name)
		if row >= 0 && column >= 0 {
			scores[row*len(t.Columns)+column] = shared.figureOf(place{cell: i})
		}
	}
	if slices.Contains(scores, nil) {
		return &cross{}
	}
	return &cross{t, scores}
}

// join adds to a batch the scores of the cells that it plays anyway.
func (x *cross) join(batch *study.Batch) {
	if x.scores == nil {
		return
	}
	playing := map[*study.Total]bool{}
	for _, total := range batch.Totals {
		playing[total] = true
	}
	for _, d := range batch.Differences {
		for _, term := range d.A.Terms() {
			playing[term.Total] = true
		}
	}
	for _, score := range x.scores {
		if playing[score.A.Terms()[0].Total] {
			batch.Differences = append(batch.Differences, score)
		}
	}
}

// finish returns nil unless every pairing has a score.
func (x *cross) finish(c *Comparison) (_ *CrossTable, err error) {
	if x.scores == nil || slices.ContainsFunc(x.scores, func(d *study.Difference) bool { return d.Evidence().N == 0 }) {
		return nil, nil
	}
	t := x.table
	t.Scores = make([][]*Standing, len(t.Rows))
	estimates := make([][]float64, len(t.Rows))
	for i, score := range x.scores {
		row := i / len(t.Columns)
		standing := c.standing(t.Rows[row], score)
		t.Scores[row] = append(t.Scores[row], standing)
		estimates[row] = append(estimates[row], standing.Figure.Value)
	}
	t.RowMix, t.ColumnMix, _, err = stats.Equilibrium(estimates)
	return t, err
}
