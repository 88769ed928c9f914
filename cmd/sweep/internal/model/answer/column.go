package answer

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// A Column says once what a table holds for each row of type R, for files and for people.
// A study lists its columns, leaving out those that do not apply, and gets from that one
// list its CSV file, its listings and the names that a user's key may not have.
type Column[R any] struct {
	// Name and Value are for files. A column with no Name is left out of them.
	Name  string
	Value func(R) sim.Value
	// Heading and Text are for people. A column with no Heading is left out for them, and
	// one with no Text shows its Value.
	Heading string
	Text    func(R) string
	// Kind says how a listing lays it out.
	Kind ColumnKind
	// Game, if set in a listing's last column, gives the game that the page links it to.
	Game func(R) Game
	// Link may be set in one of a listing's columns.
	Link func(R) Link
}

// Linked returns the column with a Link.
func (c Column[R]) Linked(link func(R) Link) Column[R] {
	c.Link = link
	return c
}

// A ColumnKind says what people read in a column.
type ColumnKind int

const (
	Figures ColumnKind = iota // aligned right
	// Words are aligned left, in the leading columns or in the last.
	Words
	// CellNumbers are figures that the page links to their cells. They follow the leading words.
	CellNumbers
)

// TextColumn is a column of words, under the same name for files and for people.
func TextColumn[R any](name string, text func(R) string) Column[R] {
	value := func(row R) sim.Value {
		if text := text(row); text != "" {
			return sim.TextValue(text)
		}
		return sim.Value{}
	}
	return Column[R]{Name: name, Value: value, Heading: name, Text: text, Kind: Words}
}

// CountColumn is a column of counts, likewise.
func CountColumn[R any](name string, count func(R) int64) Column[R] {
	return Column[R]{
		Name: name, Value: func(row R) sim.Value { return table.Count(count(row)) },
		Heading: name, Text: func(row R) string { return words.Count(count(row)) },
	}
}

// CellColumn is the column of cells' numbers, likewise.
func CellColumn[R any](number func(R) int) Column[R] {
	return Column[R]{Name: "cell", Heading: "cell", Kind: CellNumbers, Value: func(row R) sim.Value { return sim.IntValue(number(row)) }}
}

// VerdictColumn is the column of verdicts, which people read with spaces.
func VerdictColumn[R any](verdict func(R) stats.Verdict) Column[R] {
	column := TextColumn("verdict", func(row R) string { return string(verdict(row)) })
	column.Text = func(row R) string { return words.Verdict(verdict(row)) }
	return column
}

// FigureColumn is a column of figures for files, which is blank where there is none.
func FigureColumn[R any](name string, figure func(R) (float64, bool)) Column[R] {
	return Column[R]{Name: name, Value: func(row R) sim.Value {
		x, known := figure(row)
		if !known {
			return sim.Value{}
		}
		return table.Statistic(x)
	}}
}

// BoundsColumns are NAME, NAME_low and NAME_high, for files.
func BoundsColumns[R any](name string, bounds func(R) (stats.Interval, bool)) []Column[R] {
	part := func(suffix string, pick func(stats.Interval) float64) Column[R] {
		return FigureColumn(name+suffix, func(row R) (float64, bool) {
			in, known := bounds(row)
			return pick(in), known && !math.IsInf(pick(in), 0)
		})
	}
	return []Column[R]{
		part("", func(in stats.Interval) float64 { return in.Value }),
		part("_low", func(in stats.Interval) float64 { return in.Low }),
		part("_high", func(in stats.Interval) float64 { return in.High }),
	}
}

// KeyColumns has a column for each of some keys. People see only those that vary.
func KeyColumns[R any](keys []experiment.Key, cellOf func(R) *experiment.Cell) []Column[R] {
	var columns []Column[R]
	for _, key := range keys {
		column := Column[R]{Name: key.Name, Kind: Words, Value: func(row R) sim.Value { return key.Value(cellOf(row).At) }}
		if key.Varies() {
			column.Heading = key.Name
			column.Text = func(row R) string {
				if level := key.Level(cellOf(row).At); level >= 0 {
					return key.Labels[level]
				}
				return ""
			}
		}
		columns = append(columns, column)
	}
	return columns
}

// ForFiles returns the column without its heading.
func (c Column[R]) ForFiles() Column[R] {
	c.Heading = ""
	return c
}

// Names returns the names that some columns have in files.
func Names[R any](columns ...Column[R]) (names []string) {
	for _, c := range columns {
		if c.Name != "" {
			names = append(names, c.Name)
		}
	}
	return names
}

// NewTable returns the file NAME.csv, which summary.json has under the name.
func NewTable[R any](name string, rows []R, columns ...Column[R]) Table {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c Column[R]) bool { return c.Name == "" })
	each := func(yield func([]sim.Value) bool) {
		values := make([]sim.Value, len(columns))
		for _, row := range rows {
			for i, c := range columns {
				values[i] = c.Value(row)
			}
			if !yield(values) {
				return
			}
		}
	}
	return Table{File: name + ".csv", Field: name, Table: &table.Table{Columns: Names(columns...), Rows: each}}
}

// A Listing says how to show some rows to people.
type Listing struct {
	Heading string
	// Most is how many rows to show, or 0 for all. File is where the rest are.
	Most int
	File string
	// Notes follow the rows.
	Notes []string
}

// List returns a section with the first of some rows.
func List[R any](l Listing, rows []R, columns ...Column[R]) Section {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c Column[R]) bool { return !c.isShown(rows) })
	section := Section{Heading: l.Heading, Grid: newGrid(columns), Notes: l.Notes}
	if l.Most > 0 && len(rows) > l.Most {
		more := fmt.Sprintf("And %s more, in %s.", words.Count(len(rows)-l.Most), l.File)
		section.Notes = append(slices.Clip(l.Notes), more)
		rows = rows[:l.Most]
	}
	for _, row := range rows {
		entries := make([]string, len(columns))
		for i, c := range columns {
			entries[i] = c.text(row)
			if c.Link != nil {
				section.Grid.Links = append(section.Grid.Links, c.Link(row))
			}
		}
		section.Grid.Rows = append(section.Grid.Rows, entries)
		if game := columns[len(columns)-1].Game; game != nil {
			section.Grid.Games = append(section.Grid.Games, game(row))
		}
	}
	return section
}

func newGrid[R any](columns []Column[R]) *Grid {
	g := &Grid{}
	for i, c := range columns {
		g.Header = append(g.Header, c.Heading)
		switch {
		case c.Kind == Words && i == g.Text:
			g.Text++
		case c.Kind == Words && i == len(columns)-1:
			g.Remarks = true
		case c.Kind == CellNumbers && i == g.Text:
			g.CellNumbers = true
		}
	}
	return g
}

// isShown reports whether a listing has the column, which must have something to say.
func (c Column[R]) isShown(rows []R) bool {
	return c.Heading != "" && (len(rows) == 0 || slices.ContainsFunc(rows, func(row R) bool { return c.text(row) != "" }))
}

func (c Column[R]) text(row R) string {
	if c.Text != nil {
		return c.Text(row)
	}
	return c.Value(row).String()
}
