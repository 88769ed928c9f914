package toml

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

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
	place := func(int) string { return flag }
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) {
		return nil, &Error{Place: flag, Err: errors.New("the value is not valid UTF-8")}
	}
	root, err := parse("value = "+text, place)
	switch {
	case errors.Is(err, errAmbiguous):
		return nil, err
	case err == nil && len(root.Items) == 1:
		root.Items[0].Name, root.Items[0].parent = "", nil
		return root.Items[0], nil
	case strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && !strings.ContainsAny(text[1:], "[{\"'"):
		list := &Node{Kind: List, place: func() string { return flag }}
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
		return nil, &Error{Place: flag, Err: errors.New("give a TOML value such as 3, [1, 2] or {from = 1, to = 4}, or a bare word")}
	}
	return &Node{value: sim.TextValue(text), bare: true, place: func() string { return flag }}, nil
}

// A builder turns decoded TOML into nodes.
type builder struct {
	*decoding
	place   func(line int) string
	grouped map[float64]string
	// part is the position of the table in hand among those of a [[name]], or -1.
	part int
}

func parse(text string, place func(line int) string) (*Node, error) {
	if len(text) > MaxBytes {
		return nil, &Error{Place: place(0), Err: fmt.Errorf("the file is too large; the limit is %d MiB (a range is shorter than a list)", MaxBytes>>20)}
	}
	if line, err := checkBounds(text); err != nil {
		return nil, &Error{Place: place(line), Err: err}
	}
	bare := withoutText(text)
	if line, err := checkCommas(bare); err != nil {
		return nil, &Error{Place: place(line), Err: err}
	}
	lines, err := decode(text)
	if err != nil {
		return nil, syntaxError(text, err, place)
	}
	b := &builder{decoding: lines, place: place, grouped: groupedNumbers(bare), part: -1}
	decoded := make(map[string]any, len(b.top))
	for key, primitive := range b.top {
		var v any
		if err := b.meta.PrimitiveDecode(primitive, &v); err != nil {
			return nil, &Error{Place: place(0), Key: key, Err: err}
		}
		decoded[key] = v
	}
	root := &Node{place: func() string { return place(0) }}
	return root, b.fill(root, nil, decoded)
}

func (b *builder) fill(n *Node, key []string, decoded any) error {
	// The decoder keeps the table and drops the value in "a.b = 1" with "a = 2".
	if _, table := decoded.(map[string]any); table && n.place != nil {
		if kind := b.meta.Type(key...); kind != "" && kind != "Hash" && kind != "ArrayHash" && b.part < 0 {
			return n.Errorf("this is both a value and a table; remove one")
		}
	}
	switch v := decoded.(type) {
	case int64:
		n.value, n.whole = sim.NumberValue(float64(v)), &v
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return n.Errorf("%v is not allowed; use a finite number", v)
		}
		n.value, n.grouped = sim.NumberValue(v), b.grouped[v]
	case bool:
		n.value = sim.BoolValue(v)
	case string:
		n.value = sim.TextValue(v)
	case []any:
		return b.fillList(n, key, v)
	case map[string]any:
		return b.fillTable(n, key, v)
	case []map[string]any:
		return b.fillParts(n, key, v)
	default:
		return n.Errorf("a date or time is not allowed; put it in quotes to make it text")
	}
	return nil
}

func (b *builder) fillList(n *Node, key []string, items []any) error {
	n.Kind, n.Items = List, make([]*Node, len(items))
	for i, item := range items {
		n.Items[i] = &Node{parent: n}
		if err := b.fill(n.Items[i], key, item); err != nil {
			return err
		}
	}
	return nil
}

// fillParts makes a list of the tables that have a header in double brackets.
func (b *builder) fillParts(n *Node, key []string, tables []map[string]any) error {
	if len(key) > 1 {
		return n.doubleBrackets()
	}
	n.Kind, n.Items = List, make([]*Node, len(tables))
	for i, table := range tables {
		inner := *b
		inner.part = i
		n.Items[i] = &Node{parent: n}
		if err := inner.fillTable(n.Items[i], key, table); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) fillTable(n *Node, key []string, entries map[string]any) error {
	n.Kind = Table
	path := func(name string) []string { return append(slices.Clip(key), name) }
	position := make(map[string]int, len(entries))
	for name := range entries {
		position[name] = b.order[join(path(name))]
	}
	for _, name := range slices.SortedFunc(maps.Keys(entries), func(x, y string) int {
		return cmp.Or(position[x]-position[y], strings.Compare(x, y))
	}) {
		child := &Node{Name: name, parent: n, order: position[name], place: func() string { return b.place(b.upTo(key, b.part).line(path(name))) }}
		if twin := n.Get(name); twin != nil {
			return child.Errorf("this differs from %q only in case; keep one of them", twin.Name)
		}
		n.Items = append(n.Items, child)
		n.index(child)
		if err := b.fill(child, path(name), entries[name]); err != nil {
			return err
		}
	}
	return nil
}
