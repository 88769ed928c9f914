// Package folder owns a run folder: its lock, its manifest, and the files that
// are derived from its stored results.
package folder

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// StoreDir returns where a run folder keeps its journals and its own records.
func StoreDir(dir string) string { return filepath.Join(dir, "store") }

// LogDir returns where a run folder keeps what commands wrote to standard error.
func LogDir(dir string) string { return filepath.Join(dir, "logs") }

// A Folder is a run folder that this process alone may write to.
type Folder struct {
	Dir  string
	lock *flock.Flock
}

// commonNames are what any run may write, besides its store and its study's files.
var commonNames = []string{"experiment.toml", "summary.csv", "summary.json", "summary.md", "effects.csv", "report.html", "plots", "logs"}

func isRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestName))
	return err == nil
}

// Lock creates the folder if need be, and takes it. The system drops the lock
// when its holder dies, so none is ever left behind.
//
// It refuses a folder that is not a run's, if a run would overwrite a file in it.
// Files names those that studies write.
func Lock(dir string, files ...string) (*Folder, error) {
	lockPath := filepath.Join(StoreDir(dir), "lock")
	if _, err := os.Stat(lockPath); err != nil && !isRun(dir) {
		for _, name := range slices.Concat(commonNames, files) {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return nil, fmt.Errorf("%s is not a run folder, and its %s might be overwritten; move that away, or choose another folder with --out", dir, name)
			}
		}
	}
	if err := os.MkdirAll(StoreDir(dir), 0o777); err != nil {
		return nil, fmt.Errorf("cannot use the folder %s: %w; choose another with --out", dir, err)
	}
	lock := flock.New(lockPath, flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot use the folder %s: %w; choose another with --out", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("another sweep is using %s; wait for it, or choose another folder with --out", dir)
	}
	return &Folder{Dir: dir, lock: lock}, nil
}

// Unlock gives the folder up.
func (f *Folder) Unlock() { _ = f.lock.Unlock() }

// replace writes a file by rename, so that nobody ever sees half of it. The name
// is relative to the folder, with forward slashes. It is safe for concurrent use.
func (f *Folder) replace(name string, write func(io.Writer) error) (err error) {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q lies outside the run folder", name)
	}
	path := filepath.Join(f.Dir, name)
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// A fixed name means that the next run overwrites what a kill left.
	temp, err := os.Create(filepath.Join(StoreDir(f.Dir), filepath.Base(path)+".tmp"))
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	buffered := bufio.NewWriterSize(temp, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil && name == manifestName {
		err = temp.Sync() // what is derived can be made again; this cannot
	}
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func (f *Folder) replaceWith(name string, data []byte) error {
	return f.replace(name, func(w io.Writer) error { _, err := w.Write(data); return err })
}
