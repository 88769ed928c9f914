package experiment

import (
	"maps"
	"slices"
	"strings"

	"sweep/sim"
)

// A Dimension sorts cells into levels, for a table's column or a chart's axis.
type Dimension struct {
	Name   string
	Values []sim.Value // distinct, in the file's order
	Labels []string    // one for each value
	Side   int         // the side whose agents it tells apart, or -1

	factor int
	levels []int32 // by level of the factor; -1 where there is no value
}

// Level returns the index of a cell's value, or -1 if it has none, as when the
// dimension is a parameter of a variant that does not play in the cell.
func (d *Dimension) Level(c *Cell) int { return int(d.levels[c.At[d.factor]]) }

// Value returns a cell's value, or the zero Value.
func (d *Dimension) Value(c *Cell) sim.Value {
	if level := d.Level(c); level >= 0 {
		return d.Values[level]
	}
	return sim.Value{}
}

// Numeric reports whether all of the values are numbers.
func (d *Dimension) Numeric() bool {
	return !slices.ContainsFunc(d.Values, func(v sim.Value) bool { _, ok := v.Number(); return !ok })
}

// Linked reports whether two dimensions advance together, or are parts of one side's agents.
func (d *Dimension) Linked(other *Dimension) bool { return d.factor == other.factor }

func newDimension(name string, side, factor int, byLevel []sim.Value) Dimension {
	d := Dimension{Name: name, Side: side, factor: factor}
	index := map[sim.Value]int32{{}: -1}
	for _, v := range byLevel {
		if _, seen := index[v]; !seen {
			index[v] = int32(len(d.Values))
			d.Values, d.Labels = append(d.Values, v), append(d.Labels, v.String())
		}
		d.levels = append(d.levels, index[v])
	}
	return d
}

// A variantKey is a VARIANT.PARAMETER column.
type variantKey struct {
	name         string
	side, factor int
	values       []sim.Value // by level of the factor
}

// variantKeys lists the parameters that variants sweep, or all that they have.
// Where one variant plays several sides, all but the first put their side's name
// in front.
func (e *Experiment) variantKeys(all bool) (keys []variantKey) {
	firstSide, position := map[string]int{}, map[string]int{}
	for side := range e.Game.Sides {
		axis := e.SideAxis(side)
		for level, agent := range axis.Agents {
			params := agent.Swept
			if all && agent.Variant != "" {
				params = nil
				for _, name := range slices.Sorted(maps.Keys(agent.Params)) {
					params = append(params, SweptParam{name, agent.Params[name]})
				}
			}
			for _, p := range params {
				name := agent.Variant + "." + p.Name
				if first, seen := firstSide[agent.Variant]; !seen {
					firstSide[agent.Variant] = side
				} else if first != side {
					name = axis.Name + "." + name
				}
				i, seen := position[name]
				if !seen || keys[i].side != side {
					i, position[name] = len(keys), len(keys)
					keys = append(keys, variantKey{name, side, axis.Factor, make([]sim.Value, len(axis.Agents))})
				}
				keys[i].values[level] = p.Value
			}
		}
	}
	return keys
}

// Keys returns the columns that say which cell a row is: each key under [grid],
// every side, and each parameter that a variant sweeps.
func (e *Experiment) Keys() []Dimension {
	var keys []Dimension
	for i, a := range e.Axes {
		keys = append(keys, newDimension(a.Name, max(-1, i-len(e.GridAxes())), a.Factor, a.Values))
	}
	for _, k := range e.variantKeys(false) {
		keys = append(keys, newDimension(k.name, k.side, k.factor, k.values))
	}
	return keys
}

// Swept returns the dimensions that vary independently, slowest first. Together
// they tell all cells apart, and every cell has a level in each. Zipped keys make
// one dimension; a side that one variant fills makes one for each parameter.
func (e *Experiment) Swept() (swept []Dimension) {
	keys := e.Keys()
	for f := range e.Cells[0].At {
		var axes, params []Dimension
		for i, k := range keys {
			switch {
			case k.factor != f || len(k.Values) < 2:
			case i < len(e.Axes):
				axes = append(axes, k)
			default:
				params = append(params, k)
			}
		}
		switch {
		case len(axes) > 1:
			swept = append(swept, zipped(axes))
		case len(params) > 0 && oneVariant(e.SideAxis(params[0].Side).Agents):
			swept = append(swept, params...)
		default:
			swept = append(swept, axes...)
		}
	}
	return swept
}

func oneVariant(agents []Agent) bool {
	return !slices.ContainsFunc(agents, func(a Agent) bool { return a.Variant != agents[0].Variant })
}

// zipped labels each level with all of its values. It stands at those of the
// first axis, if they differ.
func zipped(axes []Dimension) Dimension {
	const joiner = " / "
	var names []string
	for _, a := range axes {
		names = append(names, a.Name)
	}
	d := Dimension{Name: strings.Join(names, joiner), Side: axes[0].Side, factor: axes[0].factor}
	for level := range axes[0].levels {
		var parts []string
		for _, a := range axes {
			parts = append(parts, a.Labels[a.levels[level]])
		}
		label := strings.Join(parts, joiner)
		d.Values, d.Labels, d.levels = append(d.Values, sim.TextValue(label)), append(d.Labels, label), append(d.levels, int32(level))
	}
	if len(axes[0].Values) == len(d.Values) && axes[0].Numeric() {
		d.Values = axes[0].Values
	}
	return d
}

// FullGrid reports whether every combination of the swept dimensions is a cell.
// The cells are then in the order of [Experiment.Swept].
func (e *Experiment) FullGrid() bool {
	total := 1.0
	for _, d := range e.Swept() {
		total *= float64(len(d.Values))
	}
	return total == float64(len(e.Cells))
}

// VariantParams returns every parameter of every variant, swept or not.
func (e *Experiment) VariantParams() (params []Dimension) {
	for _, k := range e.variantKeys(true) {
		params = append(params, newDimension(k.name, k.side, k.factor, k.values))
	}
	return params
}
