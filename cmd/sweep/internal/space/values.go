package space

import (
	"errors"
	"math"
	"strings"

	"sweep/cmd/sweep/internal/config"
	"sweep/sim"
)

// Values are what a key may take. A range is never listed, so that a sample can
// be drawn from one of any size.
type Values struct {
	Len int64
	At  func(position int64) sim.Value
}

// Listed returns the Values of a list.
func Listed(values []sim.Value) Values {
	return Values{int64(len(values)), func(i int64) sim.Value { return values[i] }}
}

// IsRange reports whether a table is meant as a range.
func IsRange(n *config.Node) bool {
	return n.Get("from") != nil || n.Get("to") != nil || n.Get("step") != nil
}

// Read reads one value, a list or a range. With a nil param, any scalar will do.
func Read(n *config.Node, param *sim.Param) (Values, error) {
	accept := func(v sim.Value) (sim.Value, error) {
		if param == nil {
			return v, nil
		}
		v, err := param.Accept(v)
		if err != nil && param.Kind != sim.KindText {
			return v, n.Errorf("%w%s", errors.Unwrap(err), config.Unquote(v))
		} else if err != nil {
			return v, n.Errorf("%w", errors.Unwrap(err))
		}
		return v, nil
	}
	if n.Kind == config.Table {
		s, err := readRange(n)
		// The ends show whether it is within limits; the second value, whether it is whole.
		for _, i := range []int64{0, min(1, s.Len-1), s.Len - 1} {
			if err == nil {
				_, err = accept(s.At(i))
			}
		}
		return s, err
	}
	var values []sim.Value
	for _, item := range n.Each() {
		v, err := item.Value()
		if err != nil && param != nil && item.Kind != config.Scalar {
			err = n.Errorf("a list sweeps single values; each must be %s", param.Allowed())
		}
		if err == nil {
			v, err = accept(v)
		}
		if err != nil {
			return Values{}, err
		}
		values = append(values, v)
	}
	if len(values) == 0 {
		return Values{}, n.Errorf("the list is empty; give it a value, or remove the key")
	}
	return Listed(values), nil
}

// readRange steps in whole units of the last decimal place, so that no value
// picks up floating-point noise.
func readRange(n *config.Node) (Values, error) {
	if err := n.Only("from", "to", "step"); err != nil {
		return Values{}, err
	}
	if n.Get("from") == nil || n.Get("to") == nil {
		return Values{}, n.Errorf("a range needs both ends, as in { from = 1, to = 6 }")
	}
	numbers, decimals := [3]float64{2: 1}, 0
	for i, key := range []string{"from", "to", "step"} {
		if n.Get(key) == nil {
			continue
		}
		v, err := n.Get(key).Value()
		if err != nil {
			return Values{}, err
		}
		var ok bool
		if numbers[i], ok = v.Number(); !ok {
			return Values{}, n.Get(key).Errorf("%s is not a number", config.Spell(v))
		}
		_, fraction, _ := strings.Cut(v.String(), ".")
		decimals = max(decimals, len(fraction))
	}
	scale := math.Pow10(decimals)
	switch from, to, step := numbers[0], numbers[1], numbers[2]; {
	case decimals > 0 && n.Get("step") == nil:
		return Values{}, n.Errorf("a range of fractions needs a step, as in { from = 0.2, to = 0.3, step = 0.025 }")
	case step <= 0:
		return Values{}, n.Errorf("the step is %v; it must be above 0", sim.NumberValue(step))
	case from > to:
		return Values{}, n.Errorf("from (%v) is above to (%v); swap them", sim.NumberValue(from), sim.NumberValue(to))
	case decimals > 15 || max(-from, to, step)*scale > 1e15:
		return Values{}, n.Errorf("this range needs more than 15 digits; round its numbers")
	}
	units := func(i int) int64 { return int64(math.Round(numbers[i] * scale)) }
	from, step := units(0), units(2)
	return Values{
		Len: (units(1)-from)/step + 1,
		At:  func(i int64) sim.Value { return sim.NumberValue(float64(from+i*step) / scale) },
	}, nil
}
