// Package sheet is a designer's spreadsheet as an experiment uses it: named rows whose numbers
// are keys, ROW.COLUMN.
//
// [Read] turns a CSV file or a tab of a workbook into a [Sheet], which is plain data and is
// stored with a run. Package parse then says what may vary, and what a game in Go takes. A change to a
// sheet is a [sim.Values] by key. [Set.Recalculate] adds what formulas make of one, and needs
// no file (formula.go, calculation.go, expression.go). [Patch] writes one into a copy of the file, and leaves all else as it
// was (patch.go, patchbook.go). [Digest] tells an edit from a mere save.
package sheet

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/sim"
)

// The limits of an experiment's sheets: the rows and columns of each, and the numbers of all.
const (
	MaxRows    = 2_000
	MaxColumns = 500
	MaxNumbers = 20_000
)

// A Source says where a sheet is, and how it is read. [Read] fills in the defaults and the Digest.
type Source struct {
	Name string `json:"name"`
	File string `json:"file"` // from the experiment file's folder
	Tab  string `json:"tab,omitempty"`
	// NameColumn names the rows, and OwnerColumn, if it is set, their owners. Text has columns
	// that are text, whatever they hold, and Numeric some that must hold numbers.
	NameColumn  string   `json:"name_column"`
	OwnerColumn string   `json:"owner_column,omitempty"`
	Text        []string `json:"text,omitempty"`
	Numeric     []string `json:"numeric,omitempty"`
	Mark        byte     `json:"mark,omitempty"` // the decimal mark, or 0 to go by the file
	// Digest covers the values of the whole file, and the formulas that the sheet rests on.
	Digest string `json:"digest"`
}

// Path returns where the file is, for an experiment file in dir.
func (s Source) Path(dir string) string {
	if filepath.IsAbs(s.File) {
		return s.File
	}
	return filepath.Join(dir, s.File)
}

