package toml

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// A decoding is a document as the decoder leaves it, from which the line of any
// key can be found.
type decoding struct {
	text  string
	meta  toml.MetaData
	top   map[string]toml.Primitive
	order map[string]int // the position of each key's first mention
}

func decode(text string) (d *decoding, err error) {
	d = &decoding{text: text, order: map[string]int{}}
	d.meta, err = toml.Decode(text, &d.top)
	if err != nil {
		return nil, err
	}
	for i, key := range slices.Backward(d.meta.Keys()) {
		for n := range key {
			d.order[join(key[:n+1])] = i
		}
	}
	return d, nil
}

func join(key []string) string { return strings.Join(key, "\x00") }

// upTo cuts the document after one of the tables that are headed [[key[0]]], since
// the decoder knows only where a key was last written. A part of -1 cuts nothing.
func (d *decoding) upTo(key []string, part int) *decoding {
	if part < 0 {
		return d
	}
	header := regexp.MustCompile(`(?m)^\s*\[\[\s*["']?` + regexp.QuoteMeta(key[0]) + `["']?\s*\]\]`)
	headers := header.FindAllStringIndex(d.text, part+2)
	if len(headers) < part+2 {
		return d
	}
	shorter, err := decode(d.text[:headers[part+1][0]])
	if err != nil {
		return d
	}
	return shorter
}

// line finds where a key is written. A table that only its keys imply has no
// line of its own, and gets that of its first key.
func (d *decoding) line(key []string) int {
	if line := d.ownLine(key); line > 0 {
		return line
	}
	if i, ok := d.order[join(key)]; ok {
		return d.ownLine(d.meta.Keys()[i])
	}
	return 0
}

// ownLine makes decoding fail at the key, which is the only way in which the
// decoder gives up a position.
func (d *decoding) ownLine(key []string) int {
	primitive := d.top[key[0]]
	for _, name := range key[1:] {
		table := d.entries(primitive)
		if table == nil {
			break
		}
		primitive = table[name]
	}
	var failure toml.ParseError
	errors.As(d.meta.PrimitiveDecode(primitive, &refuser{}), &failure)
	return failure.Position.Line
}

// entries returns those of a table, or of the last in a list of tables, or nil.
func (d *decoding) entries(primitive toml.Primitive) map[string]toml.Primitive {
	var tables []map[string]toml.Primitive
	if d.meta.PrimitiveDecode(primitive, &tables) == nil && len(tables) > 0 {
		return tables[len(tables)-1]
	}
	var table map[string]toml.Primitive
	if d.meta.PrimitiveDecode(primitive, &table) != nil {
		return nil
	}
	return table
}

type refuser struct{}

func (*refuser) UnmarshalTOML(any) error { return errors.New("refused") }
