package toml

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"sweep/sim"
)

// Parse reads a document. The name is for messages.
func Parse(name, text string) (*Node, error) {
	return parse(text, func(line int) string {
		if line == 0 {
			return name
		}
		return fmt.Sprintf("%s:%d", name, line)
	})
}

// ParseValue reads a value given on the command line: TOML, or else a bare word
// or a list of them. The flag is for messages.
func ParseValue(flag, text string) (*Node, error) {
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) {
		return nil, fmt.Errorf("%s: the value is not valid UTF-8", flag)
	}
	root, err := parse("value = "+text, func(int) string { return flag })
	switch {
	case errors.Is(err, errAmbiguous):
		return nil, err
	case err == nil && len(root.Items) == 1:
		root.Items[0].Name, root.Items[0].parent = "", nil
		return root.Items[0], nil
	case strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && !strings.ContainsAny(text[1:], "[{\"'"):
		list := &Node{Kind: List, place: flag}
		for word := range strings.SplitSeq(text[1:len(text)-1], ",") {
			item, err := ParseValue(flag, word)
			if err != nil {
				return nil, err
			}
			item.parent = list
			list.Items = append(list.Items, item)
		}
		return list, nil
	case text == "" || strings.ContainsAny(text[:1], "[{\"'"):
		return nil, fmt.Errorf("%s: give a TOML value such as 3, [1, 2] or {from = 1, to = 4}, or a bare word", flag)
	}
	return &Node{value: sim.TextValue(text), bare: true, place: flag}, nil
}

// parse takes a function that names a line for messages, or the whole document for 0.
func parse(text string, place func(line int) string) (*Node, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s: the file is too large; the limit is %d MiB (a range is shorter than a list)",
			place(0), MaxBytes>>20)
	}
	written, line, err := scan(text)
	if err != nil {
		return nil, errorAt(place(line), "", err)
	}
	decoded := map[string]any{}
	meta, err := toml.Decode(text, &decoded)
	if err != nil {
		return nil, syntaxError(text, err, place)
	}
	b := &builder{place: place, order: map[string]int{}}
	for i, key := range slices.Backward(meta.Keys()) {
		path := ""
		for _, name := range key {
			path = below(path, name)
			b.order[path] = i
		}
	}
	root := &Node{place: place(0)}
	return root, b.fillTable(root, "", decoded, written)
}

// A builder makes nodes of the decoder's values and the scanner's outline.
type builder struct {
	place func(line int) string
	// order has the position of each path's first mention. The tables of a list share their
	// paths, so all have their keys in one order, on which the numbers of cells depend.
	order map[string]int
}

// below returns the path of a table's entry. It is not dotted, since a name may have dots.
func below(path, name string) string { return path + "\x00" + name }

func (b *builder) fill(n *Node, path string, decoded any, written *outline) error {
	switch v := decoded.(type) {
	case int64:
		n.value, n.whole = sim.NumberValue(float64(v)), &v
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return n.Errorf("%v is not allowed; use a finite number", v)
		}
		n.value, n.raw = sim.NumberValue(v), written.raw
	case bool:
		n.value = sim.BoolValue(v)
	case string:
		n.value = sim.TextValue(v)
	case map[string]any:
		return b.fillTable(n, path, v, written)
	case []any:
		return fillList(b, n, path, v, written)
	case []map[string]any: // from headers in double brackets
		if n.parent.parent != nil {
			return n.doubleBrackets()
		}
		return fillList(b, n, path, v, written)
	default:
		return n.Errorf("a date or time is not allowed; put it in quotes to make it text")
	}
	return nil
}

func fillList[T any](b *builder, n *Node, path string, items []T, written *outline) error {
	n.Kind = List
	n.Items = make([]*Node, len(items))
	for i, item := range items {
		n.Items[i] = &Node{parent: n}
		if !written.isValue { // it has a header of its own
			n.Items[i].place = b.place(written.item(i, written.line).line)
		}
		if err := b.fill(n.Items[i], path, item, written.item(i, written.line)); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) fillTable(n *Node, path string, entries map[string]any, written *outline) error {
	// The decoder keeps the table and drops the value in "a.b = 1" with "a = 2".
	if written.isValue {
		return n.Errorf("this is both a value and a table; remove one")
	}
	n.Kind = Table
	for name := range entries {
		line := written.key(name, written.line).line
		n.Items = append(n.Items, &Node{Name: name, parent: n, order: b.order[below(path, name)], place: b.place(line)})
	}
	slices.SortFunc(n.Items, func(x, y *Node) int { return cmp.Or(x.order-y.order, strings.Compare(x.Name, y.Name)) })
	for _, child := range n.Items {
		if twin := n.Get(child.Name); twin != nil && !n.keepsCase() {
			return child.Errorf("this differs from %q only in case; keep one of them", twin.Name)
		}
		n.index(child)
		if err := b.fill(child, below(path, child.Name), entries[child.Name], written.keys[child.Name]); err != nil {
			return err
		}
	}
	return nil
}
