package space

import (
	"errors"

	"sweep/cmd/sweep/internal/input/toml"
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
func IsRange(n *toml.Node) bool {
	return n.Get("from") != nil || n.Get("to") != nil || n.Get("step") != nil || n.Get("times") != nil
}

// Read reads one value, a list or a range. With a nil param, any scalar will do.
func Read(n *toml.Node, param *sim.Param) (Values, error) {
	if err := checkGrouping(n, param); err != nil {
		return Values{}, err
	}
	if n.Kind == toml.Table {
		return readRange(n, param)
	}
	var values []sim.Value
	for _, item := range n.Each() {
		if param != nil && item.Kind != toml.Scalar {
			return Values{}, n.Errorf("a list sweeps single values; each must be %s", param.Allowed())
		}
		v, err := item.Value()
		if err != nil {
			return Values{}, err
		}
		v, err = accept(n, param, v)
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

// checkGrouping refuses 10.000, unless the parameter is known to take fractions.
func checkGrouping(n *toml.Node, param *sim.Param) error {
	if param != nil && param.Kind != sim.KindInt {
		return nil
	}
	for _, item := range append([]*toml.Node{n}, n.Items...) {
		if err := item.CheckGrouping(param != nil); err != nil {
			return err
		}
	}
	return nil
}

// accept checks one of a node's values, and returns it in its declared spelling.
func accept(n *toml.Node, param *sim.Param, v sim.Value) (sim.Value, error) {
	if param == nil {
		return v, nil
	}
	accepted, err := param.Accept(v)
	switch {
	case err == nil:
		return accepted, nil
	case param.Kind == sim.KindText:
		return v, n.Errorf("%w", errors.Unwrap(err))
	}
	return v, n.Errorf("%w%s", errors.Unwrap(err), toml.Unquote(v))
}
