package tablefile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func isGzipped(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gz") }

// Format returns the ending that says what a file holds, in lower case: ".pgn" for games.PGN.gz.
func Format(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Stem returns a file's name without its folder and its format, unless that is all of it.
func Stem(path string) string {
	name := filepath.Base(path)
	stem := name
	if isGzipped(stem) {
		stem = stem[:len(stem)-len(".gz")]
	}
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	if strings.Trim(stem, ".") == "" {
		return name
	}
	return stem
}

// A stream reads what is made of a file, and closes the file.
type stream struct {
	io.Reader
	io.Closer
}

// openFile unpacks a file that is gzipped. Its bytes go to progress too, as they are read.
func openFile(path string, progress io.Writer) (stream, error) {
	file, err := os.Open(path)
	if err != nil {
		return stream{}, err
	}
	s := stream{io.TeeReader(file, progress), file}
	if isGzipped(path) {
		s.Reader, err = gzip.NewReader(s.Reader)
	}
	if err != nil {
		file.Close()
		return stream{}, fmt.Errorf("%s is not gzipped (%w); take .gz from its name", path, err)
	}
	return s, nil
}

// A meter tells how much of a file has been written to it.
type meter struct {
	read, size int64
	tell       func(share float64) // or nil
}

func (m *meter) Write(p []byte) (int, error) {
	m.read += int64(len(p))
	if m.tell != nil {
		m.tell(float64(m.read) / float64(max(1, m.read, m.size)))
	}
	return len(p), nil
}

// openText gives the file's text as UTF-8, with \n for every line end.
func (s *Table) openText() (stream, error) {
	text, err := openFile(s.Path, &meter{size: s.opened.Size(), tell: s.options.Progress})
	text.Reader = &lineEnds{text: transform.NewReader(text.Reader, unicode.BOMOverride(s.encoding.NewDecoder()))}
	return text, err
}

// lineEnds passes text on with \n in place of \r\n and of \r.
type lineEnds struct {
	text    io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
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
