// Package table has the results that programs read: rows of plain values, as
// CSV and JSON.
package table

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strings"

	"sweep/sim"
)

// A Table has a value for each column in each row. The zero Value is a blank.
type Table struct {
	Columns []string
	// Rows may reuse the slice that it yields.
	Rows iter.Seq[[]sim.Value]
}

// FromRows returns a table that is held in memory.
func FromRows(columns []string, rows [][]sim.Value) *Table {
	return &Table{Columns: columns, Rows: slices.Values(rows)}
}

// WriteCSV writes the table with a header line.
func (t *Table) WriteCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	encoders := newEncoders(len(t.Columns), csvFields())
	var line []byte
	write := func(row []sim.Value) error {
		line = line[:0]
		for i, v := range row {
			line = append(encoders[i].append(line, v), ',')
		}
		line[len(line)-1] = '\n'
		_, err := out.Write(line)
		return err
	}
	header := make([]sim.Value, len(t.Columns))
	for i, name := range t.Columns {
		header[i] = sim.TextValue(name)
	}
	if err := write(header); err != nil {
		return err
	}
	for row := range t.Rows {
		if err := write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Field returns a value as CSV holds it, before quoting.
func Field(v sim.Value) string {
	if v.Kind() == sim.KindText {
		return Inert(v.String())
	}
	return v.String()
}

// Inert puts an apostrophe before text that a spreadsheet would run as a formula.
func Inert(text string) string {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
		return "'" + text
	}
	return text
}

// An Object is a JSON object whose tables are arrays of objects, a row to a line.
// It is streamed, since a summary may have hundreds of thousands of rows.
type Object struct {
	Head   []Member
	Tables []Named
}

// A Member is a field of an [Object], already encoded.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Named is a table with the name of its field.
type Named struct {
	Name  string
	Table *Table
}

// NewMember encodes a value that cannot fail to encode.
func NewMember[T string | bool | int | uint64 | float64 | []string](name string, value T) Member {
	data, _ := json.Marshal(value)
	return Member{name, data}
}

// WriteJSON writes the object.
func (o *Object) WriteJSON(w io.Writer) error {
	key := func(name string) string { return string(NewMember("", name).Value) + ": " }
	var b []byte
	gap := "{\n  "
	for _, m := range o.Head {
		b = append(append(b, gap+key(m.Name)...), m.Value...)
		gap = ",\n  "
	}
	for _, named := range o.Tables {
		var keys []string
		for _, name := range named.Table.Columns {
			keys = append(keys, ", "+key(name))
		}
		keys[0] = "{" + keys[0][len(", "):]
		b = append(b, gap+key(named.Name)+"["...)
		encoders := newEncoders(len(keys), jsonField)
		rowGap := "\n    "
		for row := range named.Table.Rows {
			b = append(b, rowGap...)
			rowGap = ",\n    "
			for i, v := range row {
				b = encoders[i].append(append(b, keys[i]...), v)
			}
			if _, err := w.Write(append(b, '}')); err != nil {
				return err
			}
			b = b[:0]
		}
		b = append(b, "\n  ]"...)
		gap = ",\n  "
	}
	_, err := w.Write(append(b, "\n}\n"...))
	return err
}
