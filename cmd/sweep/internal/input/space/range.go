package space

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/sim"
)

// A span is a range as the file gives it.
type span struct {
	node     *toml.Node
	from, to float64
	by       float64 // its step, or its times
	decimals int     // the most that any of the three has
}

func readRange(n *toml.Node, param *sim.Param) (Values, error) {
	s := &span{node: n, by: 1}
	err := cmp.Or(
		n.Only("from", "to", "step", "times"),
		toml.Optional(n.Get("from"), &s.from, s.number),
		toml.Optional(n.Get("to"), &s.to, s.number),
		toml.Optional(cmp.Or(n.Get("step"), n.Get("times")), &s.by, s.number),
	)
	switch {
	case err != nil:
		return Values{}, err
	case n.Get("from") == nil || n.Get("to") == nil:
		return Values{}, n.Errorf("a range needs both ends, as in { from = 1, to = 6 }")
	case n.Get("step") != nil && n.Get("times") != nil:
		return Values{}, n.Errorf("a range has a step or times, not both")
	case s.from > s.to:
		return Values{}, n.Errorf("from (%v) is above to (%v); swap them", sim.NumberValue(s.from), sim.NumberValue(s.to))
	case n.Get("times") != nil:
		return s.multiplied(param)
	}
	return s.stepped(param)
}

// number also counts the number's decimals.
func (s *span) number(n *toml.Node) (float64, error) {
	v, err := n.Value()
	if err != nil {
		return 0, err
	}
	x, ok := v.Number()
	if !ok {
		return 0, n.Errorf("%s is not a number%s", toml.Format(v), toml.Unquote(v))
	}
	_, fraction, _ := strings.Cut(v.String(), ".")
	s.decimals = max(s.decimals, len(fraction))
	return x, nil
}

// stepped counts in whole units of the last decimal place, so that no value picks
// up floating-point noise.
func (s *span) stepped(param *sim.Param) (Values, error) {
	scale := math.Pow10(s.decimals)
	switch {
	case s.decimals > 0 && s.node.Get("step") == nil:
		return Values{}, s.node.Errorf("a range of fractions needs a step, as in { from = 0.2, to = 0.3, step = 0.025 }")
	case s.by <= 0:
		return Values{}, s.node.Errorf("the step is %v; it must be above 0", sim.NumberValue(s.by))
	case s.decimals > 15 || max(-s.from, s.to, s.by)*scale > 1e15:
		return Values{}, s.node.Errorf("this range needs more than 15 digits; round its numbers")
	}
	units := func(x float64) int64 { return int64(math.Round(x * scale)) }
	from, step := units(s.from), units(s.by)
	values := Values{
		Len: (units(s.to)-from)/step + 1,
		At:  func(i int64) sim.Value { return sim.NumberValue(float64(from+i*step) / scale) },
	}
	// The ends show whether it is within limits; the second value, whether it is whole.
	for _, i := range []int64{0, min(1, values.Len-1), values.Len - 1} {
		if _, err := accept(s.node, param, values.At(i)); err != nil {
			return Values{}, err
		}
	}
	return values, nil
}

// maxMultiples bounds a range that multiplies, which is listed.
const maxMultiples = 1000

// multiplied works in exact fractions, so that 0.1 times 3 is 0.3 on any processor.
func (s *span) multiplied(param *sim.Param) (Values, error) {
	if s.by <= 1 {
		return Values{}, s.node.Errorf("times is %v; it must be above 1", sim.NumberValue(s.by))
	}
	if s.from <= 0 {
		return Values{}, s.node.Errorf("a range that multiplies must start above 0; to have 0 as well, write the values as a list")
	}
	var values []sim.Value
	to, times := exactly(s.to), exactly(s.by)
	for x := exactly(s.from); x.Cmp(to) <= 0; x.Mul(x, times) {
		if len(values) == maxMultiples {
			return Values{}, s.node.Errorf("this range has too many values; the limit is %d, so raise times", maxMultiples)
		}
		nearest, _ := x.Float64()
		v, err := accept(s.node, param, sim.NumberValue(nearest))
		if err != nil {
			return Values{}, err
		}
		values = append(values, v)
	}
	return Listed(values), nil
}

// exactly returns the decimal that a number was written as.
func exactly(x float64) *big.Rat {
	r, _ := new(big.Rat).SetString(sim.NumberValue(x).String())
	return r
}
