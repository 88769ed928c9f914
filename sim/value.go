package sim

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// A Kind is the type of a parameter or value.
type Kind string

const (
	KindInt    Kind = "integer"
	KindNumber Kind = "number"
	KindBool   Kind = "boolean"
	KindText   Kind = "text"
)

// A Value is one number, truth value or text. Equal values compare equal with
// ==. The zero Value is no value.
type Value struct {
	text   string
	number float64
	kind   uint8 // index into kinds
}

const (
	noValue = iota
	intValue
	numberValue
	boolValue
	textValue
)

var kinds = [...]Kind{intValue: KindInt, numberValue: KindNumber, boolValue: KindBool, textValue: KindText}

// IntValue returns n as a Value.
func IntValue(n int) Value { return Value{kind: intValue, number: float64(n)} }

// NumberValue returns x as a Value, whose kind is KindInt if x is whole.
func NumberValue(x float64) Value {
	switch {
	case x == 0: // including -0
		return IntValue(0)
	case x == math.Trunc(x) && math.Abs(x) <= 1<<53:
		return Value{kind: intValue, number: x}
	}
	return Value{kind: numberValue, number: x}
}

// BoolValue returns b as a Value.
func BoolValue(b bool) Value { return Value{kind: boolValue, text: strconv.FormatBool(b)} }

// TextValue returns s as a Value.
func TextValue(s string) Value { return Value{kind: textValue, text: s} }

// Kind returns the value's type, or "" for the zero Value.
func (v Value) Kind() Kind { return kinds[v.kind] }

// Number returns the value as a number, and whether it is one.
func (v Value) Number() (float64, bool) {
	return v.number, v.kind == intValue || v.kind == numberValue
}

// String returns the value as tables show it: text has no quotes.
func (v Value) String() string {
	switch v.kind {
	case intValue:
		return strconv.FormatInt(int64(v.number), 10)
	case numberValue:
		return strconv.FormatFloat(v.number, 'f', -1, 64)
	}
	return v.text
}

// MarshalJSON writes the value as a JSON scalar.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case noValue:
		return []byte("null"), nil
	case textValue:
		return json.Marshal(v.text)
	}
	return []byte(v.String()), nil
}

// UnmarshalJSON reads a JSON scalar.
func (v *Value) UnmarshalJSON(data []byte) error {
	var decoded any
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	switch x := decoded.(type) {
	case nil:
		*v = Value{}
	case float64:
		*v = NumberValue(x)
	case bool:
		*v = BoolValue(x)
	case string:
		*v = TextValue(x)
	default:
		return fmt.Errorf("%s is not a number, a boolean or text", data)
	}
	return nil
}

// Values holds parameters by name. Its methods panic on a name that is absent,
// which is a fault in the code that asks.
type Values map[string]Value

func (vs Values) get(name string) Value {
	v, ok := vs[name]
	if !ok {
		panic(fmt.Sprintf("sim: parameter %q is not declared, or is hidden from this side", name))
	}
	return v
}

// Int returns a parameter declared with [Int].
func (vs Values) Int(name string) int { return int(vs.get(name).number) }

// Float returns a parameter declared with [Number].
func (vs Values) Float(name string) float64 { return vs.get(name).number }

// Scaled returns a number times scale, rounded, for integer arithmetic.
func (vs Values) Scaled(name string, scale int) int {
	return int(math.Round(vs.Float(name) * float64(scale)))
}

// Bool returns a parameter declared with [Bool].
func (vs Values) Bool(name string) bool { return vs.get(name) == BoolValue(true) }

// Text returns a parameter declared with [Text] or [Choice].
func (vs Values) Text(name string) string { return vs.get(name).text }
