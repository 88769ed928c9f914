package balance

import (
	"sync"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/sim"
)

// tryRequirement evaluates `require` on made-up rows, which finds what compiling
// cannot, before any game.
func (s *Study) tryRequirement(f *parse.File) error {
	node, e := f.Root.Get("balance").Get("require"), f.Experiment
	if node == nil {
		return nil
	}
	variables := parse.KeyVariables(e, func(c *experiment.Cell) *experiment.Cell { return c })
	for _, c := range e.Columns() {
		if !namesAGame(c) {
			variables[c.Name] = condition.Variable[*experiment.Cell]{
				Numeric: c.Stat != experiment.SideName,
				Value:   func(*experiment.Cell) sim.Value { return sim.IntValue(1) },
			}
		}
	}
	require, err := condition.Compile(s.Require, variables)
	if err != nil {
		return node.Errorf("%w", err)
	}
	for i := range e.Cells {
		if _, err := require.Holds(&e.Cells[i]); err != nil {
			return node.Errorf("%w", err)
		}
	}
	return nil
}

// namesAGame reports whether a column holds the number of one game, which says
// nothing of a setting.
func namesAGame(c experiment.Column) bool {
	return c.Stat == experiment.ShortestGame || c.Stat == experiment.LongestGame || c.Stat == experiment.FirstGame
}

// A requirement is the test of `require`. It is safe for concurrent use.
type requirement func(*summary.Row) (bool, error)

func (s *Study) requirement(rows *summary.Summary) (requirement, error) {
	if s.Require == "" {
		return func(*summary.Row) (bool, error) { return true, nil }, nil
	}
	e := rows.Experiment
	variables := parse.KeyVariables(e, func(row *summary.Row) *experiment.Cell { return row.Cell })
	for _, c := range e.Columns() {
		variables[c.Name] = condition.Variable[*summary.Row]{Value: func(row *summary.Row) sim.Value { return rows.Value(row, c) }}
	}
	require, err := condition.Compile(s.Require, variables)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	return func(row *summary.Row) (bool, error) {
		mu.Lock()
		defer mu.Unlock()
		return require.Holds(row)
	}, nil
}
