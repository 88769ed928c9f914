package sheet

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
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

// Formulas are some of a workbook's formulas, with all the cells and names that they read.
type Formulas struct {
	Cells []*BookCell            `json:"cells"`
	Names []excelize.DefinedName `json:"names,omitempty"`

	mu         sync.Mutex
	calculator *excelize.File // a workbook of only the Cells; nil until it is needed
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

func (f *Formulas) readers(inputs []Ref) []reader {
	var found []reader
	for _, input := range inputs {
		found = append(found, reader{cell: &BookCell{At: input}, input: input})
	}
	waiting := slices.DeleteFunc(slices.Clone(f.Cells), func(c *BookCell) bool { return c.Formula == "" })
	for i := 0; i < len(found); i++ {
		changed := found[i]
		waiting = slices.DeleteFunc(waiting, func(c *BookCell) bool {
			reads := slices.ContainsFunc(c.Reads, func(a Area) bool { return a.has(changed.cell.At) })
			if reads {
				found = append(found, reader{cell: c, input: changed.input})
			}
			return reads
		})
	}
	return found[len(inputs):]
}

// newCalculator ignores errors, since a cell that is not set fails the check in [Formulas.verify].
func (f *Formulas) newCalculator() *excelize.File {
	book := excelize.NewFile()
	tabs := map[string]bool{}
	addTab := func(tab string) {
		if !tabs[tab] && tab != "" {
			tabs[tab] = true
			_, _ = book.NewSheet(tab)
		}
	}
	for _, cell := range f.Cells {
		addTab(cell.At.Tab)
		for _, area := range cell.Reads {
			addTab(area.From.Tab)
		}
		if cell.Formula == "" || cell.Fixed {
			setValue(book, cell.At, cell.Value)
		} else {
			_ = book.SetCellFormula(cell.At.Tab, cell.At.name(), cell.Formula)
		}
	}
	for _, name := range f.Names {
		_ = book.SetDefinedName(&name)
	}
	return book
}

func setValue(book *excelize.File, at Ref, value sim.Value) {
	if x, numeric := value.Number(); numeric {
		_ = book.SetCellFloat(at.Tab, at.name(), x, -1, 64)
	} else if value.Kind() == sim.KindBool {
		_ = book.SetCellBool(at.Tab, at.name(), value == sim.BoolValue(true))
	} else {
		_ = book.SetCellStr(at.Tab, at.name(), value.String())
	}
}

// A result is what a formula gives.
type result struct {
	value sim.Value
	err   error
}

func calculate(book *excelize.File, cell *BookCell) result {
	text, err := book.CalcCellValue(cell.At.Tab, cell.At.name(), excelize.Options{RawCellValue: true})
	if cell.Value.Kind() == sim.KindText && cell.Value.String() != "" {
		return result{sim.TextValue(text), err}
	}
	if x, notNumber := strconv.ParseFloat(text, 64); notNumber == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
		return result{rounded(x), err}
	}
	return result{plainValue(text), err}
}

// verify marks as Fixed each formula that does not give the value which the spreadsheet saved. One
// that was saved with none, as scripts do, gets its value here.
func (f *Formulas) verify() {
	book := f.newCalculator()
	for _, cell := range f.Cells {
		if cell.Formula == "" || cell.Fixed {
			continue
		}
		got := calculate(book, cell)
		if got.err == nil && cell.Value.String() == "" {
			cell.Value = got.value
		}
		x, numeric := got.value.Number()
		saved, savedNumber := cell.Value.Number()
		isClose := numeric && savedNumber && math.Abs(x-saved) <= 1e-9*max(1, math.Abs(saved))
		cell.Fixed = got.err != nil || got.value != cell.Value && !isClose
	}
}

var errFixed = errors.New("it rests on a function or a reference that sweep does not know")

// recalculate returns the result of each formula that reads an edited cell.
func (f *Formulas) recalculate(edits map[Ref]sim.Value) map[Ref]result {
	readers := f.readers(slices.Collect(maps.Keys(edits)))
	if len(readers) == 0 {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.calculator == nil {
		f.calculator = f.newCalculator()
	}
	for _, cell := range f.Cells {
		if value, edited := edits[cell.At]; edited {
			setValue(f.calculator, cell.At, value)
			defer setValue(f.calculator, cell.At, cell.Value)
		}
	}
	results := map[Ref]result{}
	var unknown []Ref
	for _, r := range readers {
		if r.cell.Fixed {
			results[r.cell.At] = result{err: errFixed}
		} else {
			results[r.cell.At] = calculate(f.calculator, r.cell)
		}
		if results[r.cell.At].err != nil {
			unknown = append(unknown, r.cell.At)
		}
	}
	// excelize takes a cell that fails for a blank, so nothing that reads one can be trusted.
	slices.SortFunc(unknown, func(a, b Ref) int { return cmp.Compare(a.String(), b.String()) })
	for _, r := range f.readers(unknown) {
		results[r.cell.At] = result{err: results[r.input].err}
	}
	return results
}
