// Package tablefile reads a table as spreadsheets and people save it: its rows, its names
// and its numbers. It knows nothing of games.
//
// A file's name says its format: a workbook (workbook.go), or else CSV (text.go). A format
// gives rows as they are. This file finds the header among the first of them, and passes over
// those that hold no data. Every field is text: [Numbers] says what number one is, and
// [Fold] which are spellings of one name.
package tablefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// mostAbove is the number of rows among which the header must be.
const mostAbove = 100

// A Table is a CSV file, or a tab of a workbook, whose header has been found.
type Table struct {
	Path       string
	Tab        string   // empty unless it is in a workbook
	Header     []string // trimmed
	HeaderLine int
	Separator  rune // 0 in a workbook

	start      int64 // the offset of the line after the header, in the decoded text
	linesAbove int   // the number of lines before that
}

// Options say how to find a table in its file.
type Options struct {
	// Tab is that of a workbook. By default it is the first that is not hidden.
	Tab string
	// IsHeader accepts the header. By default that is the first row which has no number, and
	// is more than half as full as the fullest.
	IsHeader func(fields []string) bool
}

// Open finds a table's header. If no row is accepted, the first of the fullest stands in,
// so that the caller can say what that lacks.
func Open(path string, options Options) (table *Table, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such file", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a folder or a pipe; give a CSV file or a workbook, which is read twice", path)
	case IsWorkbook(path):
		table, err = openTab(path, options)
	case options.Tab != "":
		return nil, fmt.Errorf("%s has no tabs, since it is no .xlsx workbook", path)
	default:
		table, err = openText(path, options.IsHeader)
	}
	if err == nil && table.Header == nil {
		return nil, fmt.Errorf("%s is empty; it needs a header, and rows below that", table.Title())
	}
	return table, err
}

// A header is the best row for one, in one way to read a file.
type header struct {
	row      Row
	index    int
	accepted bool
	alike    int // the rows with as many fields, where nobody has said what a header is
}

func (h header) beats(other header) bool {
	if h.accepted != other.accepted {
		return h.accepted
	}
	return cmp.Or(h.alike-other.alike, len(h.row.Fields)-len(other.row.Fields)) > 0
}

func findHeader(rows []Row, isHeader func([]string) bool) (found header) {
	fullest := 0
	for i, row := range rows {
		if filled := trim(row.Fields); filled > fullest {
			fullest, found = filled, header{row: row, index: i}
		}
	}
	accepts := isHeader
	if accepts == nil {
		accepts = func(fields []string) bool {
			return trim(fields) > max(1, fullest/2) && !slices.ContainsFunc(fields, IsNumber)
		}
	}
	if i := slices.IndexFunc(rows, func(row Row) bool { return accepts(row.Fields) }); i >= 0 {
		found = header{row: rows[i], index: i, accepted: true}
	}
	for _, row := range rows {
		if isHeader == nil && fullest > 1 && len(row.Fields) == len(found.row.Fields) {
			found.alike++
		}
	}
	return found
}

// trim takes the space from around fields, and counts those that have more.
func trim(fields []string) (filled int) {
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
		if fields[i] != "" {
			filled++
		}
	}
	return filled
}

// A Row is some fields, and the line or row of the file at which they start, from 1.
type Row struct {
	Line   int
	Fields []string
}

// Each reads the file from the start, and visits its rows. Each has a trimmed field for each
// column, and is valid until the next. It passes over empty ones and repeats of the header.
// An error gets the file's name and the row's line.
func (s *Table) Each(visit func(Row) error) error {
	each := s.eachLine
	if s.Tab != "" {
		each = s.eachInTab
	}
	padded := make([]string, len(s.Header))
	return each(func(row Row) error {
		fields := row.Fields
		if trim(fields) == 0 || s.isHeader(fields) || len(fields) == 1 && strings.HasPrefix(fields[0], "#") {
			return nil
		}
		if s.Tab == "" && len(fields) > len(s.Header) && trim(fields[len(s.Header):]) > 0 {
			return s.Errorf(row.Line, "the row has %d fields, and the header has %d; put quotes around a value that has %q in it",
				len(fields), len(s.Header), s.Separator)
		}
		clear(padded)
		copy(padded, fields)
		if err := visit(Row{Line: row.Line, Fields: padded}); err != nil {
			return s.Errorf(row.Line, "%w", err)
		}
		return nil
	})
}

// isHeader finds where one file was joined to another.
func (s *Table) isHeader(fields []string) bool {
	return slices.EqualFunc(fields, s.Header, func(field, name string) bool {
		return strings.EqualFold(strings.TrimPrefix(field, "\ufeff"), name)
	})
}

// Title names the file, and its tab if it has one.
func (s *Table) Title() string {
	if s.Tab == "" {
		return s.Path
	}
	return fmt.Sprintf("%s, tab %q", s.Path, s.Tab)
}

// Errorf returns an error that names a line of the file, or a row of the tab.
func (s *Table) Errorf(line int, format string, args ...any) error {
	if s.Tab == "" {
		return fmt.Errorf("%s:%d: %w", s.Path, line, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s, row %d: %w", s.Title(), line, fmt.Errorf(format, args...))
}
