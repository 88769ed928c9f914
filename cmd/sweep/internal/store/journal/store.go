package journal

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"unique"

	"sweep/cmd/sweep/internal/model/tally"
)

// A Store is the journals in one folder. It keeps only each record's place in
// memory. It is safe for concurrent use; one that appends needs the folder's lock.
//
// What it appends is indexed only once somebody asks for those games again, so
// that the memory of a run which never does so stays flat, however long it is.
type Store struct {
	// Damaged has the "file:line" of each line that failed its checksum.
	Damaged []string

	// writing keeps the lines of one write together, and in the order of their marks.
	writing sync.Mutex
	checked int64 // the journal's size after the last Checkpoint

	mu      sync.Mutex
	index   map[string][]Entry // by key, oldest first
	forgot  map[string]int     // how often each key was
	files   []*journalFile
	journal *appender
	own     *journalFile // the journal, for reading
	// unindexed has, for each key appended since own was last scanned, its last game.
	unindexed map[string]int64
	marks     marks
}

type journalFile struct {
	number  int
	path    string
	scanned int64           // bytes
	open    *os.File        // on first use
	codes   map[string]bool // those under which it has games; nil for the Store's own
	aside   []Header        // marks that wait for the one that says its command finished
}

// An Entry is where a record lies.
type Entry struct {
	tally.Span
	Retry bool
	// Own says that this Store appended it.
	Own bool

	size   int32
	code   unique.Handle[string]
	file   *journalFile
	offset int64
}

// Code returns the identity of the code that played the entry's games.
func (e *Entry) Code() string { return e.code.Value() }

// Journal returns the number of the journal in which the entry lies. Each command
// has one of its own.
func (e *Entry) Journal() int { return e.file.number }

// Journal returns the number of the journal to which this Store appends. All
// others have lower numbers.
func (s *Store) Journal() int { return s.own.number }

// Paths returns those of the journals. The Store's own may not exist yet.
func (s *Store) Paths() (paths []string) {
	for _, file := range s.files {
		paths = append(paths, file.path)
	}
	return paths
}

// Open reads the journals in dir, which need not exist. It creates nothing.
func Open(dir string) (*Store, error) { return OpenUpTo(dir, 0) }

// OpenUpTo reads the store as it was when the journal numbered last was its newest,
// and must not be appended to. If last is 0 it is [Open].
func OpenUpTo(dir string, last int) (*Store, error) {
	numbers, err := journalNumbers(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{index: map[string][]Entry{}, forgot: map[string]int{}, unindexed: map[string]int64{}}
	s.marks = marks{names: map[string]string{}, retired: map[string][]tally.Span{}, aside: map[string][]tally.Span{}}
	next := 1
	for _, n := range numbers {
		if last > 0 && n > last {
			break
		}
		file := &journalFile{number: n, path: filepath.Join(dir, journalName(n)), codes: map[string]bool{}}
		s.files = append(s.files, file)
		if err := s.scan(file, math.MaxInt64); err != nil {
			return nil, err
		}
		next = n + 1
	}
	s.journal = &appender{path: filepath.Join(dir, journalName(next))}
	s.own = &journalFile{number: next, path: s.journal.path}
	s.files = append(s.files, s.own)
	return s, nil
}

// scan indexes a journal from where it last stopped, up to a size.
func (s *Store) scan(file *journalFile, size int64) error {
	f, err := os.Open(file.path)
	if err != nil {
		return err
	}
	defer f.Close()
	lines := bufio.NewReaderSize(io.NewSectionReader(f, file.scanned, size-file.scanned), 1<<16)
	var unchecked []record // those since the last checkpoint, once there has been one
	hasCheckpoints := false
	for number := 1; ; number++ {
		text, err := readLine(lines)
		atEnd := err == io.EOF
		if err != nil && !atEnd {
			return err
		}
		h, err := decodeHeader(bytes.TrimRight(text, "\r\n"))
		found := record{Header: h, offset: file.scanned, size: len(text)}
		switch {
		case err == errDamaged && atEnd: // nothing, or a tail torn by a kill
		case err == errDamaged:
			s.Damaged = append(s.Damaged, fmt.Sprintf("%s:%d", file.path, number))
		case err != nil:
			return fmt.Errorf("%s:%d: %w", file.path, number, err)
		case h.Kind == KindBlock || h.Kind == KindPair || h.Kind == kindNote:
			if hasCheckpoints {
				unchecked = append(unchecked, found)
			} else {
				s.enter(found, file)
			}
		case file == s.own: // its marks took effect as they were made
		case h.Kind == kindChecked:
			for _, checked := range unchecked {
				s.enter(checked, file)
			}
			unchecked = unchecked[:0]
			hasCheckpoints = true
		default:
			s.apply(h, file)
		}
		file.scanned += int64(len(text))
		if atEnd {
			return nil
		}
	}
}

// readLine is ReadBytes without a copy of each line, which is valid until the next.
func readLine(r *bufio.Reader) ([]byte, error) {
	line, err := r.ReadSlice('\n')
	if err != bufio.ErrBufferFull {
		return line, err
	}
	line = slices.Clone(line)
	rest, err := r.ReadBytes('\n')
	return append(line, rest...), err
}

// A record is one that a scan has found.
type record struct {
	Header
	offset int64
	size   int
}

// enter indexes a record.
func (s *Store) enter(r record, file *journalFile) {
	own := file == s.own
	s.index[r.Key] = append(s.index[r.Key], Entry{
		Span: r.Span, Own: own, size: int32(r.size), code: unique.Make(r.Code), file: file, offset: r.offset,
		Retry: r.Retry && !own, // a flagged block is played again by the next command, not by this one
	})
	if r.Kind == KindBlock && !own {
		file.codes[r.Code] = true
	}
}

// Keys returns the keys that had records when the store was opened, in order.
func (s *Store) Keys() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.index))
}