// A Sheet is one [sheets.NAME]. Once it is parsed, it is safe for concurrent use.
type Sheet struct {
	Source  Source   `json:"source"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
	// Ranges has that of each number which varies, by key.
	Ranges map[string]Range `json:"ranges,omitempty"`
	// Params has, by key, the parameter of a game in Go that a cell sets.
	Params   map[string]string `json:"params,omitempty"`
	Formulas *Formulas         `json:"formulas,omitempty"` // nil if no cell has one

	table *tablefile.Table // nil in a stored sheet
	mark  byte             // the decimal mark that the file has, or would have

	indexing sync.Once
	cells    []Cell
	byKey    map[string]int  // indexes into cells, by key and by its fold
	objects  json.RawMessage // the rows, as programs get them
	hash     string          // of those
}

// A Range is how many steps a number may go each way.
type Range struct {
	Step float64 `json:"step"`
	Down int     `json:"down"`
	Up   int     `json:"up"`
}

// IsWhole reports whether a sheet that was decoded has all of its cells.
func (s *Sheet) IsWhole() bool {
	return s != nil && !slices.ContainsFunc(s.Rows, func(row Row) bool { return len(row.Values) != len(s.Columns) }) &&
		(s.Formulas == nil || !slices.Contains(s.Formulas.Cells, nil))
}

// A Column has a name. Its Position in the file is from 1.
type Column struct {
	Name     string `json:"name"`
	Position int    `json:"position"`
}

// A Row has a value for each column, which is the zero Value if it is blank.
type Row struct {
	Name   string      `json:"name"`
	Owner  string      `json:"owner,omitempty"` // empty if the row is everybody's
	Line   int         `json:"line"`
	Values []sim.Value `json:"values"`
}

// A Cell is a value or a formula in a sheet, outside the column of names.
type Cell struct {
	Key     string // ROW.COLUMN, as the sheet spells them
	Sheet   *Sheet
	Row     *Row
	Column  string
	Value   sim.Value
	Formula bool

	at Ref
}

// IsNumber reports whether the cell holds a number of its own, and so can be changed.
func (c Cell) IsNumber() bool {
	_, numeric := c.Value.Number()
	return numeric && !c.Formula
}

// Range returns the zero Range unless the cell varies.
func (c Cell) Range() Range { return c.Sheet.Ranges[c.Key] }

// Moved returns the cell's number plus some steps. It adds decimals exactly, so 0.1 and 0.2 make 0.3.
func (c Cell) Moved(steps int, step float64) sim.Value {
	own, _ := new(big.Rat).SetString(c.Value.String())
	change, _ := new(big.Rat).SetString(sim.NumberValue(step).String())
	x, _ := own.Add(own, change.Mul(change, big.NewRat(int64(steps), 1))).Float64()
	return sim.NumberValue(x)
}

// Errorf returns an error that names the cell's file, tab, row and column.
func (c Cell) Errorf(format string, args ...any) error {
	table := tablefile.Table{Path: c.Sheet.Source.File, Tab: c.at.Tab}
	return table.Errorf(c.at.Row, "column %q: %w", c.Column, fmt.Errorf(format, args...))
}

// Cells returns them row by row, without the blanks.
func (s *Sheet) Cells() []Cell {
	s.indexing.Do(s.index)
	return s.cells
}

func (s *Sheet) index() {
	s.byKey = map[string]int{}
	formulas := s.Formulas.places()
	var objects []string
	for r := range s.Rows {
		row := &s.Rows[r]
		var members []string
		for c, column := range s.Columns {
			name, _ := json.Marshal(column.Name) // neither text nor a Value can fail
			value, _ := json.Marshal(row.Values[c])
			members = append(members, string(name)+":"+string(value))

			at := Ref{Tab: s.Source.Tab, Row: row.Line, Column: column.Position}
			if column.Name == s.Source.NameColumn || row.Values[c] == (sim.Value{}) && !formulas[at] {
				continue
			}
			key := row.Name + "." + column.Name
			s.byKey[key], s.byKey[tablefile.FoldName(key)] = len(s.cells), len(s.cells)
			s.cells = append(s.cells, Cell{
				Key: key, Sheet: s, Row: row, Column: column.Name, Value: row.Values[c], Formula: formulas[at], at: at,
			})
		}
		objects = append(objects, "{"+strings.Join(members, ",")+"}")
	}
	s.objects = json.RawMessage("[" + strings.Join(objects, ",") + "]")
	s.hash = fmt.Sprintf("%x", sha256.Sum256(s.objects))
}

// A Handout is what is needed of a sheet wherever its games are played.
type Handout struct {
	Source Source `json:"source"`
	// Rows is a JSON array with an object for each row, and Hash is of that.
	Rows json.RawMessage `json:"rows,omitempty"`
	Hash string          `json:"hash"`
}

// Handout shares its Rows with the sheet.
func (s *Sheet) Handout() Handout {
	s.indexing.Do(s.index)
	return Handout{Source: s.Source, Rows: s.objects, Hash: s.hash}
}

// A Set is the sheets of an experiment. No key is in two of them.
type Set []*Sheet

// Find returns the cell with a key, in any case, and with a space or an underscore alike.
func (set Set) Find(key string) (Cell, bool) {
	for _, s := range set {
		cells := s.Cells()
		i, found := s.byKey[key]
		if !found && strings.Contains(key, ".") {
			i, found = s.byKey[tablefile.FoldName(key)]
		}
		if found {
			return cells[i], true
		}
	}
	return Cell{}, false
}

// HasBlank reports whether a key that [Set.Find] does not find has the row and column of a sheet.
func (set Set) HasBlank(key string) bool {
	dot := max(0, strings.LastIndex(key, "."))
	row, column := tablefile.FoldName(key[:dot]), tablefile.FoldName(key[min(dot+1, len(key)):])
	return slices.ContainsFunc(set, func(s *Sheet) bool {
		return slices.ContainsFunc(s.Columns, func(c Column) bool { return tablefile.FoldName(c.Name) == column }) &&
			slices.ContainsFunc(s.Rows, func(r Row) bool { return tablefile.FoldName(r.Name) == row })
	})
}

// Cells returns those of each sheet in turn.
func (set Set) Cells() (cells []Cell) {
	for _, s := range set {
		cells = append(cells, s.Cells()...)
	}
	return cells
}

// Varied returns the numbers that a search may change.
func (set Set) Varied() []Cell {
	return slices.DeleteFunc(set.Cells(), func(c Cell) bool { return c.Range() == Range{} })
}

// Owners returns the names that own rows, in order of first appearance.
func (set Set) Owners() (owners []string) {
	for _, s := range set {
		for _, row := range s.Rows {
			if row.Owner != "" && !slices.Contains(owners, row.Owner) {
				owners = append(owners, row.Owner)
			}
		}
	}
	return owners
}

// Sources returns that of each sheet.
func (set Set) Sources() (sources []Source) {
	for _, s := range set {
		sources = append(sources, s.Source)
	}
	return sources
}

// Texts returns each cell's value by its key, to compare with another version's.
func (set Set) Texts() map[string]string {
	texts := map[string]string{}
	for _, c := range set.Cells() {
		texts[c.Key] = c.Value.String()
	}
	return texts
}

// Split parts some values into those that differ from a sheet's, by the key as the sheet spells
// it, and those that are no key of a sheet.
func (set Set) Split(values sim.Values) (changes, others sim.Values) {
	changes, others = sim.Values{}, sim.Values{}
	for key, value := range values {
		cell, found := set.Find(key)
		if !found {
			others[key] = value
		} else if value != cell.Value {
			changes[cell.Key] = value
		}
	}
	return changes, others
}

// edits returns the changes that fall in one file, by their place there.
func (set Set) edits(file string, changes sim.Values) map[Ref]sim.Value {
	edits := map[Ref]sim.Value{}
	for key, value := range changes {
		if cell, found := set.Find(key); found && cell.Sheet.Source.File == file {
			edits[cell.at] = value
		}
	}
	return edits
}

// Recalculate returns some changes, with the new values of the formulas that they alter.
func (set Set) Recalculate(changes sim.Values) (sim.Values, error) {
	all := maps.Clone(changes)
	for _, s := range set {
		if s.Formulas == nil {
			continue
		}
		results := s.Formulas.recalculate(set.edits(s.Source.File, changes))
		for _, cell := range s.Cells() {
			result, affected := results[cell.at]
			if !affected {
				continue
			}
			if result.err != nil {
				return nil, cell.Errorf("the formula of %s cannot be worked out at this setting: %w", cell.Key, result.err)
			}
			if cell.Value.Kind() == sim.KindText {
				result.value = sim.TextValue(strings.TrimSpace(result.value.String()))
			}
			if result.value != cell.Value {
				all[cell.Key] = result.value
			}
		}
	}
	return all, nil
}

// CheckFormulas refuses to have cells changed if a formula reads one, and cannot be worked out again.
func (set Set) CheckFormulas(cells []Cell) error {
	for _, s := range set {
		if s.Formulas == nil {
			continue
		}
		inputs, byPlace := []Ref{}, map[Ref]Cell{}
		for _, cell := range cells {
			if cell.Sheet.Source.File == s.Source.File {
				inputs = append(inputs, cell.at)
				byPlace[cell.at] = cell
			}
		}
		for _, reader := range s.Formulas.readers(inputs) {
			if reader.cell.Fixed {
				input := byPlace[reader.input]
				return input.Errorf("%s cannot change, since the formula in %s may read it, and cannot be worked out here: =%.80s\n"+
					"Lock the number, or write the formula with cell references and common functions", input.Key, reader.cell.At, reader.cell.Formula)
			}
		}
	}
	return nil
}
