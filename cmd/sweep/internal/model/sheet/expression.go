package sheet

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"

	"sweep/sim"
)

// This file works out one formula. Its operators, conditions and rounding are done here, since
// excelize gets them wrong: it loses errors inside a call, takes only 1 for true, and shows the
// noise of binary fractions, where in a spreadsheet INT(100*1.15) is 115.

// A sheetError is one that a spreadsheet shows too, and so one that IFERROR catches.
type sheetError string

func (e sheetError) Error() string { return string(e) }

const (
	errDivision sheetError = "#DIV/0!"
	errNumber   sheetError = "#NUM!"
	errMissing  sheetError = "#N/A"
)

var errUnknown = errors.New("it rests on a function or a reference that sweep does not know")

// A result is what a formula or a part of one gives. The zero value is a blank.
type result struct {
	value sim.Value
	err   error
	area  *Area // set for a reference; only a function can take one of several cells
}

func numberResult(x float64) result {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return result{err: errNumber}
	}
	return result{value: sim.NumberValue(x)}
}

// number takes a blank for 0, and a truth value for 0 or 1.
func (r result) number() (float64, error) {
	x, numeric := r.value.Number()
	switch {
	case r.err != nil || numeric || r.value == sim.Value{} || r.value == sim.BoolValue(false):
		return x, r.err
	case r.value == sim.BoolValue(true):
		return 1, nil
	}
	return 0, errors.New("it does arithmetic on text")
}

// text is what & makes of a result.
func (r result) text() string {
	if x, numeric := r.value.Number(); numeric {
		return rounded(x).String()
	}
	if r.value.Kind() == sim.KindBool {
		return strings.ToUpper(r.value.String())
	}
	return r.value.String()
}

// An expression is a formula that is being worked out, from left to right.
type expression struct {
	calculation *calculation
	tokens      []efp.Token // those that are left
	reads       []Area      // one for each reference among them
}

func (e *expression) peek() efp.Token {
	if len(e.tokens) == 0 {
		return efp.Token{}
	}
	return e.tokens[0]
}

func (e *expression) take() efp.Token {
	token := e.peek()
	e.tokens = e.tokens[min(1, len(e.tokens)):]
	return token
}

// precedence has the operators, from the loosest.
var precedence = [][]string{{"=", "<>", "<", "<=", ">", ">="}, {"&"}, {"+", "-"}, {"*", "/"}, {"^"}}

// chain works out operands that are joined by the operators of a level of precedence.
func (e *expression) chain(level int) result {
	if level == len(precedence) {
		r := e.operand()
		for e.peek().TType == efp.TokenTypeOperatorPostfix {
			e.take()
			r = operate(r, "/", numberResult(100))
		}
		return r
	}
	r := e.chain(level + 1)
	for e.peek().TType == efp.TokenTypeOperatorInfix && slices.Contains(precedence[level], e.peek().TValue) {
		operator := e.take().TValue
		r = operate(r, operator, e.chain(level+1))
	}
	return r
}

func (e *expression) operand() result {
	if e.peek().TType == efp.TokenTypeArgument || e.peek().TSubType == efp.TokenSubTypeStop {
		return result{} // an argument is left out
	}
	switch token := e.take(); {
	case token.TType == efp.TokenTypeOperatorInfix && token.TValue == "+": // as efp has the start of =+B2
		return e.operand()
	case token.TType == efp.TokenTypeOperatorPrefix:
		return operate(result{}, token.TValue, e.operand())
	case token.TSubType == efp.TokenSubTypeStart:
		return e.call(strings.TrimPrefix(strings.ToUpper(token.TValue), "_XLFN."))
	case token.TType != efp.TokenTypeOperand:
	case token.TSubType == efp.TokenSubTypeText:
		return result{value: sim.TextValue(token.TValue)}
	case token.TSubType == efp.TokenSubTypeLogical:
		return result{value: plainValue(token.TValue)}
	case token.TSubType == efp.TokenSubTypeNumber:
		x, _ := strconv.ParseFloat(token.TValue, 64) // that is how efp knows one
		return numberResult(x)
	case token.TSubType == efp.TokenSubTypeRange && len(e.reads) > 0:
		area, r := e.reads[0], result{err: errUnknown}
		if area.From == area.To {
			r = e.calculation.at(area.From)
		}
		e.reads, r.area = e.reads[1:], &area
		return r
	}
	return result{err: errUnknown}
}

