package compare

import (
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// These follow the grid's keys in compare.csv and equilibrium.csv.
var (
	compareColumns     = []string{"side", "a", "b", "opponent", "games", "difference", "difference_low", "difference_high", "verdict", "games_needed", "deals"}
	equilibriumColumns = []string{"side", "agent", "mix_weight"}
	// laterColumns end compare.csv, and give way to a key of the same name.
	laterColumns = []string{"a_ahead", "b_ahead", "left_out"}
)

func (c *Comparison) tables() []answer.Table {
	tables := []answer.Table{{File: "compare.csv", Field: "compare", Table: c.differencesTable()}}
	if len(c.CrossTables) > 0 {
		tables = append(tables, answer.Table{File: "equilibrium.csv", Field: "equilibrium", Table: c.equilibriumTable()})
	}
	return tables
}

// header puts the grid's keys before some columns.
func (c *Comparison) header(columns []string) (header []string) {
	for _, key := range c.Experiment.GridKeys() {
		header = append(header, key.Name)
	}
	return append(header, columns...)
}

// row puts a cell's values for the grid's keys before some values.
func (c *Comparison) row(cell int, values ...sim.Value) (row []sim.Value) {
	for _, key := range c.Experiment.GridKeys() {
		row = append(row, key.Value(c.Experiment.Cells[cell].At))
	}
	return append(row, values...)
}

// differencesTable has a row for each pair of agents.
func (c *Comparison) differencesTable() *table.Table {
	columns := c.header(compareColumns)
	for _, name := range laterColumns {
		columns = append(columns, c.Experiment.FreeColumn(name))
	}
	return &table.Table{Columns: columns, Rows: func(yield func([]sim.Value) bool) {
		for _, contest := range c.Contests {
			for _, d := range contest.Differences {
				if !yield(c.differenceRow(contest, d)) {
					return
				}
			}
		}
	}}
}

func (c *Comparison) differenceRow(contest *Contest, d *Difference) []sim.Value {
	text := sim.TextValue
	var value, low, high, aheadA, aheadB sim.Value // blank where they are not known
	if d.known() {
		value, low, high = table.Statistic(d.Value), table.Statistic(d.Low), table.Statistic(d.High)
	}
	if d.Lead != nil {
		aheadA, aheadB = table.Statistic(d.Lead.A), table.Statistic(d.Lead.B)
	}
	deals := "shared"
	if d.Fresh {
		deals = "fresh"
	}
	return c.row(contest.Cell,
		text(c.Experiment.Game.Sides[contest.Side].Name), text(d.A), text(d.B), text(contest.Opponent), table.Count(d.Games),
		value, low, high, text(string(d.Verdict)), table.CountOrBlank(d.Needed), text(deals),
		aheadA, aheadB, table.Count(d.LeftOut))
}

// equilibriumTable has each agent's weight in its side's mix.
func (c *Comparison) equilibriumTable() *table.Table {
	var rows [][]sim.Value
	add := func(cell, side int, agents []string, weights []float64) {
		for i, agent := range agents {
			rows = append(rows, c.row(cell, sim.TextValue(c.Experiment.Game.Sides[side].Name), sim.TextValue(agent), table.Statistic(weights[i])))
		}
	}
	for _, cross := range c.CrossTables {
		add(cross.Cell, 0, cross.Rows, cross.RowMix)
		add(cross.Cell, 1, cross.Columns, cross.ColumnMix)
	}
	return table.FromRows(c.header(equilibriumColumns), rows)
}
