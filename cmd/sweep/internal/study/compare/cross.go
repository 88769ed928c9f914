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

	playing []*study.Difference // the scores while they are gathered, row by row
}

// newCrossTable returns nil unless the setting has every pairing of several agents on each
// of two sides. The question must be who scores more, since only then is one side's gain
// the other's loss. The table's methods do nothing with nil.
func (c *Comparison) newCrossTable(s *setting, shared *totals) *CrossTable {
	e := c.experiment
	zeroSum := len(e.Game.Sides) == 2 && !e.Game.Cooperative() && c.study.Measure == overview.Score && !c.study.LowerIsBetter
	if !zeroSum || c.best || len(e.AgentNames(0)) < 2 || len(e.AgentNames(1)) < 2 {
		return nil
	}
	t := &CrossTable{Setting: s.label, Cell: s.cells[0], Rows: e.AgentNames(0), Columns: e.AgentNames(1)}
	t.playing = make([]*study.Difference, len(t.Rows)*len(t.Columns))
	for _, i := range s.cells {
		row := slices.Index(t.Rows, e.Agent(&e.Cells[i], 0).Name)
		column := slices.Index(t.Columns, e.Agent(&e.Cells[i], 1).Name)
		if row >= 0 && column >= 0 {
			t.playing[row*len(t.Columns)+column] = shared.figureOf(place{cell: i})
		}
	}
	if slices.Contains(t.playing, nil) {
		return nil
	}
	return t
}

// join adds to a batch the scores of the cells that it plays anyway.
func (t *CrossTable) join(batch *study.Batch) {
	if t == nil {
		return
	}
	plays := map[*study.Total]bool{}
	for _, total := range batch.Totals {
		plays[total] = true
	}
	for _, d := range batch.Differences {
		for _, term := range d.A.Terms {
			plays[term.Total] = true
		}
	}
	for _, score := range t.playing {
		if plays[score.A.Terms[0].Total] {
			batch.Differences = append(batch.Differences, score)
		}
	}
}

// finish returns nil unless every pairing has a score.
func (t *CrossTable) finish(c *Comparison) (_ *CrossTable, err error) {
	if t == nil || slices.ContainsFunc(t.playing, func(d *study.Difference) bool { return d.Evidence().N == 0 }) {
		return nil, nil
	}
	t.Scores = make([][]*Standing, len(t.Rows))
	estimates := make([][]float64, len(t.Rows))
	for i, score := range t.playing {
		row := i / len(t.Columns)
		standing := c.standing(t.Rows[row], score)
		t.Scores[row] = append(t.Scores[row], standing)
		estimates[row] = append(estimates[row], standing.Figure.Value)
	}
	t.playing = nil
	t.RowMix, t.ColumnMix, _, err = stats.Equilibrium(estimates)
	return t, err
}
