// Package condition evaluates the expressions of `where` and `require`.
//
// The language is expr's, cut down to what cannot loop (syntax.go) or be misread
// (ambiguous.go). [Compile] checks a condition against its variables, and [Terms] takes one
// apart, so that a `require` can become goals.
package condition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A Variable is a name that a condition may use, and its value in a T.
type Variable[T any] struct {
	Value func(T) sim.Value
	// Choices lists its values if they are text, so that a slip in a comparison
	// is an error and not a silent mismatch.
	Choices []string
	// Groups has further choices, each of which stands for several.
	Groups map[string][]string
	// NotText says that it is a number or a truth value, so that quotes are an error.
	NotText bool
}

// A Condition is a compiled `where` or `require`. It is not safe for concurrent use.
type Condition[T any] struct {
	program *vm.Program
	machine vm.VM
	used    map[string]func(T) sim.Value // by the names that the program has for them
	env     map[string]any
}

const maxConditionLength = 2000

// Compile checks a condition against the variables that it may name.
func Compile[T any](text string, variables map[string]Variable[T]) (*Condition[T], error) {
	if len(text) > maxConditionLength {
		return nil, fmt.Errorf("the condition is too long; the limit is %d bytes", maxConditionLength)
	}
	if err := refuseAmbiguous(text); err != nil {
		return nil, err
	}
	v := &conditionVisitor[T]{variables: variables, names: slices.Sorted(maps.Keys(variables))}
	renamed := &renamer{}
	program, err := expr.Compile(text, expr.Patch(v), expr.Patch(renamed), tidy)
	if err != nil {
		return nil, unreadable(text, err)
	}
	if v.err != nil {
		return nil, v.err
	}
	c := &Condition[T]{program: program, used: map[string]func(T) sim.Value{}, env: map[string]any{}}
	for _, name := range renamed.names {
		i := words.Find(v.names, name)
		if i < 0 {
			return nil, fmt.Errorf("nothing is called %q; %s (text goes in single quotes)", name, words.Suggest(name, v.names))
		}
		c.used[variablePrefix+name] = variables[v.names[i]].Value
	}
	return c, nil
}

// Holds evaluates the condition. A variable with no value is nil.
func (c *Condition[T]) Holds(of T) (bool, error) {
	for name, value := range c.used {
		c.env[name] = native(value(of))
	}
	result, err := c.machine.Run(c.program, c.env)
	if err != nil && strings.Contains(err.Error(), "<nil>") {
		return false, fmt.Errorf("%s; where a name has no value it is nil, so start with \"NAME == nil or\"", plain(err))
	}
	if err != nil {
		return false, errors.New(plain(err))
	}
	holds, ok := result.(bool)
	if !ok {
		return false, fmt.Errorf("this gives %v, and not true or false; compare it with something", result)
	}
	return holds, nil
}

// native returns a value as the expression language takes it.
func native(v sim.Value) any {
	switch x, _ := v.Number(); v.Kind() {
	case sim.KindInt:
		return int(x)
	case sim.KindNumber:
		return x
	case sim.KindBool:
		return v == sim.BoolValue(true)
	case sim.KindText:
		return v.String()
	}
	return nil
}

func unreadable(text string, err error) error {
	const example = "shields <= ammo and attacker == 'random'"
	return fmt.Errorf("%q cannot be read: %s; write a condition such as %q", text, plain(err), example)
}

func plain(err error) string {
	if located, ok := errors.AsType[*file.Error](err); ok {
		return strings.TrimPrefix(located.Message, "runtime error: ")
	}
	return err.Error()
}
