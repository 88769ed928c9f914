package experiment

import "sweep/sim"

// A Setting is values for the grid's keys, with an agent for each side. It need
// not be one of the file's cells.
type Setting struct {
	Values sim.Values  `json:"values"`
	Agents []AgentSpec `json:"agents"`
}

// Setting returns a copy of a cell's values and agents, for a study to change.
func (e *Experiment) Setting(c *Cell) Setting {
	s := Setting{Values: sim.Values{}, Agents: make([]AgentSpec, len(e.Game.Sides))}
	for i := range e.GridKeys() {
		if value := e.Keys[i].Value(c.At); value != (sim.Value{}) { // a joined grid may leave it out
			s.Values[e.Keys[i].Name] = value
		}
	}
	for side := range s.Agents {
		s.Agents[side] = *e.Agent(c, side)
	}
	return s
}

// ScenarioOf returns the scenario that plays a setting.
func (e *Experiment) ScenarioOf(s Setting, identity Identity) *Scenario {
	return &Scenario{
		Game: e.Game.Name, External: e.External, Seed: e.Seed, Settings: s.Values, Agents: s.Agents, Identity: identity,
		CountCrashes: e.CountCrashes, Explain: e.Explain,
	}
}

// An Invented is a cell that a study made up. Its number follows those of the
// file's cells.
type Invented struct {
	Number int `json:"number"`
	Setting
	Identity
	// Refusal says why the game or a policy does not accept the setting, if so.
	// Such a cell cannot be played.
	Refusal string `json:"refusal,omitempty"`
}

// WithCells returns an experiment like e whose cells are these, so that they can
// be summarised, drawn and replayed as a file's are. It has no plots.
func (e *Experiment) WithCells(cells []*Invented) *Experiment {
	derived := *e
	derived.Plots, derived.Sampled = nil, false
	derived.Keys = make([]Key, len(e.Keys))
	derived.Agents = make([][]AgentSpec, len(e.Game.Sides))
	derived.Cells = make([]Cell, len(cells))
	for i, c := range cells {
		derived.Cells[i] = Cell{Number: c.Number, At: make(Position, len(e.Keys)), Identity: c.Identity}
	}
	// Each key gets an axis of its own, with a position for each distinct value.
	for axis, key := range e.Keys {
		var values []sim.Value
		positions := map[sim.Value]int32{}
		for i, c := range cells {
			value := c.Values[key.Name]
			if key.Side != NoSide {
				value = sim.TextValue(c.Agents[key.Side].Name)
			}
			if _, seen := positions[value]; !seen {
				positions[value] = int32(len(values))
				values = append(values, value)
				if key.Side != NoSide {
					derived.Agents[key.Side] = append(derived.Agents[key.Side], c.Agents[key.Side])
				}
			}
			derived.Cells[i].At[axis] = positions[value]
		}
		derived.Keys[axis] = NewKey(key.Name, axis, key.Side, values)
	}
	return &derived
}
