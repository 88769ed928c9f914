package parse

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/sim"
)

// addParamAxes gives an axis to each parameter that a seated variant sweeps. Its name is
// that of its column: where a variant plays several sides, all but the first go in front.
func (f *File) addParamAxes() {
	named := map[string]bool{} // variants
	for side, choices := range f.choices {
		for position, c := range choices {
			if c.params == nil {
				continue
			}
			prefix := c.agent.Variant + "."
			if named[c.agent.Variant] {
				prefix = f.Experiment.Game.Sides[side].Name + "." + prefix
			}
			named[c.agent.Variant] = true
			for i, values := range c.params.values {
				if values.Len > 1 {
					c.params.axes[i] = f.Space.AddParam(prefix+c.params.names[i], values, f.SideKey(side), int64(position))
				}
			}
		}
	}
}

// foldParams gives each side an agent for every setting of its variants, as cells have them.
func (f *File) foldParams() error {
	names := map[int]space.Values{}
	for side, choices := range f.choices {
		agents, err := f.listAgents(choices, f.Space.Keys[f.SideKey(side)].Node)
		if err != nil {
			return err
		}
		f.Agents[side] = agents
		f.choices[side] = fixedChoices(agents)
		names[f.SideKey(side)] = agentNames(agents)
	}
	return f.Space.FoldParams(names)
}

// SettingAt returns the setting at a point of the space. Its error says why the game or a
// policy refuses that.
func (f *File) SettingAt(p space.Point) (experiment.Setting, error) {
	s := experiment.Setting{Values: sim.Values{}}
	for i, key := range f.Space.Keys[:f.SideKey(0)] {
		if value := f.Space.Value(i, p); value != (sim.Value{}) { // a joined grid may leave it out
			s.Values[key.Name] = value
		}
	}
	for side := range f.choices {
		agent, err := f.agentAt(side, p)
		if err != nil {
			return experiment.Setting{}, err
		}
		s.Agents = append(s.Agents, agent)
	}
	return s, f.Accept(s)
}

func (f *File) agentAt(side int, p space.Point) (experiment.AgentSpec, error) {
	c := f.choices[side][p[f.Space.Keys[f.SideKey(side)].Axis]]
	if c.params == nil {
		c.agent.Params = maps.Clone(c.agent.Params)
		return c.agent, nil
	}
	at := make(space.Point, len(c.params.names))
	for i, axis := range c.params.axes {
		at[i] = p[axis]
	}
	return f.variantAgent(c.params, at)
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
	return kit.Accept(f.Experiment.ScenarioOf(s, experiment.Identity{}))
}

// ListSettings gives the experiment cells of a study's own choice, in place of
// [File.ListCells]. The settings should seat every agent, since it is by the experiment's
// cells that commands are tried, and changes to code are noticed.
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
