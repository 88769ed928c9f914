package tablefile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"sweep/cmd/sweep/internal/model/words"
)

// MaxWorkbook is the most bytes that a workbook may unpack to.
const MaxWorkbook = 64 << 20

// IsWorkbook goes by a file's name.
func IsWorkbook(path string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm"}, Format(path))
}

// OpenWorkbook refuses one that is too large before it holds any of it unpacked. The caller must close it.
func OpenWorkbook(path string) (*excelize.File, error) {
	damaged := func(err error) error {
		return fmt.Errorf("%s cannot be read as a workbook (%w); save it again as .xlsx, with no password", path, err)
	}
	tooLarge := fmt.Errorf("%s unpacks to more than %d MiB, which is the limit; save the tab as CSV", path, MaxWorkbook>>20)
	if info, err := os.Stat(path); err == nil && info.Size() > MaxWorkbook {
		return nil, tooLarge
	}
	file, err := openFile(path, io.Discard)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	packed, err := io.ReadAll(io.LimitReader(file, MaxWorkbook+1))
	if err != nil {
		return nil, damaged(err)
	}
	if len(packed) > MaxWorkbook {
		return nil, tooLarge
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, damaged(err)
	}
	var size uint64
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, MaxWorkbook+1)
		if size > MaxWorkbook {
			return nil, tooLarge
		}
		// excelize passes over a wrong checksum or size, and would give the rows that come before it.
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content)
		}
		if err != nil {
			return nil, damaged(err)
		}
	}
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{UnzipSizeLimit: MaxWorkbook})
	if err != nil {
		return nil, damaged(err)
	}
	book.Path = path // which tells a copy what kind of workbook it is
	return book, nil
}

// EachInTab visits a tab's rows for as long as visit returns true. A field is what its cell
// holds, and not what its style shows: 0.125 for 13%, 1 for TRUE, and a number for a date.
func EachInTab(book *excelize.File, tab string, visit func(Row) bool) error {
	rows, err := book.Rows(tab)
	if err != nil {
		return err
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		fields, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil || len(fields) > 0 && !visit(Row{Line: line, Fields: fields}) {
			return err
		}
	}
	return rows.Error()
}

func (s *Table) openTab() error {
	path, options := s.Path, s.options
	book, err := OpenWorkbook(path)
	if err != nil {
		return err
	}
	defer book.Close()
	tabs := book.GetSheetList()
	i := slices.IndexFunc(tabs, func(tab string) bool {
		visible, _ := book.GetSheetVisible(tab) // the name is the book's own
		return options.Tab == "" && visible || Fold(tab) == Fold(options.Tab)
	})
	if i < 0 {
		return fmt.Errorf("%s has no tab called %.80q; %s", path, options.Tab, words.Suggest(options.Tab, tabs))
	}
	var rows []Row
	err = EachInTab(book, tabs[i], func(row Row) bool {
		rows = append(rows, row)
		return len(rows) < mostAbove
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	found := findHeader(rows, options.IsHeader).row
	s.Tab, s.Header, s.HeaderLine = tabs[i], found.Fields, found.Line
	s.eachRow = s.eachInTab
	return nil
}

// eachInTab visits the rows that follow the header, as they are.
func (s *Table) eachInTab(visit func(Row) error) error {
	book, err := OpenWorkbook(s.Path)
	if err != nil {
		return err
	}
	defer book.Close()
	var stop error
	err = EachInTab(book, s.Tab, func(row Row) bool {
		for i, field := range row.Fields {
			if s.options.Log && len(field) > len("0.00000000000001") {
				row.Fields[i] = asShown(field)
			}
		}
		if row.Line > s.HeaderLine {
			stop = visit(row)
		}
		return stop == nil
	})
	if err != nil {
		return fmt.Errorf("%s: %w", s.Title(), err)
	}
	return stop
}

// asShown rounds a fraction to the 15 digits that a spreadsheet shows, since it stores 1.1 as 1.1000000000000001.
func asShown(field string) string {
	x, err := strconv.ParseFloat(field, 64)
	if err != nil || !strings.Contains(field, ".") {
		return field
	}
	return strconv.FormatFloat(x, 'g', 15, 64)
}
