package sim

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Param declares a setting of a game or policy. Start from [Int], [Number],
// [Bool], [Choice] or [Text], and set further fields as needed.
type Param struct {
	Name    string   `json:"name"`
	Help    string   `json:"help,omitempty"` // one line
	Kind    Kind     `json:"kind"`
	Default Value    `json:"default"`
	Min     float64  `json:"min,omitempty"`
	Max     float64  `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`

	// Example is a text value, shown to a user who gives something else.
	Example string `json:"example,omitempty"`

	// HiddenFrom names the sides whose agents are not told this parameter.
	HiddenFrom []string `json:"hidden_from,omitempty"`

	// Derive computes the default from the parameters declared earlier, and
	// DefaultHelp says how, in a few words.
	Derive      func(earlier Values) Value `json:"-"`
	DefaultHelp string                     `json:"default_help,omitempty"`

	// Formula is Derive as text, which is stored with a run. Set it with [Param.DerivedFrom].
	Formula string `json:"formula,omitempty"`

	// Normalize checks a value further and returns its one standard spelling,
	// which it must then leave as it is. It sees defaults too.
	Normalize func(v Value, earlier Values) (Value, error) `json:"-"`
}

// Int declares a whole number from low to high, both included.
func Int(name string, def, low, high int, help string) Param {
	return Param{Name: name, Help: help, Kind: KindInt, Default: IntValue(def), Min: float64(low), Max: float64(high)}
}

// Number declares a number that may have a fraction.
func Number(name string, def, low, high float64, help string) Param {
	return Param{Name: name, Help: help, Kind: KindNumber, Default: NumberValue(def), Min: low, Max: high}
}

// Bool declares a parameter that is true or false.
func Bool(name string, def bool, help string) Param {
	return Param{Name: name, Help: help, Kind: KindBool, Default: BoolValue(def)}
}

// Choice declares one of several words. The first is the default.
func Choice(name string, choices []string, help string) Param {
	return Param{Name: name, Help: help, Kind: KindText, Default: TextValue(choices[0]), Choices: choices}
}

// Text declares a string that the game interprets.
func Text(name, def, help string) Param {
	return Param{Name: name, Help: help, Kind: KindText, Default: TextValue(def)}
}

// DerivedFrom returns a numeric parameter whose default is a formula of those declared
// earlier, written as in [Limits]. Unlike one with a Derive of its own, a metric's limits
// may rest on it.
func (p Param) DerivedFrom(formula string) Param {
	p.Formula = formula
	p.DefaultHelp = formula
	p.Derive = func(earlier Values) Value {
		x, err := evaluate(formula, earlier)
		if err != nil {
			panic(fmt.Sprintf("sim: the default of %s: %v", p.Name, err))
		}
		return NumberValue(x)
	}
	return p
}

// Allowed describes the values that the parameter takes.
func (p *Param) Allowed() string {
	limits := NumberValue(p.Min).String() + " to " + NumberValue(p.Max).String()
	switch {
	case p.Kind == KindInt:
		return "a whole number from " + limits
	case p.Kind == KindNumber:
		return "a number from " + limits
	case p.Kind == KindBool:
		return "true or false"
	case p.Choices != nil:
		return "one of " + strings.Join(p.Choices, ", ")
	case p.Example != "":
		return "one string, such as " + strconv.Quote(p.Example)
	}
	return "a string"
}

// Accept checks v against the parameter's kind and limits. It returns a choice
// in its declared spelling, whatever the case it came in.
func (p *Param) Accept(v Value) (Value, error) {
	ok := v.Kind() == p.Kind || p.Kind == KindNumber && v.Kind() == KindInt
	if x, numeric := v.Number(); ok && numeric {
		ok = x >= p.Min && x <= p.Max
	}
	if ok && p.Choices != nil {
		i := slices.IndexFunc(p.Choices, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(v.text)) })
		ok = i >= 0
		if ok {
			v = TextValue(p.Choices[i])
		}
	}
	if !ok {
		shown, _ := v.MarshalJSON()
		return v, BadParam(p.Name, "%s is not allowed; use %s", shown, p.Allowed())
	}
	return v, nil
}

// Resolve checks the given values and fills in the defaults of the others.
func Resolve(params []Param, given Values) (Values, error) {
	resolved := make(Values, len(params))
	used := 0
	for i := range params {
		p := &params[i]
		v, set := given[p.Name]
		var err error
		switch {
		case set:
			used++
			v, err = p.Accept(v)
			if err != nil {
				return nil, err
			}
		case p.Derive != nil:
			v = p.Derive(resolved)
		default:
			v = p.Default
		}
		if p.Normalize != nil {
			v, err = p.Normalize(v, resolved)
			if err != nil {
				return nil, &ParamError{Name: p.Name, Err: err}
			}
		}
		resolved[p.Name] = v
	}
	if used < len(given) {
		for _, name := range slices.Sorted(maps.Keys(given)) {
			if _, ok := resolved[name]; !ok {
				return nil, BadParam(name, "no such parameter")
			}
		}
	}
	return resolved, nil
}

// A ParamError blames one parameter, so that the user is shown its line.
type ParamError struct {
	Name string
	Err  error
}

// BadParam returns a [ParamError] that says what is wrong and what would do.
func BadParam(name, format string, args ...any) error {
	return &ParamError{Name: name, Err: fmt.Errorf(format, args...)}
}

func (e *ParamError) Error() string { return e.Name + ": " + e.Err.Error() }

func (e *ParamError) Unwrap() error { return e.Err }
