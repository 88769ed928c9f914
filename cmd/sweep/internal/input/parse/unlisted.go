package parse

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// An OpenParam is a parameter that a variant sweeps, in a file that is read as
// [Reading.Unlisted]. There a variant is one agent on its side's axis, and each
// such parameter has an axis of its own, so there may be any number of settings.
type OpenParam struct {
	Name           string // as its column has it
	Variant, Param string
	Side, Axis     int
	Values         space.Values
}

// listsAgents reports whether a side has an agent for each setting of its
// variants. A zipped side must, since zip pairs them off by position.
func (f *File) listsAgents(side int) bool {
	if !f.reading.Unlisted || f.Space != nil { // a study's own list has no axes
		return true
	}
	for _, group := range f.Root.Get("zip").Each() {
		names, _ := group.Texts() // the space reports a fault in zip
		if words.Find(names, f.Experiment.Game.Sides[side].Name) >= 0 {
			return true
		}
	}
	return false
}

// openAgent returns the one agent that stands for all of a variant's settings.
func (f *File) openAgent(side int, v *variant, params *variantSpace) experiment.AgentSpec {
	prefix := v.node.Name + "."
	if slices.ContainsFunc(f.OpenParams, func(p OpenParam) bool { return p.Variant == v.node.Name }) {
		prefix = f.Experiment.Game.Sides[side].Name + "." + prefix
	}
	agent := experiment.AgentSpec{Name: v.node.Name, Variant: v.node.Name, Bot: v.bot, Params: sim.Values{}}
	if params.policy != nil {
		agent.Policy = params.policy.Name
		for _, p := range params.policy.Params {
			agent.Params[p.Name] = p.Default
		}
	}
	for i, name := range params.names {
		values := params.values[i]
		agent.Params[name] = values.At(0)
		if values.Len > 1 {
			f.OpenParams = append(f.OpenParams, OpenParam{Name: prefix + name, Variant: v.node.Name, Param: name, Side: side, Values: values})
		}
	}
	if v.open == nil {
		v.open = map[int]*variantSpace{}
	}
	v.open[side] = params
	return agent
}

// addOpenAxes puts the open parameters after the space's other axes. No key of the
// space lies on them.
func (f *File) addOpenAxes() error {
	for i := range f.OpenParams {
		f.OpenParams[i].Axis = len(f.Space.Axes)
		f.Space.Axes = append(f.Space.Axes, space.Axis{Len: f.OpenParams[i].Values.Len})
	}
	return nil
}

func (f *File) agentAt(side int, p space.Point) *experiment.AgentSpec {
	return &f.Agents[side][p[f.Space.Keys[f.SideKey(side)].Axis]]
}

// Plays reports whether an open parameter's variant is seated at a point.
func (f *File) Plays(param *OpenParam, p space.Point) bool {
	return f.agentAt(param.Side, p).Variant == param.Variant
}

// openVariable lets a condition name an open parameter.
func (f *File) openVariable(param *OpenParam) condition.Variable[space.Point] {
	_, numeric := param.Values.At(0).Number()
	v := condition.Variable[space.Point]{Numeric: numeric, Boolean: param.Values.At(0).Kind() == sim.KindBool}
	if !v.Numeric && !v.Boolean {
		v.Choices = f.policyChoices(param.Name)
		for position := range param.Values.Len {
			v.Choices = append(v.Choices, param.Values.At(position).String())
		}
	}
	v.Value = func(p space.Point) sim.Value {
		if !f.Plays(param, p) {
			return sim.Value{}
		}
		return param.Values.At(p[param.Axis])
	}
	return v
}

// SettingAt returns the setting at a point of the space. Its error says why a
// policy does not take those parameters together.
func (f *File) SettingAt(p space.Point) (experiment.Setting, error) {
	s := experiment.Setting{Values: sim.Values{}}
	for i, key := range f.Space.Keys[:f.SideKey(0)] {
		if value := f.Space.Value(i, p); value != (sim.Value{}) { // a joined grid may leave it out
			s.Values[key.Name] = value
		}
	}
	for side := range f.Agents {
		agent, err := f.settleAgent(side, p)
		if err != nil {
			return experiment.Setting{}, err
		}
		s.Agents = append(s.Agents, agent)
	}
	return s, nil
}

// settleAgent gives a side's agent the values that its open parameters have at a point.
func (f *File) settleAgent(side int, p space.Point) (experiment.AgentSpec, error) {
	agent := *f.agentAt(side, p)
	i := slices.IndexFunc(f.variants, func(v variant) bool { return v.node.Name == agent.Variant })
	if i < 0 || f.variants[i].open[side] == nil {
		agent.Params = maps.Clone(agent.Params)
		return agent, nil
	}
	params := f.variants[i].open[side]
	at := make(space.Point, len(params.names))
	for _, open := range f.OpenParams {
		if open.Side == side && open.Variant == agent.Variant {
			at[slices.Index(params.names, open.Param)] = p[open.Axis]
		}
	}
	return f.variantAgent(&f.variants[i], params, at)
}

// Accept returns the reason why the game or a policy refuses a setting, or nil. A
// command is not asked: it can refuse only in play.
func (f *File) Accept(s experiment.Setting) error {
	if f.binding != nil {
		_, err := f.host.Accept(f.Experiment.ScenarioOf(s, experiment.Identity{}))
		return err
	}
	for side, agent := range s.Agents {
		if agent.Policy != "" && !slices.Contains(f.policyNames(sim.Only(side)), agent.Policy) {
			return fmt.Errorf("%s does not play %s", agent.Policy, f.Experiment.Game.Sides[side].Name)
		}
	}
	return nil
}

// ListSettings takes the place of [File.ListCells] in a file that is read as
// [Reading.Unlisted]. The settings should seat every agent, since it is by the
// experiment's cells that commands are tried, and changes to code are noticed.
func (f *File) ListSettings(settings []experiment.Setting) error {
	e := f.Experiment
	for i, key := range f.Space.Keys {
		e.Keys = append(e.Keys, experiment.Key{Name: key.Name, Side: f.sideOf(i)})
	}
	var cells []*experiment.Invented
	for i, s := range settings {
		cells = append(cells, &experiment.Invented{Number: i + 1, Setting: s})
	}
	*e = *e.WithCells(cells)
	return f.checkColumns()
}

// Dir returns the absolute path of the file's folder, from which its commands start.
func (f *File) Dir() (string, error) { return filepath.Abs(f.host.Dir) }
