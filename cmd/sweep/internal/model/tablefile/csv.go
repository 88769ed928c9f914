package tablefile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxRow bounds a row, and all that comes before the first, in bytes. A quote that is
// never closed would otherwise take the rest of the file into memory.
const maxRow = 1 << 20

// openCSV tries each separator, and keeps the one that gives the best header.
func (s *Table) openCSV() error {
	text, err := s.openText()
	if err != nil {
		return err
	}
	defer text.Close()
	head, err := io.ReadAll(io.LimitReader(text, maxRow))
	switch start := bytes.TrimSpace(head); {
	case err != nil:
		return fmt.Errorf("%s: %w", s.Path, err)
	case bytes.IndexByte(head, 0) >= 0:
		return fmt.Errorf("%s is not text; save it as CSV in UTF-8 or as .xlsx, and end its name in .gz if it is gzipped", s.Path)
	case bytes.HasPrefix(start, []byte(`{"`)), bytes.HasPrefix(start, []byte(`[Event "`)), Format(s.Path) == ".json":
		return fmt.Errorf("%s is not CSV; end its name in .jsonl if it has a JSON object on each line, or in .pgn if it is PGN", s.Path)
	}
	var best header
	var end int64 // of the header, in the decoded text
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
		if found := findHeader(rows, s.options.IsHeader); found.beats(best) {
			best = found
			s.Separator, end = separator, ends[found.index]
		}
	}
	s.Header, s.HeaderLine = best.row.Fields, best.row.Line
	linesAbove := bytes.Count(head[:end], []byte("\n"))
	s.eachRow = func(visit func(Row) error) error { return s.eachLine(end, linesAbove, visit) }
	return nil
}

func newReader(text io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord = separator, -1
	r.TrimLeadingSpace = separator != '\t' // it would take a tab for space
	return r
}

// eachLine visits the rows that follow so many bytes and lines of the text.
func (s *Table) eachLine(bytesAbove int64, linesAbove int, visit func(Row) error) error {
	text, err := s.openText()
	if err != nil {
		return err
	}
	defer text.Close()
	if _, err := io.CopyN(io.Discard, text, bytesAbove); err != nil {
		return fmt.Errorf("%s: %w", s.Path, err)
	}
	guarded := &guard{text: text}
	buffered := bufio.NewReaderSize(guarded, 1<<16)
	r := newReader(buffered, s.Separator) // which shares the buffer
	fields, separator := []string{}, string(s.Separator)
	for next := linesAbove + 1; ; next++ {
		guarded.sinceRow = 0
		line := next
		fields = splitPlainLine(buffered, separator, fields[:0])
		if len(fields) > 0 {
			linesAbove++ // since r does not count this one
		} else {
			fields, err = r.Read()
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				return s.Errorf(linesAbove+bad.StartLine, `a quote is out of place, or never closed; write a value that has one as "a ""quoted"" word"`)
			}
			if err == io.EOF {
				return nil
			}
			if err != nil {
				return s.At(line, err)
			}
			line, _ = r.FieldPos(0)
			line += linesAbove
			next = line + strings.Count(strings.Join(fields, ""), "\n")
		}
		if err := visit(Row{Line: line, Fields: fields}); err != nil {
			return err
		}
	}
}

// splitPlainLine takes the next line if it is whole in the buffer and has no quote, and appends
// its fields. Most lines are so, and this is several times as fast as a csv.Reader.
func splitPlainLine(text *bufio.Reader, separator string, fields []string) []string {
	ahead, _ := text.Peek(text.Buffered()) // which cannot fail
	end := bytes.IndexByte(ahead, '\n')
	if end < 0 || bytes.IndexByte(ahead[:end], '"') >= 0 {
		return fields
	}
	line := string(ahead[:end])
	_, _ = text.Discard(end + 1)
	return slices.AppendSeq(fields, strings.SplitSeq(line, separator))
}

var errLongRow = fmt.Errorf("the row is longer than %d MiB, which is the limit", maxRow>>20)

// A guard passes text on, and fails once a row is too long.
type guard struct {
	text     io.Reader
	sinceRow int
}

func (g *guard) Read(p []byte) (int, error) {
	if g.sinceRow > maxRow {
		return 0, fmt.Errorf("%w; is a quote left open?", errLongRow)
	}
	n, err := g.text.Read(p)
	g.sinceRow += n
	return n, err
}
