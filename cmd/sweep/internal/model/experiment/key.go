package experiment

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"sweep/sim"
)

// A Position is a position on each axis of a space that has been listed.
type Position []int32

// A Key sorts listed cells into levels, for a table's column or a chart's axis.
type Key struct {
	Name   string
	Axis   int
	Side   int         // the side whose agents it tells apart, or NoSide
	Values []sim.Value // distinct, in the file's order
	Labels []string    // one for each value

	levels []int32 // by position on the axis; -1 where there is no value
}

// NoSide is the Side of a key under [grid].
const NoSide = -1

// NewKey takes a key's value at each position on its axis. Under [grid], the zero
// Value is a level of its own, at which the key is left to the game.
func NewKey(name string, axis, side int, byPosition []sim.Value) Key {
	k := Key{Name: name, Axis: axis, Side: side}
	levels := map[sim.Value]int32{}
	if side != NoSide {
		levels[sim.Value{}] = -1
	}
	for _, v := range byPosition {
		if _, seen := levels[v]; !seen {
			levels[v] = k.addValue(v)
		}
		k.levels = append(k.levels, levels[v])
	}
	return k
}

// addValue returns the level of a value that the key lacked.
func (k *Key) addValue(v sim.Value) int32 {
	k.Values = append(k.Values, v)
	k.Labels = append(k.Labels, label(v))
	return int32(len(k.Values) - 1)
}

func label(v sim.Value) string {
	if v == (sim.Value{}) {
		return "default"
	}
	return v.String()
}

// Positions returns the length of the key's axis.
func (k *Key) Positions() int { return len(k.levels) }

// At returns the value at a position on the key's axis, or the zero Value.
func (k *Key) At(position int) sim.Value {
	if level := k.levels[position]; level >= 0 {
		return k.Values[level]
	}
	return sim.Value{}
}

// Level returns the index of a cell's value, or -1 if it has none, as when the
// key is a parameter of a variant that does not play in the cell.
func (k *Key) Level(c Position) int { return int(k.levels[c[k.Axis]]) }

// Value returns a cell's value, or the zero Value.
func (k *Key) Value(c Position) sim.Value { return k.At(int(c[k.Axis])) }

// Varies reports whether the key has several values.
func (k *Key) Varies() bool { return len(k.Values) > 1 }

// Numeric reports whether all of the values are numbers.
func (k *Key) Numeric() bool {
	for _, v := range k.Values {
		if _, ok := v.Number(); !ok {
			return false
		}
	}
	return true
}

// Linked reports whether two keys advance together, or are parts of one side's agents.
func (k *Key) Linked(other *Key) bool { return k.Axis == other.Axis }

// Zipped joins keys that share an axis into one, whose labels have all of their
// values. Its own values are those of the first key, if they are distinct numbers.
func Zipped(keys []Key) Key {
	const joiner = " / "
	first := &keys[0]
	var names []string
	for _, k := range keys {
		names = append(names, k.Name)
	}
	joined := Key{Name: strings.Join(names, joiner), Axis: first.Axis, Side: first.Side}
	for position := range first.Positions() {
		var parts []string
		for _, k := range keys {
			parts = append(parts, label(k.At(position)))
		}
		all := strings.Join(parts, joiner)
		joined.Values = append(joined.Values, sim.TextValue(all))
		joined.Labels = append(joined.Labels, all)
		joined.levels = append(joined.levels, int32(position))
	}
	if len(first.Values) == len(joined.Values) && first.Numeric() {
		joined.Values = first.Values
	}
	return joined
}

// storedKey is a Key as a run's manifest holds it.
type storedKey struct {
	Name   string      `json:"name"`
	Axis   int         `json:"axis"`
	Side   int         `json:"side"`
	Values []sim.Value `json:"values"` // by position
}

// MarshalJSON writes what [NewKey] takes.
func (k Key) MarshalJSON() ([]byte, error) {
	stored := storedKey{Name: k.Name, Axis: k.Axis, Side: k.Side}
	for position := range k.Positions() {
		stored.Values = append(stored.Values, k.At(position))
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (k *Key) UnmarshalJSON(data []byte) error {
	var stored storedKey
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*k = NewKey(stored.Name, stored.Axis, stored.Side, stored.Values)
	return nil
}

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

// KeyNames returns the names of the [Experiment.KeyColumns].
func (e *Experiment) KeyNames() (names []string) {
	for _, key := range e.KeyColumns() {
		names = append(names, key.Name)
	}
	return names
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
