package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"iter"
	"os"
	"slices"
	"sync"

	"sweep/sim"
)

// A Spool gathers a CSV file with rows for single games. Blocks of games arrive in
// any order, so their lines wait on disk, and memory does not grow with them. It
// is safe for concurrent use.
type Spool struct {
	columns []string
	path    string

	mu     sync.Mutex
	file   *os.File // made on first use
	size   int64
	chunks []chunk
}

// A chunk is the lines of a cell's games after+1 to last.
type chunk struct {
	cell         int
	after, last  int64
	offset, size int64
}

// NewSpool returns a spool whose lines wait at path until it is closed.
func NewSpool(path string, columns []string) *Spool { return &Spool{columns: columns, path: path} }

// Add takes the rows of a cell's games after+1 to last. Each starts with keys.
func (s *Spool) Add(cell int, after, last int64, keys []sim.Value, rows iter.Seq[[]sim.Value]) error {
	var record []string
	for _, v := range keys {
		record = append(record, Field(v))
	}
	var lines bytes.Buffer
	out := csv.NewWriter(&lines)
	for row := range rows {
		record = record[:len(keys)]
		for _, v := range row {
			record = append(record, Field(v))
		}
		_ = out.Write(record) // a buffer takes anything
	}
	out.Flush()
	return s.append(chunk{cell: cell, after: after, last: last, size: int64(lines.Len())}, lines.Bytes())
}

func (s *Spool) append(c chunk, lines []byte) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		s.file, err = os.Create(s.path)
		if err != nil {
			return err
		}
	}
	if _, err := s.file.Write(lines); err != nil {
		return err
	}
	c.offset = s.size
	s.size += c.size
	if n := len(s.chunks); n > 0 && s.chunks[n-1].cell == c.cell && s.chunks[n-1].last == c.after {
		s.chunks[n-1].last = c.last
		s.chunks[n-1].size += c.size
		return nil
	}
	s.chunks = append(s.chunks, c)
	return nil
}

// Empty reports whether no rows have been added.
func (s *Spool) Empty() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.size == 0
}

// WriteCSV writes a header, and then the rows in order of cell and game.
func (s *Spool) WriteCSV(w io.Writer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := FromRows(s.columns, nil).WriteCSV(w); err != nil {
		return err
	}
	slices.SortFunc(s.chunks, func(a, b chunk) int { return cmp.Or(a.cell-b.cell, cmp.Compare(a.after, b.after)) })
	buffer := make([]byte, 1<<16)
	for _, c := range s.chunks {
		// Hiding w's ReadFrom makes every chunk use the one buffer.
		if _, err := io.CopyBuffer(struct{ io.Writer }{w}, io.NewSectionReader(s.file, c.offset, c.size), buffer); err != nil {
			return err
		}
	}
	return nil
}

// Close removes the waiting lines.
func (s *Spool) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.path) // the next spool overwrites one that is left
	}
}
