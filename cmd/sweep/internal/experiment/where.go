package experiment

import (
	"fmt"
	"slices"
	"strings"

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
			var values []string
			for axis, a := range r.e.Axes {
				if r.sources[axis].length > 1 {
					values = append(values, fmt.Sprintf(", %s=%v", a.Name, r.sources[axis].at(at[a.Factor])))
				}
			}
			err = node.Errorf("%w%s", err, strings.Replace(strings.Join(values, ""), ", ", "; this is at ", 1))
		}
		return ok, err
	}, nil
}

// whereVariables offers every parameter of the game, set or not; every side; and
// the parameters of variants.
func (r *reader) whereVariables() map[string]Variable[[]int64] {
	variables := map[string]Variable[[]int64]{}
	axisValue := func(axis int, at []int64) sim.Value { return r.sources[axis].at(at[r.e.Axes[axis].Factor]) }
	for i, p := range r.e.Game.Params {
		v := Variable[[]int64]{Choices: p.Choices, Numeric: p.Kind == sim.KindInt || p.Kind == sim.KindNumber, Boolean: p.Kind == sim.KindBool}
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
			v.Groups = variantGroups(a.Agents)
		}
		variables[a.Name] = v
	}
	for _, k := range r.e.variantKeys(true) {
		d := newDimension(k.name, k.side, k.factor, k.values)
		variables[k.name] = variableOf(&d, func(at []int64) sim.Value { return k.values[at[k.factor]] })
		// A choice that the variant does not make today is no slip either.
		if v := variables[k.name]; v.Choices != nil {
			for _, policy := range r.policies {
				for _, p := range policy.Params {
					if strings.HasSuffix(k.name, "."+p.Name) {
						v.Choices = append(v.Choices, p.Choices...)
					}
				}
			}
			variables[k.name] = v
		}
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

// variantGroups lets a variant's own name stand for all of its agents.
func variantGroups(agents []Agent) map[string][]string {
	groups := map[string][]string{}
	for _, a := range agents {
		if a.Swept != nil {
			groups[a.Variant] = append(groups[a.Variant], a.Name)
		}
	}
	return groups
}

func variableOf[T any](d *Dimension, value func(T) sim.Value) Variable[T] {
	v := Variable[T]{Value: value, Numeric: d.Numeric(), Boolean: d.Values[0].Kind() == sim.KindBool}
	if !v.Numeric && !v.Boolean {
		v.Choices = slices.Clip(d.Labels)
	}
	return v
}

// KeyVariables offers the keys, and all parameters of variants, to a condition on a T.
func KeyVariables[T any](e *Experiment, cell func(T) *Cell) map[string]Variable[T] {
	variables := map[string]Variable[T]{}
	for _, d := range slices.Concat(e.VariantParams(), e.Keys()) {
		v := variableOf(&d, func(of T) sim.Value { return d.Value(cell(of)) })
		if side := e.Game.SideIndex(d.Name); side >= 0 {
			v.Groups = variantGroups(e.SideAxis(side).Agents)
		}
		variables[d.Name] = v
	}
	return variables
}
