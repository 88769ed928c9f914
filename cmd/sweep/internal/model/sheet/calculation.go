package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"sweep/sim"
)

// A calculation works out formulas for one set of edits, each once and as it is needed.
type calculation struct {
	book    *valueBook
	results map[Ref]result
	areas   map[Area]error    // those whose values are in the book, with any fault among them
	calls   map[string]result // what excelize gave, by formula
	// settle, if it is set, sees each formula's result, and returns the one that others should read.
	settle func(cell *BookCell, r result) result
}

func (f *Formulas) newCalculation() *calculation {
	if f.book == nil {
		f.book = newValueBook(f.Cells)
	}
	return &calculation{book: f.book, results: map[Ref]result{}, areas: map[Area]error{}, calls: map[string]result{}}
}

// at returns the value in a place.
func (c *calculation) at(place Ref) result {
	cell := c.book.byPlace[place]
	if r, known := c.results[place]; known || cell == nil {
		return r
	}
	if cell.Formula == "" || cell.Fixed {
		return cell.saved()
	}
	c.results[place] = result{err: errors.New("it reads itself")}
	parser := efp.ExcelParser()
	e := expression{calculation: c, tokens: parser.Parse(cell.Formula), reads: cell.Reads}
	r := e.chain(0)
	r = result{value: cmp.Or(r.value, sim.IntValue(0)), err: r.err}
	if len(e.tokens) > 0 {
		r.err = errUnknown
	}
	if c.settle != nil {
		r = c.settle(cell, r)
	}
	c.results[place] = r
	return r
}

// These functions of excelize's are known to agree with a spreadsheet's. The second list gives
// text, however much that may look like a number.
var (
	libraryFunctions = strings.Fields(`ABS AND AVERAGE AVERAGEIF CHOOSE COUNT COUNTA COUNTIF COUNTIFS EVEN EXP FALSE HLOOKUP
		IFS INDEX ISBLANK ISNUMBER LARGE LEN LN LOG LOG10 LOOKUP MATCH MAX MAXIFS MEDIAN MIN MINIFS NOT ODD OR PI POWER PRODUCT
		RANK SIGN SMALL SQRT STDEV SUM SUMIF SUMIFS SUMPRODUCT SWITCH TRUE VLOOKUP`)
	textFunctions = strings.Fields("CONCAT CONCATENATE LEFT LOWER REPT RIGHT TEXT UPPER")
	// These may pass over an argument that is an error.
	lenientFunctions = strings.Fields("CHOOSE COUNT COUNTA IFS ISBLANK ISNUMBER SWITCH")
)

// libraryCall has excelize work out a function, whose arguments are plain values or references to such.
func (c *calculation) libraryCall(name string, arguments []result) result {
	if !slices.Contains(libraryFunctions, name) && !slices.Contains(textFunctions, name) {
		return result{err: errUnknown}
	}
	texts := make([]string, len(arguments))
	for i, argument := range arguments {
		err := argument.err
		switch {
		case argument.area != nil && (err == nil || argument.area.From != argument.area.To):
			texts[i], err = c.book.reference(*argument.area), c.fill(*argument.area)
		case argument.value.Kind() == sim.KindText:
			texts[i] = `"` + strings.ReplaceAll(argument.text(), `"`, `""`) + `"`
		default:
			texts[i] = argument.text()
		}
		if err != nil && slices.Contains(lenientFunctions, name) {
			return result{err: errUnknown}
		}
		if err != nil {
			return result{err: err}
		}
	}
	formula := name + "(" + strings.Join(texts, ",") + ")"
	if _, known := c.calls[formula]; !known {
		c.calls[formula] = c.book.calculate(formula, slices.Contains(textFunctions, name))
	}
	return c.calls[formula]
}

// fill brings an area's values in the book up to date.
func (c *calculation) fill(area Area) error {
	if err, filled := c.areas[area]; filled {
		return err
	}
	var err error
	for _, cell := range c.book.cellsIn(area) {
		r := c.at(cell.At)
		if r.err != nil {
			err = fmt.Errorf("%s has no value: %v", cell.At, r.err) // no sheetError, since a function may pass over it
		}
		c.book.set(cell.At, r.value)
	}
	c.areas[area] = err
	return err
}

// A valueBook is a workbook of values with no formulas, for excelize's functions to read.
// It ignores errors in setting one, since formulas then fail the check in [Formulas.verify].
type valueBook struct {
	file    *excelize.File
	cells   []*BookCell
	byPlace map[Ref]*BookCell
	holds   map[Ref]sim.Value
	tabs    []string
	end     Ref // the last row and the last column that any cell has
}

// callTab holds the call that is being worked out. The workbook's own tabs are numbered.
const callTab, tabPrefix = "Sheet1", "tab_"

func newValueBook(cells []*BookCell) *valueBook {
	b := &valueBook{file: excelize.NewFile(), cells: cells, byPlace: map[Ref]*BookCell{}, holds: map[Ref]sim.Value{}}
	for _, cell := range cells {
		b.byPlace[cell.At] = cell
		b.end = Ref{Row: max(b.end.Row, cell.At.Row), Column: max(b.end.Column, cell.At.Column)}
	}
	return b
}

func (b *valueBook) cellsIn(area Area) []*BookCell {
	if cell := b.byPlace[area.From]; area.From == area.To && cell != nil {
		return []*BookCell{cell}
	}
	return slices.DeleteFunc(slices.Clone(b.cells), func(cell *BookCell) bool { return !area.has(cell.At) })
}

// tab returns a name for a tab that needs no quotes.
func (b *valueBook) tab(name string) string {
	if !slices.Contains(b.tabs, name) {
		b.tabs = append(b.tabs, name)
		_, _ = b.file.NewSheet(tabPrefix + strconv.Itoa(len(b.tabs)-1))
	}
	return tabPrefix + strconv.Itoa(slices.Index(b.tabs, name))
}

// reference cuts whole rows and columns short, where the cells end.
func (b *valueBook) reference(area Area) string {
	text := b.tab(area.From.Tab) + "!" + area.From.name()
	if area.To.Row == excelize.TotalRows {
		area.To.Row = max(b.end.Row, area.From.Row)
	}
	if area.To.Column == excelize.MaxColumns {
		area.To.Column = max(b.end.Column, area.From.Column)
	}
	if area.To != area.From {
		text += ":" + area.To.name()
	}
	return text
}

func (b *valueBook) set(at Ref, value sim.Value) {
	if b.holds[at] == value {
		return
	}
	b.holds[at] = value
	if x, numeric := value.Number(); numeric {
		_ = b.file.SetCellFloat(b.tab(at.Tab), at.name(), shown(x), -1, 64)
	} else if value.Kind() == sim.KindBool {
		_ = b.file.SetCellBool(b.tab(at.Tab), at.name(), value == sim.BoolValue(true))
	} else {
		_ = b.file.SetCellStr(b.tab(at.Tab), at.name(), value.String())
	}
}

func (b *valueBook) calculate(formula string, givesText bool) result {
	_ = b.file.SetCellFormula(callTab, "A1", formula)
	text, err := b.file.CalcCellValue(callTab, "A1", excelize.Options{RawCellValue: true})
	x, notNumber := strconv.ParseFloat(text, 64)
	switch {
	case slices.Contains([]sheetError{errDivision, errNumber, errMissing}, sheetError(text)):
		return result{err: sheetError(text)}
	case err != nil:
		return result{err: errUnknown}
	case givesText:
		return result{value: sim.TextValue(text)}
	case notNumber == nil:
		return numberResult(x)
	}
	return result{value: plainValue(text)}
}
