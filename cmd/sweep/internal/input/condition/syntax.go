package condition

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"sweep/cmd/sweep/internal/model/words"
)

var functions = []string{"abs", "min", "max", "floor", "ceil", "round"}

// A conditionVisitor joins dotted names, checks the text that they are compared
// with, and refuses whatever could loop. It sees children before their parents.
type conditionVisitor[T any] struct {
	variables map[string]Variable[T]
	names     []string
	err       error
}

func (v *conditionVisitor[T]) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.MemberNode:
		owner, named := n.Node.(*ast.IdentifierNode)
		if property, ok := n.Property.(*ast.StringNode); named && ok {
			ast.Patch(node, &ast.IdentifierNode{Value: owner.Value + "." + property.Value})
			return
		}
	case *ast.BinaryNode:
		if n.Operator == "==" || n.Operator == "!=" || n.Operator == "in" {
			v.checkComparison(node, n)
		}
		if n.Operator != ".." {
			return
		}
	case *ast.BuiltinNode:
		if slices.Contains(functions, n.Name) {
			return
		}
	case *ast.IdentifierNode, *ast.UnaryNode, *ast.ConditionalNode, *ast.ArrayNode, *ast.StringNode,
		*ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.NilNode:
		return
	}
	v.fail(fmt.Errorf("%s is not allowed; a condition has comparisons, arithmetic, and, or, not, "+
		"in [...] and the functions %s", (*node).String(), strings.Join(functions, ", ")))
}

func (v *conditionVisitor[T]) fail(err error) { v.err = cmp.Or(v.err, err) }

// checkLiteral checks text against the variable that it is compared with. It
// returns the literal in its declared spelling: for a group, as a list.
func (v *conditionVisitor[T]) checkLiteral(subject, literal ast.Node) ast.Node {
	name, ok := subject.(*ast.IdentifierNode)
	if !ok || words.Find(v.names, name.Value) < 0 {
		return literal
	}
	variable := v.variables[v.names[words.Find(v.names, name.Value)]]
	switch l := literal.(type) {
	case *ast.ArrayNode:
		checked := &ast.ArrayNode{}
		for _, item := range l.Nodes {
			item = v.checkLiteral(subject, item)
			if group, ok := item.(*ast.ArrayNode); ok {
				checked.Nodes = append(checked.Nodes, group.Nodes...)
			} else {
				checked.Nodes = append(checked.Nodes, item)
			}
		}
		return checked
	case *ast.StringNode:
		choices := append(slices.Sorted(maps.Keys(variable.Groups)), variable.Choices...)
		i := words.Find(choices, l.Value)
		switch {
		case i >= len(variable.Groups):
			l.Value = choices[i]
		case i >= 0:
			group := &ast.ArrayNode{}
			for _, member := range variable.Groups[choices[i]] {
				group.Nodes = append(group.Nodes, &ast.StringNode{Value: member})
			}
			return group
		case variable.NotText:
			v.fail(fmt.Errorf("%s is not text, so drop the quotes around '%s'", name.Value, l.Value))
		case choices != nil:
			v.fail(fmt.Errorf("%s is never '%s'; %s", name.Value, l.Value, words.Suggest(l.Value, words.Distinct(choices))))
		}
	}
	return literal
}

// checkComparison turns a comparison with a group into a test of membership.
func (v *conditionVisitor[T]) checkComparison(node *ast.Node, n *ast.BinaryNode) {
	if _, text := n.Left.(*ast.StringNode); text && n.Operator != "in" {
		n.Left, n.Right = n.Right, n.Left
	}
	_, text := n.Right.(*ast.StringNode)
	n.Right = v.checkLiteral(n.Left, n.Right)
	if _, group := n.Right.(*ast.ArrayNode); text && group {
		if n.Operator == "!=" {
			ast.Patch(node, &ast.UnaryNode{Operator: "not", Node: n})
		}
		n.Operator = "in"
	}
}

// variablePrefix keeps a parameter such as the duel's map from being taken for
// one of the expression language's own functions.
const variablePrefix = "the "

// A renamer prefixes every variable, and tidies the result of all arithmetic.
type renamer struct {
	names []string // of the variables, as they were written
}

func (r *renamer) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		// The middle of a chain such as 2 <= ammo <= 4 is visited twice.
		if !strings.HasPrefix(n.Value, variablePrefix) && n.Value != tidyName {
			r.names = append(r.names, n.Value)
			n.Value = variablePrefix + n.Value
		}
	case *ast.BinaryNode:
		if slices.Contains([]string{"+", "-", "*", "/"}, n.Operator) {
			ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: tidyName}, Arguments: []ast.Node{n}})
		}
	}
}

// tidyName has a space, so that no key can have the same name.
const tidyName = "tidy up"

// tidy rounds away the noise of binary fractions, so that 0.1 + 0.2 == 0.3.
var tidy = expr.Function(tidyName, func(args ...any) (any, error) {
	if x, ok := args[0].(float64); ok && math.Abs(x) > 1e-6 && math.Abs(x) < 1e9 {
		scale := math.Pow10(12 - int(math.Floor(math.Log10(math.Abs(x)))))
		return math.Round(x*scale) / scale, nil
	}
	return args[0], nil
})
