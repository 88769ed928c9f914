package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unique"
)

// A Store is the journals in one folder. It keeps only each record's place in
// memory. Records appended through it are found by the next [Open], not by this
// Store. It is safe for concurrent use; one that appends needs the folder's lock.
type Store struct {
	// Damaged has the "file:line" of each line that failed its checksum.
	Damaged []string

	mu      sync.Mutex
	index   map[string][]Entry // by key, oldest first
	forgot  map[string]int     // how often each key was
	files   []*journalFile
	journal *journal
}

type journalFile struct {
	path string
	open *os.File // on first use
}

// An Entry is where a record lies.
type Entry struct {
	Span
	Retry bool

	size   int32
	code   unique.Handle[string]
	file   *journalFile
	offset int64
}

// Code returns the identity of the code that played the entry's games.
func (e *Entry) Code() string { return e.code.Value() }

// Open reads the journals in dir, which need not exist. It creates nothing.
func Open(dir string) (*Store, error) {
	listing, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	paths := map[int]string{}
	for _, item := range listing {
		digits := strings.TrimSuffix(strings.TrimPrefix(item.Name(), "journal-"), ".jsonl")
		if n, err := strconv.Atoi(digits); err == nil && item.Name() == journalName(n) {
			paths[n] = filepath.Join(dir, item.Name())
		}
	}
	s, last := &Store{index: map[string][]Entry{}, forgot: map[string]int{}}, 0
	for _, last = range slices.Sorted(maps.Keys(paths)) {
		if err := s.scan(&journalFile{path: paths[last]}); err != nil {
			return nil, err
		}
	}
	s.journal = &journal{path: filepath.Join(dir, journalName(last+1))}
	return s, nil
}

func journalName(n int) string { return fmt.Sprintf("journal-%04d.jsonl", n) }

func (s *Store) scan(file *journalFile) error {
	f, err := os.Open(file.path)
	if err != nil {
		return err
	}
	defer f.Close()
	s.files = append(s.files, file)
	lines := bufio.NewReaderSize(f, 1<<16)
	for number, offset := 1, int64(0); ; number++ {
		line, readErr := lines.ReadBytes('\n')
		if readErr != nil && readErr != io.EOF {
			return readErr
		}
		h, err := decodeHeader(bytes.TrimRight(line, "\r\n"))
		switch {
		case err == errDamaged && readErr == io.EOF: // the end, or a tail torn by a kill
		case err == errDamaged:
			s.Damaged = append(s.Damaged, fmt.Sprintf("%s:%d", file.path, number))
		case err != nil:
			return fmt.Errorf("%s:%d: %w", file.path, number, err)
		case h.Kind == kindFresh:
			delete(s.index, h.Key)
			s.forgot[h.Key]++
		case h.Kind == KindBlock || h.Kind == KindPair:
			s.index[h.Key] = append(s.index[h.Key], Entry{h.Span, h.Retry, int32(len(line)), unique.Make(h.Code), file, offset})
		}
		if offset += int64(len(line)); readErr == io.EOF {
			return nil
		}
	}
}

// Keys returns the keys that have records, in order.
func (s *Store) Keys() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.index))
}

// Entries returns all of a key's records, oldest first. They may overlap.
func (s *Store) Entries(key string) []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.index[key]
}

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
	line := make([]byte, e.size)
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
	return s.journal.write(lines)
}

// Forget retires a key's records, for this run and all later ones. They stay in
// their journals.
func (s *Store) Forget(key string) error {
	s.mu.Lock()
	_, known := s.index[key]
	if known {
		delete(s.index, key)
		s.forgot[key]++
	}
	s.mu.Unlock()
	if !known {
		return nil
	}
	return s.Append(&Record{Header: Header{Kind: kindFresh, Key: key}})
}

// Generation counts the times that a key's records were retired. A record that
// derives from several keys has theirs in its own, and so is retired with any.
func (s *Store) Generation(key string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.forgot[key]
}

// Close syncs what was appended. It may be called more than once.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, file := range s.files {
		if file.open != nil {
			file.open.Close()
		}
	}
	return s.journal.close()
}
