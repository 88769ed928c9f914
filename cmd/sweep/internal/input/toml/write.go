package toml

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"sweep/sim"
)

// TOML writes a document out again, in its own order and without comments.
func (n *Node) TOML() string {
	var b strings.Builder
	n.writeTable(&b, nil)
	return b.String()
}

func (n *Node) writeTable(b *strings.Builder, key toml.Key) {
	// A table of tables, like [variants], reads best with a header for each.
	nested := len(key) == 1 && len(n.Items) > 0
	for _, item := range n.Items {
		nested = nested && item.Kind == Table && item.Get("from") == nil
	}
	if n.parent.IsListOfTables() {
		nested = false
		fmt.Fprintf(b, "\n[[%s]]\n", key)
	} else if len(key) > 0 && !nested {
		fmt.Fprintf(b, "\n[%s]\n", key)
	}
	var later []*Node
	for _, item := range n.Items {
		if item.Kind == Table && (len(key) == 0 || nested) || item.IsListOfTables() && len(key) == 0 {
			later = append(later, item)
		} else {
			fmt.Fprintf(b, "%s = %s\n", toml.Key{item.Name}, item.Inline())
		}
	}
	for _, item := range later {
		for _, table := range item.Each() {
			table.writeTable(b, append(slices.Clip(key), item.Name))
		}
	}
}

// Inline writes a value on one line.
func (n *Node) Inline() string {
	var parts []string
	for _, item := range n.Items {
		if n.Kind == Table {
			parts = append(parts, toml.Key{item.Name}.String()+" = "+item.Inline())
		} else {
			parts = append(parts, item.Inline())
		}
	}
	switch {
	case n.Kind == Table:
		return "{ " + strings.Join(parts, ", ") + " }"
	case n.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.whole != nil:
		return strconv.FormatInt(*n.whole, 10)
	}
	return Format(n.value)
}

// Format returns a value as TOML.
func Format(v sim.Value) string {
	switch x, _ := v.Number(); v.Kind() {
	case sim.KindText:
		quoted, _ := toml.Marshal(v.String())
		return string(quoted)
	case sim.KindNumber:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return v.String()
}