// call takes a function's arguments and its closing bracket. Plain brackets have no name.
func (e *expression) call(name string) result {
	var arguments []result
	for more := e.peek().TSubType != efp.TokenSubTypeStop; more; {
		arguments = append(arguments, e.chain(0))
		more = e.peek().TType == efp.TokenTypeArgument
		if more {
			e.take()
		}
	}
	if e.take().TSubType != efp.TokenSubTypeStop {
		return result{err: errUnknown}
	}
	given := append(slices.Clone(arguments), result{}, result{}, result{})
	switch name {
	case "":
		return given[0]
	case "IF":
		holds, err := given[0].number()
		switch {
		case err != nil:
			return result{err: err}
		case holds != 0:
			return given[1]
		case len(arguments) < 3:
			return result{value: sim.BoolValue(false)}
		}
		return given[2]
	case "IFERROR", "IFNA":
		if shown, fails := given[0].err.(sheetError); fails && (name == "IFERROR" || shown == errMissing) {
			return given[1]
		}
		return given[0]
	case "INT", "TRUNC", "ROUND", "ROUNDDOWN", "ROUNDUP", "MROUND", "FLOOR", "CEILING", "QUOTIENT", "MOD":
		return roundBy(name, given[0], given[1])
	}
	return e.calculation.libraryCall(name, arguments)
}

func operate(a result, operator string, b result) result {
	if err := cmp.Or(a.err, b.err); err != nil {
		return result{err: err}
	}
	if operator == "&" {
		return result{value: sim.TextValue(a.text() + b.text())}
	}
	if slices.Contains(precedence[0], operator) {
		sign := string("<=>"[1+compare(a, b)])
		return result{value: sim.BoolValue(strings.Contains(operator, sign))}
	}
	x, xErr := a.number()
	y, yErr := b.number()
	if operator == "-" {
		y = -y
	}
	switch {
	case xErr != nil || yErr != nil:
		return result{err: cmp.Or(xErr, yErr)}
	case operator == "*":
		return numberResult(x * y)
	case operator == "^":
		return numberResult(math.Pow(x, y))
	case operator == "/" && y == 0:
		return result{err: errDivision}
	case operator == "/":
		return numberResult(x / y)
	case shown(x) == shown(-y):
		return numberResult(0)
	}
	return numberResult(x + y)
}

// compare puts numbers before text, and that before truth values. A blank is of the other's kind.
func compare(a, b result) int {
	rank := func(r, other result) int {
		return slices.Index([]sim.Kind{sim.KindText, sim.KindBool}, cmp.Or(r.value, other.value).Kind())
	}
	x, _ := a.number()
	y, _ := b.number()
	if rank(a, b) == 0 && rank(b, a) == 0 {
		return strings.Compare(strings.ToLower(a.text()), strings.ToLower(b.text()))
	}
	return cmp.Or(cmp.Compare(rank(a, b), rank(b, a)), cmp.Compare(shown(x), shown(y)))
}

// shown is [rounded], as a number.
func shown(x float64) float64 {
	x, _ = rounded(x).Number()
	return x
}

// roundBy works out a function that rounds, to some decimals or to a multiple of its second
// argument, or that gives what is left over.
func roundBy(name string, number, by result) result {
	x, xErr := number.number()
	step, stepErr := by.number()
	if err := cmp.Or(xErr, stepErr); err != nil {
		return result{err: err}
	}
	if name == "INT" || name == "TRUNC" || strings.HasPrefix(name, "ROUND") {
		step = math.Pow10(-int(step))
	}
	if step <= 0 { // spreadsheets differ on this
		return result{err: errUnknown}
	}
	switch steps := shown(x / step); name {
	case "INT", "FLOOR":
		x = math.Floor(steps)
	case "CEILING":
		x = math.Ceil(steps)
	case "ROUND", "MROUND":
		x = math.Round(steps)
	case "ROUNDUP":
		x = math.Copysign(math.Ceil(math.Abs(steps)), steps)
	case "QUOTIENT":
		return numberResult(math.Trunc(steps))
	case "MOD":
		return operate(number, "-", numberResult(step*math.Floor(steps)))
	default:
		x = math.Trunc(steps)
	}
	return numberResult(shown(x * step))
}
