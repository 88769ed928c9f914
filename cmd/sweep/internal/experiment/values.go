package experiment

import (
	"errors"
	"math"
	"strings"

	"sweep/cmd/sweep/internal/document"
	"sweep/sim"
)

// A source yields the values of one key. A range is never listed, so that a
// sample can be drawn from one of any size.
type source struct {
	length int64
	at     func(i int64) sim.Value
}

func listed(values []sim.Value) source {
	return source{int64(len(values)), func(i int64) sim.Value { return values[i] }}
}

func isRange(n *document.Node) bool {
	return n.Get("from") != nil || n.Get("to") != nil || n.Get("step") != nil
}

// readValues reads one value, a list or a range. With a nil param, any scalar will do.
func readValues(n *document.Node, param *sim.Param) (source, error) {
	accept := func(v sim.Value) (sim.Value, error) {
		if param == nil {
			return v, nil
		}
		v, err := param.Accept(v)
		if err != nil && param.Kind != sim.KindText {
			return v, n.Errorf("%w%s", errors.Unwrap(err), document.Unquote(v))
		} else if err != nil {
			return v, n.Errorf("%w", errors.Unwrap(err))
		}
		return v, nil
	}
	if n.Kind == document.Table {
		s, err := readRange(n)
		// The ends show whether it is within limits; the second value, whether it is whole.
		for _, i := range []int64{0, min(1, s.length-1), s.length - 1} {
			if err == nil {
				_, err = accept(s.at(i))
			}
		}
		return s, err
	}
	var values []sim.Value
	for _, item := range n.Each() {
		v, err := item.Value()
		if err != nil && param != nil && item.Kind != document.Scalar {
			err = n.Errorf("a list sweeps single values; each must be %s", param.Allowed())
		}
		if err == nil {
			v, err = accept(v)
		}
		if err != nil {
			return source{}, err
		}
		values = append(values, v)
	}
	if len(values) == 0 {
		return source{}, n.Errorf("the list is empty; give it a value, or remove the key")
	}
	return listed(values), nil
}

// readRange steps in whole units of the last decimal place, so that no value
// picks up floating-point noise.
func readRange(n *document.Node) (source, error) {
	if err := n.Only("from", "to", "step"); err != nil {
		return source{}, err
	}
	if n.Get("from") == nil || n.Get("to") == nil {
		return source{}, n.Errorf("a range needs both ends, as in { from = 1, to = 6 }")
	}
	numbers, decimals := [3]float64{2: 1}, 0
	for i, key := range []string{"from", "to", "step"} {
		if n.Get(key) == nil {
			continue
		}
		v, err := n.Get(key).Value()
		if err != nil {
			return source{}, err
		}
		var ok bool
		if numbers[i], ok = v.Number(); !ok {
			return source{}, n.Get(key).Errorf("%s is not a number", document.Spell(v))
		}
		_, fraction, _ := strings.Cut(v.String(), ".")
		decimals = max(decimals, len(fraction))
	}
	scale := math.Pow10(decimals)
	switch from, to, step := numbers[0], numbers[1], numbers[2]; {
	case decimals > 0 && n.Get("step") == nil:
		return source{}, n.Errorf("a range of fractions needs a step, as in { from = 0.2, to = 0.3, step = 0.025 }")
	case step <= 0:
		return source{}, n.Errorf("the step is %v; it must be above 0", sim.NumberValue(step))
	case from > to:
		return source{}, n.Errorf("from (%v) is above to (%v); swap them", sim.NumberValue(from), sim.NumberValue(to))
	case decimals > 15 || max(-from, to, step)*scale > 1e15:
		return source{}, n.Errorf("this range needs more than 15 digits; round its numbers")
	}
	units := func(i int) int64 { return int64(math.Round(numbers[i] * scale)) }
	from, step := units(0), units(2)
	return source{
		length: (units(1)-from)/step + 1,
		at:     func(i int64) sim.Value { return sim.NumberValue(float64(from+i*step) / scale) },
	}, nil
}

// findParam returns the declaration of an entry's key.
func findParam(entry *document.Node, owner string, params []sim.Param) (*sim.Param, error) {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	if i := document.Find(names, entry.Name); i >= 0 {
		return &params[i], nil
	}
	if dot := strings.LastIndex(entry.Name, "."); dot > 0 && document.Find(names, entry.Name[:dot]) >= 0 {
		return nil, entry.Errorf("a range is written %s = { from = 1, to = 6, step = 1 }", entry.Name[:dot])
	}
	return nil, entry.Errorf("%s has no such parameter; %s", owner, document.Suggest(entry.Name, names))
}

func (r *reader) readGrid() error {
	entries, _ := r.root.Get("grid").Entries()
	if len(entries) > maxKeys {
		return entries[maxKeys].Errorf("the grid has too many keys; the limit is %d", maxKeys)
	}
	for _, entry := range entries {
		axis := Axis{Name: entry.Name, node: entry}
		var param *sim.Param
		var err error
		switch {
		case r.binding != nil:
			if param, err = findParam(entry, r.e.Game.Name, r.e.Game.Params); err != nil {
				return firstError(r.misplaced(entry, "[grid]"), err)
			}
			axis.Name = param.Name
		case r.home(entry.Name) != "" || document.Find([]string{"games_per_cell", "max_games", "where"}, entry.Name) >= 0:
			// An external game takes any key, but these are surely not its own.
			return r.misplaced(entry, "[grid]")
		}
		s, err := readValues(entry, param)
		if err != nil {
			return err
		}
		r.e.Axes, r.sources = append(r.e.Axes, axis), append(r.sources, s)
	}
	return nil
}
