package folder

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"sweep/cmd/sweep/internal/store/journal"
)

// A File is something to write into a run folder.
type File struct {
	Name  string // relative to the folder, with forward slashes
	Write func(io.Writer) error
	// Unique says that the store cannot make it again. It is synced to disk, and moves
	// to the history when another file takes its place.
	Unique bool
}

// Bytes returns a File that holds data.
func Bytes(name string, data []byte) File {
	return File{Name: name, Write: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// Copy returns a File that holds what the file at a path does.
func Copy(name, path string) File {
	return File{Name: name, Write: func(w io.Writer) error {
		from, err := os.Open(path)
		if err != nil {
			return err
		}
		defer from.Close()
		_, err = io.Copy(w, from)
		return err
	}}
}

// draftsDir holds files until they are whole, so that nobody ever sees half of one.
const draftsDir = "store/drafts"

// A draft is a File that is written, but not yet in its place.
type draft struct {
	File
	path string
	sum  string
}

func (f *Folder) writeDraft(file File) (*draft, error) {
	if !filepath.IsLocal(file.Name) {
		return nil, fmt.Errorf("%q lies outside the run folder", file.Name)
	}
	d := &draft{File: file, path: filepath.Join(f.path(draftsDir), rand.Text())}
	if err := d.write(); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", f.path(file.Name), err)
	}
	return d, nil
}

func (d *draft) write() error {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
		return err
	}
	out, err := os.Create(d.path)
	if err != nil {
		return err
	}
	defer out.Close()
	hash := sha256.New()
	buffered := bufio.NewWriterSize(io.MultiWriter(out, hash), 1<<16)
	if err := cmp.Or(d.Write(buffered), buffered.Flush()); err != nil {
		return err
	}
	d.sum = hex.EncodeToString(hash.Sum(nil))
	if d.Unique {
		err = out.Sync()
	}
	return cmp.Or(err, out.Close())
}

// place gives a draft its name, in place of any file that has it.
func (f *Folder) place(d *draft) error {
	if err := f.moveTo(d.path, d.Name); err != nil {
		return err
	}
	if d.Unique {
		journal.SyncDir(filepath.Dir(f.path(d.Name)))
	}
	return nil
}

// moveTo gives the file at a path a name in the folder.
func (f *Folder) moveTo(from, name string) error {
	to := f.path(name)
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return rename(from, to)
}

// replace writes one of the store's own files.
func (f *Folder) replace(file File) error {
	d, err := f.writeDraft(file)
	if err != nil {
		return err
	}
	return f.place(d)
}

// keep is replace for files that must outlast a power cut. It writes them in order.
func (f *Folder) keep(files ...File) error {
	for _, file := range files {
		file.Unique = true
		if err := f.replace(file); err != nil {
			return err
		}
	}
	return nil
}

// freeName returns a name such as games.LABEL.csv or games.LABEL-2.csv that no file has.
func (f *Folder) freeName(name, label string) string {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension) + "." + label
	free := stem + extension
	for n := 2; f.has(free); n++ {
		free = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return free
}

// cause returns what the system said, without the paths.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}
