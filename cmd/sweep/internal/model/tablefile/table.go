// Package tablefile reads a table as spreadsheets and people save it: its rows, its names
// and its numbers. It knows nothing of games.
//
// A file's name says its format: a workbook (workbook.go), JSON Lines or PGN (records.go), or
// else CSV (csv.go). file.go unpacks and decodes it. A format gives rows as they are. This file
// finds the header among the first of them, and passes over those that hold no data. Every field
// is text: [Numbers] says what number one is, and [Fold] which are spellings of one name.
package tablefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"sweep/cmd/sweep/internal/model/words"
)

// mostAbove is the number of rows among which the header must be.
const mostAbove = 100

// A Table is a file, or a tab of a workbook, whose header has been found.
type Table struct {
	Path       string
	Tab        string   // empty unless it is in a workbook
	Header     []string // trimmed
	HeaderLine int
	Separator  rune // 0 unless it is CSV

	options  Options
	opened   os.FileInfo
	names    []string                          // the [FoldName] of each column, once it has been needed
	eachRow  func(visit func(Row) error) error // visits those below the header, as they are
	encoding encoding.Encoding
}

// Options say how to find a table in its file.
type Options struct {
	// Tab is that of a workbook. By default it is the first that is not hidden.
	Tab string
	// IsHeader accepts the header. By default that is the first row which has no number, and
	// is more than half as full as the fullest.
	IsHeader func(fields []string) bool

	// Log says that the file is only read, and that no field need be found again by its place.
	// It may then be gzipped, JSON Lines or PGN, and have comments with separators in them.
	// It needs IsHeader.
	Log bool
	// Encoding is that of text with no byte-order mark. By default it is UTF-8.
	Encoding string
	// Progress, if set, is told what share of the file has been read, each time through.
	Progress func(share float64)
}

// Open finds a table's header. If no row is accepted, the first of the fullest stands in,
// so that the caller can say what that lacks.
func Open(path string, options Options) (*Table, error) {
	info, err := os.Stat(path)
	s := &Table{Path: path, options: options, opened: info, encoding: encoding.Nop}
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such file", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a folder or a pipe; give a file, since it is read more than once", path)
	case options.Encoding != "":
		s.encoding, err = htmlindex.Get(options.Encoding)
		if err != nil {
			return nil, fmt.Errorf("there is no encoding called %.80q; some are windows-1252, windows-1251, shift_jis, gbk and utf-16le", options.Encoding)
		}
	}
	switch format := Format(path); {
	case !options.Log && (isGzipped(path) || recordFormats[format] != nil):
		return nil, fmt.Errorf("%s cannot be a sheet; save it as CSV or as .xlsx", path)
	case IsWorkbook(path):
		err = s.openTab()
	case options.Tab != "":
		return nil, fmt.Errorf("%s has no tabs, since it is no .xlsx workbook", path)
	case recordFormats[format] != nil:
		err = s.openRecords(recordFormats[format])
	default:
		err = s.openCSV()
	}
	if err == nil && s.Header == nil {
		err = fmt.Errorf("%s is empty; it needs a header, and rows below that", s.Title())
	}
	return s, err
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
		// A row of headings for groups of columns may pass for the header that is below it.
		if next := i + 1; isHeader != nil && next < len(rows) && trim(rows[next].Fields) > trim(rows[i].Fields) && isHeader(rows[next].Fields) {
			i = next
		}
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
		if field != "" && !(isPrinted(field[0]) && isPrinted(field[len(field)-1])) {
			fields[i] = strings.TrimSpace(field)
		}
		if fields[i] != "" {
			filled++
		}
	}
	return filled
}

// isPrinted reports whether a byte is a character of ASCII, and no space.
func isPrinted(c byte) bool { return c > ' ' && c <= '~' }

// A Row is some fields, and the line or row of the file at which they start, from 1.
type Row struct {
	Line   int
	Fields []string
	// Short says that a row of CSV stopped before the last column that has a name.
	Short bool
}

