package tablefile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRow bounds a row, and all that comes before the first, in bytes. A quote that is
// never closed would otherwise take the rest of the file into memory.
const maxRow = 1 << 20

// openText tries each separator, and keeps the one that gives the best header.
func openText(path string, isHeader func([]string) bool) (*Table, error) {
	head, err := readHead(path)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(head, 0) >= 0 {
		return nil, fmt.Errorf("%s is not text; save it as CSV in UTF-8 or as .xlsx, and unpack it if it is compressed", path)
	}
	table, best := &Table{Path: path}, header{}
	for _, separator := range ",;\t|" {
		r := newReader(bytes.NewReader(head), separator)
		r.LazyQuotes = true // a title may have any
		var rows []Row
		var ends []int64
		for len(rows) < mostAbove {
			fields, err := r.Read()
			if err != nil {
				break
			}
			line, _ := r.FieldPos(0)
			rows = append(rows, Row{Line: line, Fields: fields})
			ends = append(ends, r.InputOffset())
		}
		if found := findHeader(rows, isHeader); found.beats(best) {
			best = found
			table.Separator, table.start = separator, ends[found.index]
		}
	}
	table.Header, table.HeaderLine = best.row.Fields, best.row.Line
	table.linesAbove = bytes.Count(head[:table.start], []byte("\n"))
	return table, nil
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

// eachLine visits the rows of a CSV file that follow its header, as they are.
func (s *Table) eachLine(visit func(Row) error) error {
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
	for line := 0; ; {
		text.sinceRow = 0
		fields, err := r.Read()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return s.explain(err, s.linesAbove+line)
		}
		line, _ = r.FieldPos(0)
		if err := visit(Row{Line: s.linesAbove + line, Fields: fields}); err != nil {
			return err
		}
	}
}

func (s *Table) explain(err error, lastLine int) error {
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
