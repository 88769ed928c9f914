package sheet

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/sim"
)

// A workbook gives the cells of an .xlsx file, with their types and formulas.
type workbook struct {
	file    *excelize.File
	archive *zip.ReadCloser
	parts   map[string]string        // the name of each tab's XML in the archive
	tabs    map[string][][]*BookCell // by row and column, from 0; each is read when it is needed
	err     error                    // the first in reading one
}

const bookPart = "xl/workbook.xml"

func openWorkbook(name string) (w *workbook, err error) {
	w = &workbook{parts: map[string]string{}, tabs: map[string][][]*BookCell{}}
	w.file, err = tablefile.OpenWorkbook(name)
	if err != nil {
		return nil, err
	}
	w.archive, err = zip.OpenReader(name)
	if err != nil {
		w.file.Close()
		return nil, err
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	w.err = xml.Unmarshal(w.readPart("xl/_rels/workbook.xml.rels"), &links)
	for _, tab := range w.file.WorkBook.Sheets.Sheet {
		for _, link := range links.All {
			if link.ID == tab.ID {
				w.parts[tab.Name] = strings.TrimPrefix(link.Target, "/")
				if !path.IsAbs(link.Target) {
					w.parts[tab.Name] = path.Join("xl", link.Target)
				}
			}
		}
	}
	return w, nil
}

func (w *workbook) close() {
	w.file.Close()
	w.archive.Close()
}

func (w *workbook) readPart(name string) []byte {
	content, err := fs.ReadFile(w.archive, name)
	w.err = cmp.Or(w.err, err)
	return content
}

// spills matches the start of a formula that fills several cells, and captures its area.
var spills = regexp.MustCompile(`<f [^>]*(?:t="(?:array|dataTable)"[^>]* ref="(\w+:\w+)"|ref="(\w+:\w+)"[^>]* t="(?:array|dataTable)")`)

func (w *workbook) rows(tab string) [][]*BookCell {
	rows, read := w.tabs[tab]
	if read {
		return rows
	}
	err := tablefile.EachInTab(w.file, tab, func(row tablefile.Row) bool {
		rows = append(rows, make([][]*BookCell, row.Line-len(rows))...)
		for i, field := range row.Fields {
			rows[row.Line-1] = append(rows[row.Line-1], w.readCell(Ref{Tab: tab, Row: row.Line, Column: i + 1}, field))
		}
		return true
	})
	w.tabs[tab], w.err = rows, cmp.Or(w.err, err)
	// Only the first cell of such an area has the formula. The others look like plain values.
	for _, match := range spills.FindAllSubmatch(w.readPart(w.parts[tab]), -1) {
		cells := w.cellsIn(w.area(tab, string(match[1])+string(match[2])))
		for _, cell := range cells {
			cell.Formula, cell.Reads, cell.Fixed = cmp.Or(cells[0].Formula, "TABLE()"), cells[0].Reads, true
		}
	}
	return rows
}

// readCell returns nil for a blank.
func (w *workbook) readCell(at Ref, field string) *BookCell {
	formula, formulaErr := w.file.GetCellFormula(at.Tab, at.name())
	kind, kindErr := w.file.GetCellType(at.Tab, at.name())
	w.err = cmp.Or(w.err, formulaErr, kindErr)
	if field == "" && formula == "" {
		return nil
	}
	cell := &BookCell{At: at, Formula: formula}
	x, notNumber := strconv.ParseFloat(field, 64)
	switch {
	case kind == excelize.CellTypeBool:
		cell.Value = sim.BoolValue(field == "1")
	case kind != excelize.CellTypeNumber && kind != excelize.CellTypeUnset:
		cell.Value = sim.TextValue(field)
	case notNumber == nil:
		cell.Value = rounded(x)
	}
	if formula != "" {
		cell.Reads, cell.Fixed = w.parse(at.Tab, formula)
	}
	return cell
}

// parse returns the areas that a formula on a tab reads, and whether its result may rest on more.
func (w *workbook) parse(tab, formula string) (reads []Area, fixed bool) {
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(formula) {
		function := strings.TrimPrefix(strings.ToUpper(token.TValue), "_XLFN.")
		switch {
		case token.TSubType == efp.TokenSubTypeRange:
			reads = append(reads, w.area(tab, token.TValue))
		case token.TType != efp.TokenTypeFunction:
		case function == "INDIRECT" || function == "OFFSET" || strings.Contains(function, ":"):
			reads = append(reads, Area{})
		}
	}
	return reads, slices.Contains(reads, Area{})
}

// corners matches the like of B2, B2:D9, B:D and 2:9.
var corners = regexp.MustCompile(`^([A-Z]{0,3})(\d*)(?::([A-Z]{0,3})(\d*))?$`)

// area reads a reference or a defined name. One of any other kind may read the whole workbook.
func (w *workbook) area(tab, reference string) Area {
	named := ""
	for _, name := range w.file.GetDefinedName() {
		if strings.EqualFold(name.Name, reference) && (name.Scope == tab || name.Scope == "Workbook" && named == "") {
			named = name.RefersTo
		}
	}
	reference = cmp.Or(named, reference)
	if i := strings.LastIndex(reference, "!"); i >= 0 {
		tab, reference = strings.ReplaceAll(strings.Trim(reference[:i], "'"), "''", "'"), reference[i+1:]
	}
	match := corners.FindStringSubmatch(strings.ToUpper(strings.ReplaceAll(reference, "$", "")))
	isCell := match != nil && match[1] != "" && match[2] != ""
	if match == nil || w.parts[tab] == "" || !isCell && !strings.Contains(reference, ":") {
		return Area{}
	}
	corner := func(letters, digits string, open Ref) Ref {
		column, _ := excelize.ColumnNameToNumber(letters) // one that is left out gives -1
		row, _ := strconv.Atoi(digits)
		return Ref{Tab: tab, Row: cmp.Or(row, open.Row), Column: cmp.Or(max(column, 0), open.Column)}
	}
	from := corner(match[1], match[2], Ref{Row: 1, Column: 1})
	if !strings.Contains(reference, ":") {
		return Area{From: from, To: from}
	}
	return Area{From: from, To: corner(match[3], match[4], Ref{Row: excelize.TotalRows, Column: excelize.MaxColumns})}
}

// cellsIn returns those that are not blank. It finds none in the zero Area.
func (w *workbook) cellsIn(a Area) (cells []*BookCell) {
	if a == (Area{}) {
		return nil
	}
	rows := w.rows(a.From.Tab)
	for r := a.From.Row; r <= min(a.To.Row, len(rows)); r++ {
		for _, cell := range rows[r-1] {
			if cell != nil && a.has(cell.At) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// gather returns the formulas among some cells with all that they read, or nil if there are none.
func (w *workbook) gather(cells []*BookCell) *Formulas {
	f := &Formulas{}
	has, visited := map[*BookCell]bool{}, map[Area]bool{}
	add := func(cell *BookCell) {
		if !has[cell] {
			has[cell] = true
			f.Cells = append(f.Cells, cell)
		}
	}
	for _, cell := range cells {
		if cell != nil && cell.Formula != "" {
			add(cell)
		}
	}
	if f.Cells == nil {
		return nil
	}
	for i := 0; i < len(f.Cells); i++ {
		for _, area := range f.Cells[i].Reads {
			if !visited[area] {
				visited[area] = true
				for _, cell := range w.cellsIn(area) {
					add(cell)
				}
			}
		}
	}
	f.verify()
	return f
}

// readWorkbook finds the sheet's formulas, and mends the fields that a plain reading gets
// wrong: truth values, and formulas that were saved with no value.
func (s *Sheet) readWorkbook(fields [][]string) error {
	w, err := openWorkbook(s.table.Path)
	if err != nil {
		return err
	}
	defer w.close()
	rows := w.rows(s.Source.Tab)
	var cells []*BookCell // by row, and then by column
	for _, row := range s.Rows {
		for _, column := range s.Columns {
			var cell *BookCell
			if row.Line <= len(rows) && column.Position <= len(rows[row.Line-1]) {
				cell = rows[row.Line-1][column.Position-1]
			}
			cells = append(cells, cell)
		}
	}
	s.Formulas = w.gather(cells)
	if w.err != nil {
		return fmt.Errorf("%s: %w", s.table.Path, w.err)
	}
	for i, cell := range cells {
		if cell == nil {
			continue
		}
		r, c := i/len(s.Columns), i%len(s.Columns)
		if cell.Fixed && cell.Value == (sim.Value{}) {
			return s.table.Errorf(cell.At.Row, "column %q: the formula =%.80s was saved with no value, and cannot be worked out here; "+
				"open the workbook in a spreadsheet, and save it", s.Columns[c].Name, cell.Formula)
		}
		fields[r][c] = strings.TrimSpace(cell.Value.String())
	}
	return nil
}