// Each reads the file from the start, and visits its rows. Each has a trimmed field for each
// column, and is valid until the next. It passes over empty ones, comments and copies of the header.
// An error gets the file's name and the row's line, unless it has them. It fails, at the end, if the file
// has changed since it was opened.
func (s *Table) Each(visit func(Row) error) error {
	padded := make([]string, len(s.Header))
	named := len(s.Header) // the columns, up to the last that has a name
	for named > 0 && s.Header[named-1] == "" {
		named--
	}
	handle := func(row Row) error {
		fields := row.Fields
		fields[0] = strings.TrimPrefix(fields[0], "\ufeff") // where one file was joined to another
		isCSV := s.Separator != 0
		switch {
		case trim(fields) == 0, s.isComment(fields), slices.EqualFunc(fields, s.Header, strings.EqualFold):
			return nil
		case s.options.Log && s.isOtherHeader(fields):
			return errors.New("this is the header of another file, whose columns differ; put them in one order, or import the two apart")
		case isCSV && len(fields) > len(s.Header) && trim(fields[len(s.Header):]) > 0:
			return fmt.Errorf("the row has %d fields, and the header has %d; put quotes around a value that has %q in it",
				len(fields), len(s.Header), s.Separator)
		}
		clear(padded[copy(padded, fields):])
		return visit(Row{Line: row.Line, Fields: padded, Short: isCSV && len(fields) < named})
	}
	err := s.eachRow(func(row Row) error { return s.At(row.Line, handle(row)) })
	if now, statErr := os.Stat(s.Path); statErr != nil || now.Size() != s.opened.Size() || !now.ModTime().Equal(s.opened.ModTime()) {
		return fmt.Errorf("%s changed while it was read; use a copy of it", s.Path)
	}
	return err
}

// isComment takes "# after lunch, a new build" for one, but not "#3,red" or "# 3,red".
func (s *Table) isComment(fields []string) bool {
	text, marked := strings.CutPrefix(fields[0], "#")
	if !marked || len(fields) == 1 {
		return marked
	}
	text = strings.TrimLeft(text, "#")
	return s.options.Log && s.Separator != 0 && len(text) > 1 && text[0] == ' ' && !isDigits(text[1:2])
}

// isOtherHeader finds where a file with other columns was joined on.
func (s *Table) isOtherHeader(fields []string) bool {
	if isDigits(fields[0]) { // as most rows of data start
		return false
	}
	isName := func(field string) bool {
		return field != "" && slices.ContainsFunc(s.Header, func(name string) bool { return len(name) == len(field) && strings.EqualFold(name, field) })
	}
	if !slices.ContainsFunc(fields[:min(2, len(fields))], isName) {
		return false
	}
	// In a row of data a value may be a column's name, as white is when it wins.
	others := slices.DeleteFunc(slices.Clone(fields), isName)
	names := words.Distinct(slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return !isName(field) }))
	if len(names) < 2 || slices.ContainsFunc(others, IsNumber) {
		return false
	}
	return len(names) > trim(others) && len(names)+len(others) == len(fields) || s.options.IsHeader(fields)
}

// Title names the file, and its tab if it has one.
func (s *Table) Title() string {
	if s.Tab == "" {
		return s.Path
	}
	return fmt.Sprintf("%s, tab %q", s.Path, s.Tab)
}

// A placedError names its line.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

// Errorf returns an error that names a line of the file, or a row of the tab.
func (s *Table) Errorf(line int, format string, args ...any) error {
	place := fmt.Sprintf("%s:%d", s.Path, line)
	if s.Tab != "" {
		place = fmt.Sprintf("%s, row %d", s.Title(), line)
	}
	return placedError{fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))}
}

// At gives a line to an error that has none. It returns nil for nil.
func (s *Table) At(line int, err error) error {
	if err == nil {
		return nil
	}
	if _, placed := errors.AsType[placedError](err); placed {
		return err
	}
	return s.Errorf(line, "%w", err)
}
