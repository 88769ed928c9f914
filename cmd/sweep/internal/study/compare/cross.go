package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A cross gathers the first side's score in each cell of a setting.
type cross struct {
	table  *CrossTable
	scores []*series // row by row
}

// newCross returns an empty cross unless the setting has every pairing of several
// agents on each of two sides. The question must be who scores more, since only then
// is one side's gain the other's loss.
func (a *arena) newCross(s *stage) *cross {
	e := a.Experiment
	if len(e.Game.Sides) != 2 || e.Game.Cooperative() || a.Best || a.Measure != overview.Score || a.LowerIsBetter {
		return &cross{}
	}
	t := &CrossTable{Setting: s.label, Cell: s.cells[0], Rows: e.AgentNames(0), Columns: e.AgentNames(1)}
	if len(t.Rows) < 2 || len(t.Columns) < 2 {
		return &cross{}
	}
	scores := make([]*series, len(t.Rows)*len(t.Columns))
	for _, i := range s.cells {
		cell := &e.Cells[i]
		row, column := slices.Index(t.Rows, e.Agent(cell, 0).Name), slices.Index(t.Columns, e.Agent(cell, 1).Name)
		if row >= 0 && column >= 0 {
			scores[row*len(t.Columns)+column] = &series{a: a.newArm([]place{{cell: i}}, overview.Score)}
		}
	}
	if slices.Contains(scores, nil) {
		return &cross{}
	}
	return &cross{t, scores}
}

// open returns the scores of the cells that are being played anyway, as all are at first.
func (c *cross) open(contests []*series, first bool) (open []*series) {
	playing := map[*seating]bool{}
	for _, s := range contests {
		for _, t := range s.a.terms {
			playing[t.seating] = true
		}
	}
	for _, s := range c.scores {
		if first || playing[s.a.terms[0].seating] {
			open = append(open, s)
		}
	}
	return open
}

func (c *cross) finish(a *arena) (*CrossTable, error) {
	t := c.table
	if t == nil || slices.ContainsFunc(c.scores, func(s *series) bool { return s.moments.N == 0 }) {
		return nil, nil
	}
	var estimates [][]float64
	for row := range slices.Chunk(c.scores, len(t.Columns)) {
		var standings []Standing
		var values []float64
		for _, s := range row {
			standing := a.standing(t.Rows[len(t.Scores)], s)
			standings = append(standings, *standing)
			values = append(values, standing.Value)
		}
		t.Scores = append(t.Scores, standings)
		estimates = append(estimates, values)
	}
	var err error
	t.RowMix, t.ColumnMix, t.Value, err = stats.Equilibrium(estimates)
	return t, err
}
