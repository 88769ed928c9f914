package table

import (
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

// Summary returns summary.csv: a row for each cell.
func Summary(r *study.Results) *Table {
	keys, columns := r.Experiment.Keys(), r.Experiment.Columns()
	t := &Table{Columns: []string{"cell"}}
	for _, key := range keys {
		t.Columns = append(t.Columns, key.Name)
	}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.Name)
	}
	t.Rows = func(yield func([]sim.Value) bool) {
		var values []sim.Value
		for _, row := range r.Rows {
			values = append(values[:0], sim.IntValue(row.Index+1))
			for i := range keys {
				values = append(values, keys[i].Value(row.Cell))
			}
			for _, c := range columns {
				values = append(values, r.Value(row, c))
			}
			if !yield(values) {
				return
			}
		}
	}
	return t
}

// Balance returns balance.csv: the summary with verdicts, and with the bounds of
// the score that stand behind them.
func Balance(r *study.Results) *Table {
	summary := Summary(r)
	low, high := slices.Index(summary.Columns, "score_low"), slices.Index(summary.Columns, "score_high")
	return &Table{Columns: append(summary.Columns, "verdict"), Rows: func(yield func([]sim.Value) bool) {
		i := 0
		for values := range summary.Rows {
			cell := &r.Balance.Cells[r.Rows[i].Index]
			values[low], values[high], i = study.Figure(cell.Score.Low), study.Figure(cell.Score.High), i+1
			if !yield(append(values, sim.TextValue(string(cell.Verdict)))) {
				return
			}
		}
	}}
}

// Effects returns effects.csv: a row for each swept dimension.
func Effects(r *study.Results) *Table {
	var rows [][]sim.Value
	for _, e := range r.Effects {
		level := func(i int) sim.Value {
			if v := e.Dimension.Values[i]; v.String() == e.Dimension.Labels[i] {
				return v
			}
			return sim.TextValue(e.Dimension.Labels[i])
		}
		rows = append(rows, []sim.Value{
			sim.TextValue(e.Dimension.Name), sim.TextValue(r.Experiment.SideName()), study.Figure(e.Alone), study.Figure(e.Total), sim.TextValue(string(e.Direction)),
			level(e.Lowest), study.Figure(e.Means[e.Lowest]), level(e.Highest), study.Figure(e.Means[e.Highest]),
		})
	}
	return &Table{
		Columns: []string{"parameter", "side", "share_alone", "share_total", "direction", "lowest_at", "lowest_score", "highest_at", "highest_score"},
		Rows:    slices.Values(rows),
	}
}

// withGridKeys starts a table with the grid's keys, and returns their values in a cell.
func withGridKeys(e *experiment.Experiment, columns ...string) (t *Table, values func(cell int) []sim.Value) {
	t = &Table{}
	for _, axis := range e.GridAxes() {
		t.Columns = append(t.Columns, axis.Name)
	}
	t.Columns = append(t.Columns, columns...)
	return t, func(cell int) (values []sim.Value) {
		for i := range e.GridAxes() {
			values = append(values, e.Axes[i].Value(&e.Cells[cell]))
		}
		return values
	}
}

// Compare returns compare.csv: a row for each pair of agents.
func Compare(r *study.Results) *Table {
	e, text := r.Experiment, sim.TextValue
	t, keys := withGridKeys(e, experiment.CompareColumns...)
	t.Rows = func(yield func([]sim.Value) bool) {
		for _, c := range r.Comparison.Contests {
			for _, d := range c.Differences {
				deals := "shared"
				if d.Fresh {
					deals = "fresh"
				}
				if !yield(append(keys(c.Cell),
					text(e.Game.Sides[c.Side].Name), text(d.A), text(d.B), text(c.Opponent), study.Count(d.Games),
					study.Figure(d.Value), study.Figure(d.Low), study.Figure(d.High), text(string(d.Verdict)), study.CountOrBlank(d.Needed), text(deals),
				)) {
					return
				}
			}
		}
	}
	return t
}

// Equilibria returns equilibrium.csv: each agent's weight in its side's mix.
func Equilibria(r *study.Results) *Table {
	e := r.Experiment
	t, keys := withGridKeys(e, experiment.EquilibriumColumns...)
	var rows [][]sim.Value
	for _, cross := range r.Comparison.CrossTables {
		for side, agents := range [][]string{cross.Rows, cross.Columns} {
			for i, agent := range agents {
				weight := [][]float64{cross.RowMix, cross.ColumnMix}[side][i]
				rows = append(rows, append(keys(cross.Cell), sim.TextValue(e.Game.Sides[side].Name), sim.TextValue(agent), study.Figure(weight)))
			}
		}
	}
	t.Rows = slices.Values(rows)
	return t
}

// Diff returns a row for each matched cell and measure.
func Diff(d *study.Diff) *Table {
	e := d.New.Experiment
	t := &Table{Columns: slices.Concat(d.Keys, []string{
		"side", "metric", "old_cell", "new_cell", "old_games", "new_games", "old", "new", "difference", "difference_low", "difference_high", "verdict",
	})}
	t.Rows = func(yield func([]sim.Value) bool) {
		for _, c := range d.Changes {
			if !yield(append(slices.Clip(c.Values),
				sim.TextValue(e.SideName()), sim.TextValue(e.MeasureName(c.Measure)), sim.IntValue(c.Old.Index+1), sim.IntValue(c.New.Index+1),
				study.Count(c.Old.Games), study.Count(c.New.Games), study.Figure(c.Before.Value), study.Figure(c.After.Value),
				study.Figure(c.Value), study.Figure(c.Low), study.Figure(c.High), sim.TextValue(string(c.Verdict())),
			)) {
				return
			}
		}
	}
	return t
}
