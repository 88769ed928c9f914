package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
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
	place := func(int) string { return flag }
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) {
		return nil, &Error{Place: flag, Err: errors.New("the value is not valid UTF-8")}
	}
	root, err := parse("value = "+text, place)
	switch {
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
	return &Node{value: sim.TextValue(text), place: func() string { return flag }}, nil
}

// A builder turns decoded TOML into nodes.
type builder struct {
	meta  toml.MetaData
	top   map[string]toml.Primitive
	order map[string]int // the position of each key's first mention
	place func(line int) string
}

func parse(text string, place func(line int) string) (*Node, error) {
	if len(text) > MaxBytes {
		return nil, &Error{Place: place(0), Err: fmt.Errorf("the file is too large; the limit is %d MiB (a range is shorter than a list)", MaxBytes>>20)}
	}
	if line, err := checkBounds(text); err != nil {
		return nil, &Error{Place: place(line), Err: err}
	}
	b := &builder{order: map[string]int{}, place: place}
	var err error
	if b.meta, err = toml.Decode(text, &b.top); err != nil {
		var syntax toml.ParseError
		if !errors.As(err, &syntax) {
			return nil, &Error{Place: place(0), Err: err}
		}
		return nil, &Error{Place: place(syntax.Position.Line), Key: syntax.LastKey, Err: errors.New(explain(syntax.Message))}
	}
	for i, key := range slices.Backward(b.meta.Keys()) {
		for n := range key {
			b.order[join(key[:n+1])] = i
		}
	}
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

func join(key []string) string { return strings.Join(key, "\x00") }

// cures go with the decoder's complaints about what people commonly type or paste.
var cures = [][2]string{
	{`'\u00a0'`, "that is a no-break space; type a plain one"},
	{"'0x0d'", "save the file with LF or CRLF line endings"},
	{"'`'", "remove the Markdown fence around the file"},
	{"expected value but found", `text needs straight quotes, as in "textbook"; true and false are lower case`},
	{"hexadecimal digits after", backslashCure},
	{"invalid escape", backslashCure},
}

const backslashCure = `put a path with backslashes in single quotes, as in 'C:\bots\mine.exe'`

func explain(message string) string {
	for _, cure := range cures {
		if strings.Contains(message, cure[0]) {
			return message + " (" + cure[1] + ")"
		}
	}
	return message
}

func (b *builder) fill(n *Node, key []string, decoded any) error {
	// The decoder keeps the table and drops the value in "a.b = 1" with "a = 2".
	if _, table := decoded.(map[string]any); table && n.place != nil {
		if kind := b.meta.Type(key...); kind != "" && kind != "Hash" {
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
		n.value = sim.NumberValue(v)
	case bool:
		n.value = sim.BoolValue(v)
	case string:
		n.value = sim.TextValue(v)
	case []any:
		return b.fillList(n, key, v)
	case map[string]any:
		return b.fillTable(n, key, v)
	case []map[string]any:
		return n.Errorf("double brackets are not used here; write [%s] or [%[1]s.NAME]", n.Path())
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
		child := &Node{Name: name, parent: n, order: position[name], place: func() string { return b.place(b.line(path(name))) }}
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

// line finds where a key is written. A table that only its keys imply has no
// line of its own, and gets that of its first key.
func (b *builder) line(key []string) int {
	if line := b.ownLine(key); line > 0 {
		return line
	}
	if i, ok := b.order[join(key)]; ok {
		return b.ownLine(b.meta.Keys()[i])
	}
	return 0
}

// ownLine makes decoding fail at the key, which is the only way in which the
// decoder gives up a position.
func (b *builder) ownLine(key []string) int {
	primitive := b.top[key[0]]
	for _, name := range key[1:] {
		var table map[string]toml.Primitive
		if b.meta.PrimitiveDecode(primitive, &table) != nil || table == nil {
			break
		}
		primitive = table[name]
	}
	var failure toml.ParseError
	errors.As(b.meta.PrimitiveDecode(primitive, &refuser{}), &failure)
	return failure.Position.Line
}

type refuser struct{}

func (*refuser) UnmarshalTOML(any) error { return errors.New("refused") }
