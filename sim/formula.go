package sim

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A formula is a number that depends on a game's settings. It is written as text, so that
// it can be stored with a run and worked out by a program that lacks the game. The text has
// numbers, names of parameters, brackets, + - * /, min, max, and count(NAME) for the number
// of words in a parameter that is text.
type formula func(Values) (float64, error)

// formulas has each text's formula, since a large grid asks for the same few in every cell.
var formulas sync.Map

// evaluate works out a formula. A text that is the name of a setting stands for that, so a
// name may have any characters.
func evaluate(text string, settings Values) (float64, error) {
	if _, isName := settings[text]; isName {
		return settingNumber(text, settings)
	}
	if known, ok := formulas.Load(text); ok {
		return known.(formula)(settings)
	}
	tree, err := parser.ParseExpr(text)
	if err != nil {
		return 0, fmt.Errorf("%q is neither a number nor a key of the grid, nor a formula of those", text)
	}
	f, err := compile(tree)
	if err != nil {
		return 0, fmt.Errorf("%q %w", text, err)
	}
	formulas.Store(text, f)
	return f(settings)
}

func settingNumber(name string, settings Values) (float64, error) {
	value, ok := settings[name]
	if !ok {
		return 0, fmt.Errorf("%q is neither a number nor a key of the grid", name)
	}
	x, ok := value.Number()
	if !ok {
		return 0, fmt.Errorf("%s is %q, which is not a number", name, value)
	}
	return x, nil
}

// operations has the operators and the functions of numbers.
var operations = map[string]func(a, b float64) float64{
	"+":   func(a, b float64) float64 { return a + b },
	"-":   func(a, b float64) float64 { return a - b },
	"*":   func(a, b float64) float64 { return a * b },
	"/":   func(a, b float64) float64 { return a / b },
	"min": func(a, b float64) float64 { return min(a, b) },
	"max": func(a, b float64) float64 { return max(a, b) },
}

var errNoFormula = errors.New("may have only numbers, keys of the grid, brackets, + - * /, min, max and count")

func compile(tree ast.Expr) (formula, error) {
	if name := dottedName(tree); name != "" {
		return func(settings Values) (float64, error) { return settingNumber(name, settings) }, nil
	}
	switch node := tree.(type) {
	case *ast.BasicLit:
		if x, err := strconv.ParseFloat(node.Value, 64); err == nil {
			return func(Values) (float64, error) { return x, nil }, nil
		}
	case *ast.ParenExpr:
		return compile(node.X)
	case *ast.UnaryExpr:
		if node.Op == token.SUB {
			return compileOperation("-", &ast.BasicLit{Value: "0"}, node.X)
		}
	case *ast.BinaryExpr:
		return compileOperation(node.Op.String(), node.X, node.Y)
	case *ast.CallExpr:
		function := dottedName(node.Fun)
		if function == "count" && len(node.Args) == 1 {
			return countWords(dottedName(node.Args[0])), nil
		}
		return compileOperation(function, node.Args...)
	}
	return nil, errNoFormula
}

// compileOperation combines the operands from left to right.
func compileOperation(name string, operands ...ast.Expr) (formula, error) {
	operation := operations[name]
	if operation == nil || len(operands) < 2 {
		return nil, errNoFormula
	}
	var parts []formula
	for _, operand := range operands {
		part, err := compile(operand)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return func(settings Values) (float64, error) {
		result, err := parts[0](settings)
		for i := 1; i < len(parts) && err == nil; i++ {
			var x float64
			x, err = parts[i](settings)
			result = operation(result, x)
		}
		return result, err
	}, nil
}

// countWords counts what lies between the spaces and commas of a setting.
func countWords(name string) formula {
	isGap := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	return func(settings Values) (float64, error) {
		value, ok := settings[name]
		if !ok {
			return 0, fmt.Errorf("count takes a key of the grid, and %q is none", name)
		}
		return float64(len(strings.FieldsFunc(value.String(), isGap))), nil
	}
}

// dottedName returns a name such as major.ammo, or "" for anything else.
func dottedName(tree ast.Expr) string {
	switch node := tree.(type) {
	case *ast.Ident:
		return node.Name
	case *ast.SelectorExpr:
		if owner := dottedName(node.X); owner != "" {
			return owner + "." + node.Sel.Name
		}
	}
	return ""
}
