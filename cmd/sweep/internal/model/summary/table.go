package summary

import (
	"slices"

	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// Table returns summary.csv: a row for each cell.
func (s *Summary) Table() *table.Table {
	keys, columns := s.Experiment.KeyColumns(), s.Experiment.Columns()
	t := &table.Table{Columns: []string{"cell"}}
	for _, key := range keys {
		t.Columns = append(t.Columns, key.Name)
	}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.Name)
	}
	t.Rows = func(yield func([]sim.Value) bool) {
		var values []sim.Value
		for _, row := range s.Rows {
			values = append(values[:0], sim.IntValue(row.Cell.Number))
			for i := range keys {
				values = append(values, keys[i].Value(row.Cell.At))
			}
			for _, c := range columns {
				values = append(values, s.Value(row, c))
			}
			if !yield(values) {
				return
			}
		}
	}
	return t
}

// EffectsTable returns effects.csv: a row for each swept key.
func (s *Summary) EffectsTable() *table.Table {
	var rows [][]sim.Value
	for _, e := range s.Effects {
		level := func(i int) sim.Value {
			if v := e.Key.Values[i]; v.String() == e.Key.Labels[i] {
				return v
			}
			return sim.TextValue(e.Key.Labels[i])
		}
		rows = append(rows, []sim.Value{
			sim.TextValue(e.Key.Name), sim.TextValue(s.Experiment.SideName()), table.Statistic(e.Alone),
			table.Statistic(e.Total), sim.TextValue(string(e.Direction)),
			level(e.Lowest), table.Statistic(e.Means[e.Lowest]), level(e.Highest), table.Statistic(e.Means[e.Highest]),
		})
	}
	return &table.Table{
		Columns: []string{"parameter", "side", "share_alone", "share_total", "direction", "lowest_at", "lowest_score",
			"highest_at", "highest_score"},
		Rows: slices.Values(rows),
	}
}
