package experiment

import (
	"slices"

	"sweep/sim"
)

// readWhere returns the test for a choice of levels, one for each factor.
func (r *reader) readWhere() (func(at []int64) (bool, error), error) {
	node := r.root.Get("where")
	if node == nil {
		return func([]int64) (bool, error) { return true, nil }, nil
	}
	text, err := node.Text()
	if err != nil {
		return nil, err
	}
	condition, err := Compile(text, r.whereVariables())
	if err != nil {
		return nil, node.Errorf("%w", err)
	}
	return func(at []int64) (bool, error) {
		ok, err := condition.Holds(at)
		if err != nil {
			err = node.Errorf("%w", err)
		}
		return ok, err
	}, nil
}

// whereVariables offers every parameter of the game, set or not; every side; and
// the parameters that variants sweep.
func (r *reader) whereVariables() map[string]Variable[[]int64] {
	variables := map[string]Variable[[]int64]{}
	axisValue := func(axis int, at []int64) sim.Value { return r.sources[axis].at(at[r.e.Axes[axis].Factor]) }
	for i, p := range r.e.Game.Params {
		v := Variable[[]int64]{Choices: p.Choices, Numeric: p.Kind == sim.KindInt || p.Kind == sim.KindNumber}
		v.Value = func([]int64) sim.Value { return p.Default }
		if p.Derive != nil {
			v.Value = func(at []int64) sim.Value {
				given := sim.Values{}
				for axis, a := range r.e.GridAxes() {
					if slices.ContainsFunc(r.e.Game.Params[:i], func(p sim.Param) bool { return p.Name == a.Name }) {
						given[a.Name] = axisValue(axis, at)
					}
				}
				resolved, _ := sim.Resolve(r.e.Game.Params[:i+1], given)
				return resolved[p.Name]
			}
		}
		variables[p.Name] = v
	}
	for axis, a := range r.e.Axes {
		v := variables[a.Name]
		v.Value = func(at []int64) sim.Value { return axisValue(axis, at) }
		if a.Agents != nil {
			// A policy that is not swept today is still no slip.
			v.Choices = append(r.policyNames(sim.Only(r.e.Game.SideIndex(a.Name))), Nobody)
			for _, agent := range a.Agents {
				v.Choices = append(v.Choices, agent.Name)
			}
			v.Choices = distinct(v.Choices)
		}
		variables[a.Name] = v
	}
	for _, p := range r.e.variantKeys() {
		variables[p.name] = Variable[[]int64]{Value: func(at []int64) sim.Value { return p.values[at[p.factor]] }}
	}
	return variables
}

// distinct drops the repeats from s, keeping its order.
func distinct[T comparable](s []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(s, func(v T) bool {
		repeat := seen[v]
		seen[v] = true
		return repeat
	})
}
