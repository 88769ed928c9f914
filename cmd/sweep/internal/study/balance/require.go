package balance

import (
	"sync"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/sim"
)

// A requirement is `require`, ready for use. Without one it is zero. It is safe for concurrent use.
type requirement struct {
	text  string
	goals []goal.Goal // what games can prove of it
	// rest is nil if that is all. Otherwise advice says what to write in its place.
	rest   *condition.Condition[*summary.Row]
	advice string
	mu     sync.Mutex // guards rest
}

func newRequirement(e *experiment.Experiment, text string) (*requirement, error) {
	if text == "" {
		return &requirement{}, nil
	}
	parts, err := parse.SplitRequire(e, text)
	r := &requirement{text: text, goals: goal.Stated(e, parts.Goals), advice: parts.Advice}
	if err != nil || parts.Rest == "" {
		return r, err
	}
	r.rest, err = compile(e, parts.Rest, (&summary.Summary{Experiment: e}).Value)
	return r, err
}

// restHolds tests what cannot be proved on the figures seen.
func (r *requirement) restHolds(row *summary.Row) (bool, error) {
	if r.rest == nil {
		return true, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.rest.Holds(row)
}

// A columnValue gives a row's entry in a column of summary.csv.
type columnValue func(*summary.Row, experiment.Column) sim.Value

// compile offers a condition the keys, and the columns of summary.csv. It leaves out those that
// hold the number of one game, which says nothing of a setting.
func compile(e *experiment.Experiment, text string, value columnValue) (*condition.Condition[*summary.Row], error) {
	variables := parse.KeyVariables(e, func(row *summary.Row) *experiment.Cell { return row.Cell })
	for _, c := range e.Columns() {
		if c.Stat != experiment.ShortestGame && c.Stat != experiment.LongestGame && c.Stat != experiment.FirstGame {
			variables[c.Name] = condition.Variable[*summary.Row]{
				NotText: c.Stat != experiment.SideName,
				Value:   func(row *summary.Row) sim.Value { return value(row, c) },
			}
		}
	}
	return condition.Compile(text, variables)
}

// tryRequirement evaluates `require` on made-up rows, which finds what compiling
// cannot, before any game.
func (s *Study) tryRequirement(f *parse.File) error {
	node, e := f.Root.Get("balance").Get("require"), f.Experiment
	if node == nil {
		return nil
	}
	require, err := compile(e, s.Require, func(*summary.Row, experiment.Column) sim.Value { return sim.IntValue(1) })
	for i := 0; err == nil && i < len(e.Cells); i++ {
		_, err = require.Holds(&summary.Row{Cell: &e.Cells[i]})
	}
	if err != nil {
		return node.Errorf("%w", err)
	}
	return nil
}
