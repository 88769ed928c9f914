package experiment

import (
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/space"
	"sweep/sim"
)

// variantKeys returns a VARIANT.PARAMETER key for each parameter that a variant
// sweeps, or for all that they have. Where one variant plays several sides, all
// but the first put their side's name in front.
func variantKeys(sides []sim.Side, agents [][]engine.AgentSpec, axisOf func(side int) int, all bool) (keys []space.Key) {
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
			keys = append(keys, space.NewKey(name, axisOf(side), side, values[name]))
		}
	}
	return keys
}

func variantParams(agent *engine.AgentSpec, all bool) (params []engine.NamedValue) {
	if !all || agent.Variant == "" {
		return agent.Swept
	}
	for _, name := range slices.Sorted(maps.Keys(agent.Params)) {
		params = append(params, engine.NamedValue{Name: name, Value: agent.Params[name]})
	}
	return params
}

func (e *Experiment) sideAxis(side int) int { return e.SideKey(side).Axis }

// KeyColumns returns the columns that say which cell a row is: each key under
// [grid], every side, and each parameter that a variant sweeps.
func (e *Experiment) KeyColumns() []space.Key {
	return slices.Concat(e.Keys, variantKeys(e.Game.Sides, e.Agents, e.sideAxis, false))
}

// VariantParams returns every parameter of every variant, swept or not.
func (e *Experiment) VariantParams() []space.Key {
	return variantKeys(e.Game.Sides, e.Agents, e.sideAxis, true)
}

// Swept returns the keys that vary independently, slowest first. Together they
// tell all cells apart, and every cell has a level in each. Zipped keys make one;
// a side that one variant fills makes one for each parameter.
func (e *Experiment) Swept() (swept []space.Key) {
	columns := e.KeyColumns()
	for axis := range e.Cells[0].At {
		var keys, params []space.Key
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
			swept = append(swept, space.Zipped(keys))
		case len(params) > 0 && oneVariant(e.Agents[params[0].Side]):
			swept = append(swept, params...)
		default:
			swept = append(swept, keys...)
		}
	}
	return swept
}

func oneVariant(agents []engine.AgentSpec) bool {
	return !slices.ContainsFunc(agents, func(a engine.AgentSpec) bool { return a.Variant != agents[0].Variant })
}

// FullGrid reports whether every combination of the swept keys is a cell.
func (e *Experiment) FullGrid() bool {
	total := 1.0
	for _, k := range e.Swept() {
		total *= float64(len(k.Values))
	}
	return total == float64(len(e.Cells))
}
