package sheet

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"sweep/sim"
)

// A Ref is the place of a cell. Its Row and Column are from 1, and in a CSV file it has no Tab.
type Ref struct {
	Tab    string `json:"tab"`
	Row    int    `json:"row"`
	Column int    `json:"column"`
}

// name returns the like of B2.
func (r Ref) name() string {
	name, _ := excelize.CoordinatesToCellName(r.Column, r.Row) // the place is that of a real cell
	return name
}

func (r Ref) String() string { return r.Tab + "!" + r.name() }

// An Area is a rectangle of cells, with its corners. The zero Area is the whole workbook.
type Area struct {
	From Ref `json:"from"`
	To   Ref `json:"to"`
}

func (a Area) has(r Ref) bool {
	inRows, inColumns := a.From.Row <= r.Row && r.Row <= a.To.Row, a.From.Column <= r.Column && r.Column <= a.To.Column
	return inRows && inColumns && r.Tab == a.From.Tab || a.From.Row == 0
}

// A BookCell is a cell of a workbook, with the value that was saved for it.
type BookCell struct {
	At      Ref       `json:"at"`
	Value   sim.Value `json:"value"`
	Formula string    `json:"formula,omitempty"`
	Reads   []Area    `json:"reads,omitempty"`
	// Fixed says that the formula cannot be worked out here, so that only its Value is known.
	Fixed bool `json:"fixed,omitempty"`
}

// saved returns the cell's Value, or an error for the like of #REF!.
func (c *BookCell) saved() result {
	text := c.Value.String()
	if text == string(errMissing) || strings.HasPrefix(text, "#") && strings.ContainsAny(text[len(text)-1:], "!?") {
		return result{err: errUnknown}
	}
	return result{value: c.Value}
}

// Formulas are some of a workbook's formulas, with all the cells that they read.
type Formulas struct {
	Cells []*BookCell `json:"cells"`

	indexing  sync.Once
	areas     map[int][]Area // all that are read, by their one row, or under 0 if they have several
	readersOf map[Area][]*BookCell

	mu   sync.Mutex
	book *valueBook // nil until it is needed
}

// places returns those of the formulas themselves. Nil Formulas have none.
func (f *Formulas) places() map[Ref]bool {
	places := map[Ref]bool{}
	if f != nil {
		for _, cell := range f.Cells {
			places[cell.At] = cell.Formula != ""
		}
	}
	return places
}

// A reader is a formula that reads an input, itself or through others.
type reader struct {
	cell  *BookCell
	input Ref
}

func (f *Formulas) index() {
	f.areas, f.readersOf = map[int][]Area{}, map[Area][]*BookCell{}
	for _, cell := range f.Cells {
		for _, area := range cell.Reads {
			row := area.From.Row
			if area.To.Row != row {
				row = 0
			}
			if f.readersOf[area] == nil {
				f.areas[row] = append(f.areas[row], area)
			}
			f.readersOf[area] = append(f.readersOf[area], cell)
		}
	}
}

func (f *Formulas) readers(inputs []Ref) []reader {
	f.indexing.Do(f.index)
	var found []reader
	for _, input := range inputs {
		found = append(found, reader{cell: &BookCell{At: input}, input: input})
	}
	seen, visited := map[*BookCell]bool{}, map[Area]bool{}
	for i := 0; i < len(found); i++ {
		at := found[i].cell.At
		for _, area := range slices.Concat(f.areas[at.Row], f.areas[0]) {
			if !area.has(at) || visited[area] {
				continue
			}
			visited[area] = true
			for _, cell := range f.readersOf[area] {
				if !seen[cell] {
					seen[cell] = true
					found = append(found, reader{cell: cell, input: found[i].input})
				}
			}
		}
	}
	return found[len(inputs):]
}

// final rounds a formula's result as it is saved.
func (r result) final() result {
	if x, numeric := r.value.Number(); numeric {
		r.value = rounded(x)
	}
	return r
}

// verify marks as Fixed each formula that does not give the value which the spreadsheet saved. One
// that was saved with none, as scripts do, gets its value here.
func (f *Formulas) verify() {
	c := f.newCalculation()
	c.settle = func(cell *BookCell, got result) result {
		if got.err == nil && cell.Value.String() == "" {
			cell.Value = got.final().value
		}
		x, xErr := got.number()
		saved, savedErr := result{value: cell.Value}.number()
		isClose := xErr == nil && savedErr == nil && math.Abs(x-saved) <= 1e-9*max(1, math.Abs(saved))
		if shown, fails := got.err.(sheetError); fails {
			isClose = string(shown) == cell.Value.String()
		}
		cell.Fixed = !isClose && (got.err != nil || got.value != cell.Value)
		if cell.Fixed {
			return cell.saved()
		}
		return got
	}
	for _, cell := range f.Cells {
		c.at(cell.At)
	}
}

// recalculate returns the result of each formula that reads an edited cell.
func (f *Formulas) recalculate(edits map[Ref]sim.Value) map[Ref]result {
	readers := f.readers(slices.Collect(maps.Keys(edits)))
	if len(readers) == 0 {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.newCalculation()
	for at, value := range edits {
		c.results[at] = result{value: value}
	}
	for _, r := range readers {
		if r.cell.Fixed {
			c.results[r.cell.At] = result{err: errUnknown}
		}
	}
	results := map[Ref]result{}
	for _, r := range readers {
		results[r.cell.At] = c.at(r.cell.At).final()
	}
	return results
}
