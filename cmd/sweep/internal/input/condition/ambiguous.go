package condition

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// This file refuses what the expression language would read otherwise than its writer does.

var (
	quoted = regexp.MustCompile(`'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|` + "`[^`]*`")
	// grouped matches 1,000. Its submatch is what follows the comma.
	grouped = regexp.MustCompile(`(?:^|[^\w.])\d{1,3},(\d{3})\b`)
	// separator matches a comma with no space after it that cannot be inside a number.
	separator = regexp.MustCompile(`,(?:\d{1,2}\b|\d{4})`)
)

func refuseAmbiguous(text string) error {
	bare := quoted.ReplaceAllString(text, "''")
	if strings.Contains(bare, "//") || strings.Contains(bare, "/*") {
		return errors.New("a condition has no // and no comments; to divide and round down, write floor(a / b)")
	}
	// [1,500] may be one number or two. In [1,5,500] the first comma shows how they are used.
	commasSeparate := separator.MatchString(bare) && !strings.Contains(bare, ", ")
	for _, match := range grouped.FindAllStringSubmatch(bare, -1) {
		if !commasSeparate || match[1][0] == '0' {
			return fmt.Errorf("the comma before %s could be inside a number or between two; "+
				"write a number with no comma, and a space after each comma between two", match[1])
		}
	}
	tokens, err := lexer.Lex(file.NewSource(text))
	if err != nil {
		return unreadable(text, err)
	}
	return refuseLooseComparisons(tokens)
}

// A clause is what has been seen since the last bracket, comma, `and` or `or`.
type clause struct {
	negated    bool
	comparison string // the last one's operator
}

// refuseLooseComparisons finds a != b != c, which the language reads as (a != b) != c, and
// not a == b, which it reads as (not a) == b.
func refuseLooseComparisons(tokens []lexer.Token) error {
	open := []clause{{}} // one more for each open bracket
	for i, token := range tokens {
		c := &open[len(open)-1]
		switch {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			open = append(open, clause{})
		case token.Is(lexer.Bracket) && len(open) > 1:
			open = open[:len(open)-1]
		case token.Is(lexer.Operator, "and", "&&", "or", "||", ",", "?", ":"):
			*c = clause{}
		case token.Is(lexer.Operator, "not", "!"):
			c.negated = c.negated || !tokens[i+1].Is(lexer.Operator, "in") // the last token is the end
		case token.Is(lexer.Operator, "==", "!=", "in", "<", "<=", ">", ">="):
			if c.negated {
				return fmt.Errorf("not needs brackets around a comparison, as in not (a %s b)", token.Value)
			}
			if c.comparison != "" && !(isOrdering(c.comparison) && isOrdering(token.Value)) {
				return fmt.Errorf("only <, <=, > and >= can be chained; write a %s b and b %s c", c.comparison, token.Value)
			}
			c.comparison = token.Value
		}
	}
	return nil
}
