package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
	"sweep/stats"
)

// A pairRow is a row of compare.csv.
type pairRow struct {
	contest *Contest
	pair    *Pair
}

// A weightRow is a row of equilibrium.csv: an agent's weight in its side's mix.
type weightRow struct {
	cell, side int
	agent      string
	weight     float64
}

// pairColumns follow the grid's keys.
func pairColumns(e *experiment.Experiment) []answer.Column[pairRow] {
	return slices.Concat(
		[]answer.Column[pairRow]{
			answer.TextColumn("side", func(r pairRow) string { return e.Game.Sides[r.contest.Side].Name }),
			answer.TextColumn("a", func(r pairRow) string { return r.pair.A }),
			answer.TextColumn("b", func(r pairRow) string { return r.pair.B }),
			{Name: "opponent", Value: func(r pairRow) sim.Value { return sim.TextValue(r.contest.Opponent) }},
			answer.CountColumn("games", func(r pairRow) int64 { return r.pair.Games }),
		},
		answer.BoundsColumns("difference", func(r pairRow) (stats.Interval, bool) { return r.pair.Bounds, r.pair.known() }),
		[]answer.Column[pairRow]{
			answer.VerdictColumn(func(r pairRow) stats.Verdict { return r.pair.Verdict }),
			{Name: "games_needed", Value: func(r pairRow) sim.Value { return table.CountOrBlank(r.pair.Needed) }},
			answer.TextColumn("deals", func(r pairRow) string {
				if r.pair.Fresh {
					return "fresh"
				}
				return "shared"
			}),
		},
	)
}

// dealColumns end compare.csv, and give way to a key of the same name.
func dealColumns(e *experiment.Experiment) []answer.Column[pairRow] {
	ahead := func(name string, share func(*Lead) float64) answer.Column[pairRow] {
		return answer.FigureColumn(e.FreeColumn(name), func(r pairRow) (float64, bool) {
			if r.pair.Lead == nil {
				return 0, false
			}
			return share(r.pair.Lead), true
		})
	}
	return []answer.Column[pairRow]{
		ahead("a_ahead", func(l *Lead) float64 { return l.A }),
		ahead("b_ahead", func(l *Lead) float64 { return l.B }),
		answer.CountColumn(e.FreeColumn("left_out"), func(r pairRow) int64 { return r.pair.LeftOut }),
	}
}

// weightColumns follow the grid's keys.
func weightColumns(e *experiment.Experiment) []answer.Column[weightRow] {
	return []answer.Column[weightRow]{
		answer.TextColumn("side", func(r weightRow) string { return e.Game.Sides[r.side].Name }),
		answer.TextColumn("agent", func(r weightRow) string { return r.agent }),
		answer.FigureColumn("mix_weight", func(r weightRow) (float64, bool) { return r.weight, true }),
	}
}

// reservedColumns returns the names that no key of the grid may have.
func reservedColumns(e *experiment.Experiment) []string {
	return slices.Concat(answer.Names(pairColumns(e)...), answer.Names(weightColumns(e)...))
}

func (c *Comparison) tables() []answer.Table {
	e := c.experiment
	var pairs []pairRow
	for _, contest := range c.Contests {
		for _, p := range contest.Pairs {
			pairs = append(pairs, pairRow{contest, p})
		}
	}
	pairKeys := answer.KeyColumns(e.GridKeys(), func(r pairRow) *experiment.Cell { return &e.Cells[r.contest.Cell] })
	tables := []answer.Table{answer.NewTable("compare", pairs, slices.Concat(pairKeys, pairColumns(e), dealColumns(e))...)}
	if c.CrossTables == nil {
		return tables
	}
	var weights []weightRow
	for _, t := range c.CrossTables {
		for i, agent := range t.Rows {
			weights = append(weights, weightRow{cell: t.Cell, side: 0, agent: agent, weight: t.RowMix[i]})
		}
		for i, agent := range t.Columns {
			weights = append(weights, weightRow{cell: t.Cell, side: 1, agent: agent, weight: t.ColumnMix[i]})
		}
	}
	weightKeys := answer.KeyColumns(e.GridKeys(), func(r weightRow) *experiment.Cell { return &e.Cells[r.cell] })
	return append(tables, answer.NewTable("equilibrium", weights, append(weightKeys, weightColumns(e)...)...))
}
