// Package csvfile reads a CSV file as spreadsheets and people save it: its rows, its
// names and its numbers. It knows nothing of games.
package csvfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRow bounds a row, and all that comes before the first, in bytes. A quote that is
// never closed would otherwise take the rest of the file into memory.
const maxRow = 1 << 20

// A Sheet is a CSV file whose header has been found.
type Sheet struct {
	Path      string
	Header    []string // trimmed
	Separator rune

	start      int64 // the offset of the line after the header, in the decoded text
	linesAbove int   // the number of lines before that
}

// Open finds the separator and the header, which is the first row that wanted accepts.
// If it accepts none, the first of the widest rows stands in, so that the caller can say
// what that lacks.
func Open(path string, wanted func(header []string) bool) (*Sheet, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such file", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a folder or a pipe; give a CSV file, which is read twice", path)
	}
	head, err := readHead(path)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(head, 0) >= 0 {
		return nil, fmt.Errorf("%s is not text; save it as CSV in UTF-8, and unpack it if it is compressed", path)
	}
	best, found := &Sheet{}, false
	for _, separator := range ",;\t|" {
		s, accepted := findHeader(head, separator, wanted)
		isFirstAccepted := accepted && !found
		isWider := accepted == found && len(s.Header) > len(best.Header)
		if isFirstAccepted || isWider {
			best, found = s, accepted
		}
	}
	if best.Header == nil {
		return nil, fmt.Errorf("%s is empty; it needs a header, and then a row for each game", path)
	}
	best.Path = path
	return best, nil
}

// decode gives a file's text as UTF-8, with \n for every line end.
func decode(file io.Reader) io.Reader {
	return &lineEnds{text: transform.NewReader(file, unicode.BOMOverride(transform.Nop))}
}

// lineEnds passes text on with \n in place of \r\n and of \r.
type lineEnds struct {
	text    io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !l.afterCR:
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}

func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(decode(file), maxRow))
}

func newReader(text io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord = separator, -1
	r.TrimLeadingSpace = separator != '\t' // it would take a tab for space
	return r
}

func findHeader(head []byte, separator rune, wanted func([]string) bool) (s *Sheet, accepted bool) {
	const mostAbove = 100
	s = &Sheet{Separator: separator}
	r, widest := newReader(bytes.NewReader(head), separator), 0
	r.LazyQuotes = true // a title may have any
	for range mostAbove {
		fields, err := r.Read()
		if err != nil {
			break
		}
		filled := trim(fields)
		accepted = wanted(fields)
		if accepted || filled > widest {
			widest, s.Header, s.start = filled, fields, r.InputOffset()
			s.linesAbove = bytes.Count(head[:s.start], []byte("\n"))
		}
		if accepted {
			break
		}
	}
	return s, accepted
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

// A Row has a trimmed field for each column. It is valid until the next.
type Row struct {
	Line   int
	Fields []string
}

// Each reads the file from the start, and visits its rows. It passes over empty ones and
// repeats of the header. An error gets the file's name and the row's line.
func (s *Sheet) Each(visit func(Row) error) error {
	file, err := os.Open(s.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	text := &guard{text: decode(file)}
	if _, err := io.CopyN(io.Discard, text, s.start); err != nil {
		return fmt.Errorf("%s: %w", s.Path, err)
	}
	r := newReader(bufio.NewReaderSize(text, 1<<16), s.Separator)
	r.ReuseRecord = true
	row := Row{Line: s.linesAbove, Fields: make([]string, len(s.Header))}
	for {
		text.sinceRow = 0
		fields, err := r.Read()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return s.explain(err, row.Line)
		}
		line, _ := r.FieldPos(0)
		row.Line = s.linesAbove + line
		if trim(fields) == 0 || s.isHeader(fields) || len(fields) == 1 && strings.HasPrefix(fields[0], "#") {
			continue
		}
		if len(fields) > len(s.Header) && trim(fields[len(s.Header):]) > 0 {
			return s.Errorf(row.Line, "the row has %d fields, and the header has %d; put quotes around a value that has %q in it", len(fields), len(s.Header), s.Separator)
		}
		clear(row.Fields)
		copy(row.Fields, fields)
		if err := visit(row); err != nil {
			return s.Errorf(row.Line, "%w", err)
		}
	}
}

// isHeader finds where one file was joined to another.
func (s *Sheet) isHeader(fields []string) bool {
	return slices.EqualFunc(fields, s.Header, func(field, name string) bool {
		return strings.EqualFold(strings.TrimPrefix(field, "\ufeff"), name)
	})
}

// Errorf returns an error that names a line of the file.
func (s *Sheet) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", s.Path, line, fmt.Errorf(format, args...))
}

func (s *Sheet) explain(err error, lastLine int) error {
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return s.Errorf(s.linesAbove+bad.StartLine, `a quote is out of place, or never closed; write a value that has one as "a ""quoted"" word"`)
	}
	return s.Errorf(lastLine+1, "%w", err)
}

// A guard passes text on, and fails once a row is too long.
type guard struct {
	text     io.Reader
	sinceRow int
}

func (g *guard) Read(p []byte) (int, error) {
	if g.sinceRow > maxRow {
		return 0, fmt.Errorf("the row is longer than %d MiB, which is the limit; is a quote left open?", maxRow>>20)
	}
	n, err := g.text.Read(p)
	g.sinceRow += n
	return n, err
}
