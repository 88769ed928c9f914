package experiment

import (
	"maps"
	"slices"

	"sweep/sim"
)

// VariantKeys returns a VARIANT.PARAMETER key for each parameter that a variant
// sweeps, or for all that they have. Where one variant plays several sides, all
// but the first put their side's name in front.
func VariantKeys(sides []sim.Side, agents [][]AgentSpec, axisOf func(side int) int, all bool) (keys []Key) {
	firstSide := map[string]int{} // by variant
	for side := range sides {
		var names []string
		values := map[string][]sim.Value{} // by name, then position
		for position, agent := range agents[side] {
			for _, p := range variantParams(&agent, all) {
				if _, seen := firstSide[agent.Variant]; !seen {
					firstSide[agent.Variant] = side
				}
				name := agent.Variant + "." + p.Name
				if firstSide[agent.Variant] != side {
					name = sides[side].Name + "." + name
				}
				if values[name] == nil {
					names = append(names, name)
					values[name] = make([]sim.Value, len(agents[side]))
				}
				values[name][position] = p.Value
			}
		}
		for _, name := range names {
			keys = append(keys, NewKey(name, axisOf(side), side, values[name]))
		}
	}
	return keys
}

func variantParams(agent *AgentSpec, all bool) (params []NamedValue) {
	if !all || agent.Variant == "" {
		return agent.Swept
	}
	for _, name := range slices.Sorted(maps.Keys(agent.Params)) {
		params = append(params, NamedValue{Name: name, Value: agent.Params[name]})
	}
	return params
}

func (e *Experiment) sideAxis(side int) int { return e.SideKey(side).Axis }

// KeyColumns returns the columns that say which cell a row is: each key under
// [grid], every side, and each parameter that a variant sweeps.
func (e *Experiment) KeyColumns() []Key {
	return slices.Concat(e.Keys, VariantKeys(e.Game.Sides, e.Agents, e.sideAxis, false))
}

// VariantParams returns every parameter of every variant, swept or not.
func (e *Experiment) VariantParams() []Key {
	return VariantKeys(e.Game.Sides, e.Agents, e.sideAxis, true)
}

// Swept returns the keys that vary independently, slowest first. Together they
// tell all cells apart, and every cell has a level in each. Zipped keys make one;
// a side that one variant fills makes one for each parameter.
func (e *Experiment) Swept() (swept []Key) {
	columns := e.KeyColumns()
	for axis := range e.Cells[0].At {
		var keys, params []Key
		for i, k := range columns {
			if k.Axis != axis || !k.Varies() {
				continue
			}
			if i < len(e.Keys) {
				keys = append(keys, k)
			} else {
				params = append(params, k)
			}
		}
		switch {
		case len(keys) > 1:
			swept = append(swept, Zipped(keys))
		case len(params) > 0 && oneVariant(e.Agents[params[0].Side]):
			swept = append(swept, params...)
		default:
			swept = append(swept, keys...)
		}
	}
	return swept
}

func oneVariant(agents []AgentSpec) bool {
	return !slices.ContainsFunc(agents, func(a AgentSpec) bool { return a.Variant != agents[0].Variant })
}

// FullGrid reports whether every combination of the swept keys is a cell.
func (e *Experiment) FullGrid() bool {
	total := 1.0
	for _, k := range e.Swept() {
		total *= float64(len(k.Values))
	}
	return total == float64(len(e.Cells))
}
