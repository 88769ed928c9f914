package experiment

import (
	"maps"
	"slices"

	"sweep/sim"
)

// A Setting is values for the grid's keys and for any numbers of the sheets, with an agent
// for each side. It need not be one of the file's cells.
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
	maps.Copy(s.Values, c.Changes)
	for side := range s.Agents {
		s.Agents[side] = *e.Agent(c, side)
	}
	return s
}

// ScenarioOf returns the scenario that plays a setting.
func (e *Experiment) ScenarioOf(s Setting, identity Identity) *Scenario {
	m := &Scenario{
		Game: e.Game.Name, External: e.External, Seed: e.seedOf(s), Settings: s.Values, Agents: s.Agents, Identity: identity,
		CountCrashes: e.CountCrashes, Explain: e.Explain,
	}
	e.handOutSheets(m)
	return m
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
	list := NewCellList(e)
	list.Experiment.Cells = make([]Cell, 0, len(cells))
	for _, c := range cells {
		list.Add(c)
	}
	return list.Experiment
}

// A CellList is an experiment that gains cells one at a time, for a study that judges them
// as it invents them. Each key has an axis of its own, with a position for each distinct value.
type CellList struct {
	Experiment *Experiment
	positions  []map[sim.Value]int32 // by key
}

// NewCellList starts an experiment like e, with no cells and no plots.
func NewCellList(e *Experiment) *CellList {
	derived := *e
	derived.Keys = nil
	derived.Cells = nil
	derived.Plots = nil
	derived.Sampled = false
	derived.Agents = make([][]AgentSpec, len(e.Game.Sides))
	list := &CellList{Experiment: &derived}
	for axis, key := range e.Keys {
		derived.Keys = append(derived.Keys, Key{Name: key.Name, Axis: axis, Side: key.Side})
		list.positions = append(list.positions, map[sim.Value]int32{})
	}
	return list
}

// Add returns the new cell, which stays valid as others are added.
func (l *CellList) Add(c *Invented) *Cell {
	e := l.Experiment
	cell := Cell{Number: c.Number, At: make(Position, len(e.Keys)), Identity: c.Identity}
	for axis := range e.Keys {
		key := &e.Keys[axis]
		value := c.Values[key.Name]
		if key.Side != NoSide {
			value = sim.TextValue(c.Agents[key.Side].Name)
		}
		if _, seen := l.positions[axis][value]; !seen {
			level := key.addValue(value)
			key.levels = append(key.levels, level)
			l.positions[axis][value] = level
			if key.Side != NoSide {
				e.Agents[key.Side] = append(e.Agents[key.Side], c.Agents[key.Side])
			}
		}
		cell.At[axis] = l.positions[axis][value]
	}
	if e.Sheets != nil {
		cell.Changes = maps.Clone(c.Values)
		maps.DeleteFunc(cell.Changes, func(name string, _ sim.Value) bool {
			return slices.ContainsFunc(e.Keys, func(k Key) bool { return k.Name == name })
		})
	}
	e.Cells = append(e.Cells, cell)
	return &e.Cells[len(e.Cells)-1]
}
