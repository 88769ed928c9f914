package program

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/model/experiment"
)

const (
	maxLog    = 1 << 20 // bytes of standard error in one log, and as many again of notes
	tailBytes = 2000
	tailLines = 12
)

// A Log is the file that gets one command's standard error, from every worker. It
// appears with the first write, replacing that of an earlier run. A nil Log
// discards everything.
type Log struct {
	path string

	mu            sync.Mutex
	output, notes int // bytes so far
	midLine       bool
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_.]+`)

// NewLog returns a command's log in dir.
func NewLog(dir string, c *experiment.Command) *Log {
	var words []string
	for _, word := range c.Words {
		words = append(words, filepath.Base(word))
	}
	name := strings.Trim(unsafeInName.ReplaceAllString(strings.Join(words, " "), "-"), "-.")
	sum := sha256.Sum256([]byte(c.Key()))
	return &Log{path: filepath.Join(dir, fmt.Sprintf("%.60s-%x.log", name, sum[:4]))}
}

// Write never fails: a log that cannot be kept must not stall or stop the games.
func (l *Log) Write(data []byte) (int, error) {
	if l == nil {
		return len(data), nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if kept := data[:min(len(data), maxLog-l.output)]; len(kept) > 0 {
		l.add(string(kept), &l.output)
		if l.output == maxLog {
			l.note("this log is full, so the rest of standard error is left out")
		}
	}
	return len(data), nil
}

// Note adds a remark of sweep's own, even if standard error has filled its part.
func (l *Log) Note(text string) {
	if l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.note(text)
	}
}

func (l *Log) note(text string) {
	text = "sweep: " + text + "\n"
	if l.midLine {
		text = "\n" + text
	}
	if l.notes+len(text) <= maxLog {
		l.add(text, &l.notes)
	}
}

func (l *Log) add(text string, count *int) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if l.output+l.notes == 0 {
		flags |= os.O_TRUNC
		_ = os.MkdirAll(filepath.Dir(l.path), 0o777)
	}
	*count += len(text)
	l.midLine = !strings.HasSuffix(text, "\n")
	if f, err := os.OpenFile(l.path, flags, 0o666); err == nil {
		_, _ = f.WriteString(text)
		_ = f.Close()
	}
}

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data[max(0, len(data)-tailBytes):]...)
	t.data = append(t.data[:0], t.data[max(0, len(t.data)-tailBytes):]...)
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.ReplaceAll(strings.ToValidUTF8(string(t.data), "?"), "\r\n", "\n")
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
