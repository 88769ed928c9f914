package external

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// An Identity stands for the code behind a command. It is the same in any folder
// and on any machine, and whatever the line endings of text files.
type Identity struct {
	Hash  string
	Named []string // the files that the command's words name
}

// Identities reads each file once, however many commands depend on it, and so
// never sees a later edit. Its zero value is ready, and safe for concurrent use.
type Identities struct {
	mu       sync.Mutex
	commands map[string]Identity
	globs    map[string][]string
	files    map[string]string
}

// Of returns a command's identity, given the experiment file's folder. It runs
// nothing. Its errors wrap [ErrCommand].
func (ids *Identities) Of(base string, c *Command) (Identity, error) {
	ids.mu.Lock()
	defer ids.mu.Unlock()
	id, err := remember(&ids.commands, fmt.Sprintf("%q %s %q", base, c.Key(), c.Files), func() (Identity, error) { return ids.identify(c.folder(base), c) })
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrCommand, err)
	}
	return id, err
}

// Folder returns where a command runs, given the experiment file's folder.
func Folder(base string, c *Command) string { return c.folder(base) }

func remember[V any](known *map[string]V, key string, find func() (V, error)) (V, error) {
	if v, ok := (*known)[key]; ok {
		return v, nil
	}
	v, err := find()
	if err == nil {
		if *known == nil {
			*known = map[string]V{}
		}
		(*known)[key] = v
	}
	return v, err
}

func (ids *Identities) identify(dir string, c *Command) (id Identity, err error) {
	if len(c.Words) == 0 {
		return id, errors.New("it has no words")
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return id, fmt.Errorf("there is no folder %s; dir starts from the experiment file's folder", dir)
	}
	id.Named = namedFiles(dir, c)
	names := slices.Clone(id.Named)
	for _, pattern := range c.Files {
		matches, err := remember(&ids.globs, dir+"\x00"+pattern, func() ([]string, error) { return glob(dir, pattern) })
		if err != nil {
			return id, err
		}
		names = append(names, matches...)
	}
	slices.Sort(names)
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", c.Words)
	for _, name := range slices.Compact(names) {
		path := resolve(dir, name)
		sum, err := remember(&ids.files, path, func() (string, error) { return hashFile(path) })
		if err != nil {
			return id, err
		}
		fmt.Fprintf(hash, "%q %s\n", name, sum)
	}
	id.Hash = fmt.Sprintf("%x", hash.Sum(nil))
	return id, nil
}

// namedFiles returns the words, and the values in words like --model=a.bin, that
// are files. A program found on PATH belongs to the machine, and is left out.
func namedFiles(dir string, c *Command) (names []string) {
	candidates := slices.Clone(c.Words[1:])
	for _, word := range c.Words[1:] {
		if _, value, ok := strings.Cut(word, "="); ok {
			candidates = append(candidates, value)
		}
	}
	if !c.onPath() {
		// Windows runs ./bot.exe for ./bot.
		candidates = append([]string{c.Words[0], c.Words[0] + ".exe"}, candidates...)
	}
	for _, name := range candidates {
		if info, err := os.Stat(resolve(dir, name)); err == nil && info.Mode().IsRegular() {
			names = append(names, filepath.ToSlash(filepath.Clean(name)))
		}
	}
	return names
}

// hashFile reads CRLF as LF in text, which it tells as git does: by the absence of
// a zero byte near the start.
func hashFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash, r := sha256.New(), bufio.NewReaderSize(f, 64<<10)
	if start, _ := r.Peek(8000); bytes.IndexByte(start, 0) >= 0 {
		_, err = r.WriteTo(hash)
		return fmt.Sprintf("%x", hash.Sum(nil)), err
	}
	for err == nil || err == bufio.ErrBufferFull {
		var part []byte
		if part, err = r.ReadSlice('\r'); err != nil {
			hash.Write(part)
			continue
		}
		hash.Write(part[:len(part)-1])
		if next, _ := r.Peek(1); string(next) != "\n" {
			hash.Write([]byte{'\r'})
		}
	}
	if err != io.EOF {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