// Entries returns a key's records from before the store was opened, oldest first.
// They may overlap, and may be followed by some that were appended since.
func (s *Store) Entries(key string) []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.index[key]
}

// Lookup is [Store.Entries] with all that were appended since and may hold games
// of the span.
func (s *Store) Lookup(key string, span tally.Span) (entries []Entry, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unindexed[key] > span.After {
		clear(s.unindexed)
		err = s.scan(s.own, s.journal.written())
	}
	return s.index[key], err
}

// lineBuffers holds lines while they are decoded. A record keeps no part of its line.
var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Read returns an entry's record.
func (s *Store) Read(e Entry) (*Record, error) {
	var err error
	s.mu.Lock()
	if e.file.open == nil {
		e.file.open, err = os.Open(e.file.path)
	}
	f := e.file.open
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	buffer := lineBuffers.Get().(*[]byte)
	defer lineBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(e.size))
	line := (*buffer)[:e.size]
	if _, err := f.ReadAt(line, e.offset); err != nil {
		return nil, err
	}
	r, err := decodeRecord(line)
	if err != nil {
		return nil, fmt.Errorf("%s, at byte %d: %w; run again with --fresh", e.file.path, e.offset, err)
	}
	return r, nil
}

// Append stores records with one write.
func (s *Store) Append(records ...*Record) error {
	var lines []byte
	for _, r := range records {
		line, err := r.encode()
		if err != nil {
			return err
		}
		lines = append(lines, line...)
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.write(lines); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range records {
		s.unindexed[r.Key] = max(s.unindexed[r.Key], r.Last)
	}
	return nil
}

// Flush writes the marks that have been made.
func (s *Store) Flush() error { return s.Append() }

// write appends any marks, and then some lines. The caller holds s.writing.
func (s *Store) write(lines []byte) error {
	s.mu.Lock()
	lines = append(s.marks.unwritten, lines...)
	s.marks.unwritten = nil
	s.mu.Unlock()
	if len(lines) == 0 {
		return nil
	}
	return s.journal.write(lines)
}

// Close syncs what was appended, and frees the index. It may be called more than once.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.index, s.unindexed = map[string][]Entry{}, map[string]int64{}
	for _, file := range s.files {
		if file.open != nil {
			file.open.Close()
		}
	}
	return s.journal.close()
}
