package parse

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// Where returns the test of which combinations of positions are cells: those that lie in one
// of the file's grids, and meet its condition.
func (f *File) Where() (space.Filter, error) {
	node := f.Root.Get("where")
	if node == nil {
		return func(p space.Point) (bool, error) { return f.Space.Contains(p), nil }, nil
	}
	where, err := readCondition(node, f.whereVariables())
	return func(p space.Point) (bool, error) {
		if !f.Space.Contains(p) {
			return false, nil
		}
		ok, err := where.Holds(p)
		if err != nil {
			return false, node.Errorf("%w%s", err, f.locate(p))
		}
		return ok, nil
	}, err
}

func readCondition[T any](node *toml.Node, variables map[string]condition.Variable[T]) (*condition.Condition[T], error) {
	text, err := node.Text()
	if err != nil {
		return nil, err
	}
	compiled, err := condition.Compile(text, variables)
	if err != nil {
		return nil, node.Errorf("%w", err)
	}
	return compiled, nil
}

// locate ends a message with the values that tell a point from the others.
func (f *File) locate(p space.Point) string {
	var values []string
	for i, key := range f.Space.Keys {
		if key.Values.Len > 1 {
			values = append(values, fmt.Sprintf("%s=%v", key.Name, f.Space.Value(i, p)))
		}
	}
	if values == nil {
		return ""
	}
	return "; this is at " + strings.Join(values, ", ")
}

// whereVariables offers every parameter of the game, set or not; every side; and
// the parameters of variants.
func (f *File) whereVariables() map[string]condition.Variable[space.Point] {
	game := &f.Experiment.Game
	variables := map[string]condition.Variable[space.Point]{}
	for i, p := range game.Params {
		variables[p.Name] = condition.Variable[space.Point]{
			Value: f.defaultValue(i), Choices: p.Choices,
			NotText: p.Kind == sim.KindInt || p.Kind == sim.KindNumber || p.Kind == sim.KindBool,
		}
	}
	f.addSheetVariables(variables)
	for i, key := range f.Space.Keys {
		v := variables[key.Name]
		byDefault := v.Value
		v.Value = func(p space.Point) sim.Value {
			value := f.Space.Value(i, p)
			if value == (sim.Value{}) && byDefault != nil { // a joined grid leaves it out
				return byDefault(p)
			}
			return value
		}
		if side := f.sideOf(i); side != experiment.NoSide {
			// A policy that is not swept today is still no slip.
			v.Choices = append(f.policyNames(sim.Only(side)), experiment.Nobody)
			for _, agent := range f.Agents[side] {
				v.Choices = append(v.Choices, agent.Name)
			}
			v.Groups = variantGroups(f.Agents[side])
		}
		variables[key.Name] = v
	}
	axisOf := func(side int) int { return f.Space.Keys[f.SideKey(side)].Axis }
	for _, key := range experiment.VariantKeys(game.Sides, f.Agents, axisOf, true) {
		v := variableOf(&key, func(p space.Point) sim.Value { return key.At(int(p[key.Axis])) })
		if v.Choices != nil {
			// A choice that the variant does not make today is no slip either.
			v.Choices = append(v.Choices, f.policyChoices(key.Name)...)
		}
		variables[key.Name] = v
	}
	for _, param := range f.Space.Params {
		variables[param.Name] = f.sweptVariable(param)
	}
	return variables
}

// sweptVariable lets a condition name a variant's parameter that has an axis.
func (f *File) sweptVariable(param space.Declared) condition.Variable[space.Point] {
	v := condition.Variable[space.Point]{NotText: param.Values.At(0).Kind() != sim.KindText}
	if !v.NotText {
		v.Choices = f.policyChoices(param.Name)
		for position := range param.Values.Len {
			v.Choices = append(v.Choices, param.Values.At(position).String())
		}
	}
	v.Value = func(p space.Point) sim.Value {
		if !param.Counts(p) {
			return sim.Value{}
		}
		return param.Values.At(p[param.Axis])
	}
	return v
}

// defaultValue gives one of the game's parameters where the grid does not set it.
func (f *File) defaultValue(param int) func(space.Point) sim.Value {
	params := f.Experiment.Game.Params[:param+1]
	p := &params[param]
	if p.Derive == nil {
		return func(space.Point) sim.Value { return p.Default }
	}
	return func(point space.Point) sim.Value {
		given := sim.Values{}
		for i, key := range f.Space.Keys[:f.SideKey(0)] {
			earlier := slices.ContainsFunc(params[:param], func(p sim.Param) bool { return p.Name == key.Name })
			if value := f.Space.Value(i, point); earlier && value != (sim.Value{}) {
				given[key.Name] = value
			}
		}
		resolved, _ := sim.Resolve(params, given)
		return resolved[p.Name]
	}
}

// policyChoices returns the words that any policy takes for a VARIANT.PARAMETER key.
func (f *File) policyChoices(key string) (choices []string) {
	for _, policy := range f.policies {
		for _, p := range policy.Params {
			if strings.HasSuffix(key, "."+p.Name) {
				choices = append(choices, p.Choices...)
			}
		}
	}
	return choices
}

// variantGroups lets a variant's own name stand for all of its agents.
func variantGroups(agents []experiment.AgentSpec) map[string][]string {
	groups := map[string][]string{}
	for _, a := range agents {
		if a.Swept != nil {
			groups[a.Variant] = append(groups[a.Variant], a.Name)
		}
	}
	return groups
}

func variableOf[T any](key *experiment.Key, value func(T) sim.Value) condition.Variable[T] {
	v := condition.Variable[T]{Value: value, NotText: key.Numeric() || key.Values[0].Kind() == sim.KindBool}
	if !v.NotText {
		v.Choices = slices.Clip(key.Labels)
	}
	return v
}

// KeyVariables offers the keys, and all parameters of variants, to a condition on a T.
func KeyVariables[T any](e *experiment.Experiment, cell func(T) *experiment.Cell) map[string]condition.Variable[T] {
	variables := map[string]condition.Variable[T]{}
	for _, key := range slices.Concat(e.VariantParams(), e.KeyColumns()) {
		v := variableOf(&key, func(of T) sim.Value { return key.Value(cell(of).At) })
		if side := e.Game.SideIndex(key.Name); side >= 0 {
			v.Groups = variantGroups(e.Agents[side])
		}
		variables[key.Name] = v
	}
	return variables
}
