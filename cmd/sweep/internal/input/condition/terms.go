package condition

import (
	"cmp"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// A Term is one of the parts of a condition that `and` joins.
type Term struct {
	// Text is a condition that says just this.
	Text string
	// Names has the variables that it uses, in order.
	Names []string
	// Limit is nil unless it compares a variable, or one divided by another, with a number.
	Limit *Limit
	// Sum is nil unless it says that some variables add up to a number.
	Sum *Sum
}

// A Sum says that Names add up to Number.
type Sum struct {
	Names  []string
	Number float64
}

// A Limit says that Name, or Name / Per if Per is set, is on one side of a number.
type Limit struct {
	Name, Per string
	Number    float64
	// Upper says that the number is the most, and Strict that it is itself left out.
	Upper, Strict bool
}

// Terms takes apart a condition that [Compile] accepts.
func Terms(text string) ([]Term, error) {
	if err := refuseAmbiguous(text); err != nil {
		return nil, err
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, unreadable(text, err)
	}
	return termsOf(tree.Node), nil
}

func termsOf(node ast.Node) []Term {
	n, binary := node.(*ast.BinaryNode)
	if binary && (n.Operator == "and" || n.Operator == "&&") {
		return append(termsOf(n.Left), termsOf(n.Right)...)
	}
	term := Term{Text: node.String()}
	ast.Find(node, func(part ast.Node) bool {
		if name, ok := part.(*ast.IdentifierNode); ok {
			term.Names = append(term.Names, name.Value)
		}
		return false
	})
	if binary && isOrdering(n.Operator) {
		term.Limit = limitOf(n)
	}
	if binary && n.Operator == "==" {
		term.Sum = cmp.Or(sumOf(n.Left, n.Right), sumOf(n.Right, n.Left))
	}
	return []Term{term}
}

func sumOf(addition, total ast.Node) *Sum {
	number, ok := numberOf(total)
	if names := addends(addition); ok && !slices.Contains(names, "") {
		return &Sum{Names: names, Number: number}
	}
	return nil
}

// addends returns the names that a node adds, with "" for a part that is no name.
func addends(node ast.Node) []string {
	switch n := node.(type) {
	case *ast.IdentifierNode, *ast.MemberNode:
		return []string{n.String()}
	case *ast.BinaryNode:
		if n.Operator == "+" {
			return append(addends(n.Left), addends(n.Right)...)
		}
	}
	return []string{""}
}

func isOrdering(operator string) bool {
	return operator == "<" || operator == "<=" || operator == ">" || operator == ">="
}

func limitOf(comparison *ast.BinaryNode) *Limit {
	limit := &Limit{Upper: comparison.Operator[0] == '<', Strict: len(comparison.Operator) == 1}
	subject := comparison.Left
	number, ok := numberOf(comparison.Right)
	if !ok {
		subject = comparison.Right
		limit.Upper = !limit.Upper
		number, ok = numberOf(comparison.Left)
	}
	if ratio, binary := subject.(*ast.BinaryNode); binary && ratio.Operator == "/" {
		subject = ratio.Left
		limit.Per = ratio.Right.String()
	}
	name, named := subject.(*ast.IdentifierNode)
	if !ok || !named {
		return nil
	}
	limit.Name = name.Value
	limit.Number = number
	return limit
}

func numberOf(node ast.Node) (float64, bool) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return float64(n.Value), true
	case *ast.FloatNode:
		return n.Value, true
	case *ast.UnaryNode:
		x, ok := numberOf(n.Node)
		return -x, ok && n.Operator == "-"
	}
	return 0, false
}
