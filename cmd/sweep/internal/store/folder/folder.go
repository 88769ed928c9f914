// Package folder owns a run folder: its lock, its manifest, its history, and the files
// that show its latest answer.
//
// A command takes the folder with [Lock], and makes its run the folder's with
// [Folder.Begin]. The games go to journals, which are package journal's. The answer goes
// to [Folder.Publish], which adds it to the history as data and puts its tables at the top
// of the folder. Charts and the page follow with [Folder.Add], and [Folder.Prune] then
// clears away what belonged to earlier answers.
//
// The manifest (manifest.go) describes the latest run, whether or not that has an answer.
// The history (history.go) has a numbered entry for each answer, with the question that it
// was asked (question.go). Reading either needs no lock.
//
// Every file is written as a draft and then renamed, so nobody sees half of one. A ledger
// lists the files at the top, each with its sum and the answer that it shows. That lets the
// package keep three promises:
//
//   - The files of an answer stay until others are ready to replace them.
//   - A file that is not as sweep wrote it is never overwritten or removed.
//   - No answer is lost, nor any file that the store cannot make again.
//
// It knows only today's format. Package upgrade brings the others to it.
package folder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"sweep/cmd/sweep/internal/model/words"

	"github.com/gofrs/flock"
)

// StoreDir returns where a run folder keeps its journals and its own records.
func StoreDir(dir string) string { return filepath.Join(dir, "store") }

// LogDir returns where a run folder keeps what commands wrote to standard error.
func LogDir(dir string) string { return filepath.Join(dir, "logs") }

// A Folder is a run folder that this process alone may write to. It is for one
// goroutine at a time.
type Folder struct {
	Dir string
	// Notify gets what the user should know about the folder's files.
	Notify words.Notify
	// Unguarded says that the disk has no locks, so nothing keeps others out.
	Unguarded bool

	lock   *flock.Flock
	ledger ledger
	// ownsCopy says that a run has begun whose text is to be the file by copyName, even
	// if the user has one of that name.
	ownsCopy bool
	// showsUnfinished says that the answer that was last published lacks games.
	showsUnfinished bool
}

// copyName is the file that gets the experiment's text.
const copyName = "experiment.toml"

// commonNames are what any run may write, besides its store and its study's files.
var commonNames = []string{
	copyName, "summary.csv", "summary.json", "summary.md", "effects.csv", "crashes.csv", "report.html", "plots", "logs",
}

// Paths returns the files and folders that runs may write in dir. Files names those
// that studies write.
func Paths(dir string, files ...string) []string {
	paths := []string{StoreDir(dir)}
	for _, name := range slices.Concat(commonNames, files) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// Tests replace these, to fail as other disks and systems do.
var (
	tryLock = (*flock.Flock).TryLock
	rename  = os.Rename
)

// Lock creates the folder if need be, and takes it. The system drops the lock
// when its holder dies, so none is ever left behind.
//
// It refuses a folder that is not a run's, if a run would overwrite a file in it.
// Files names those that studies write.
func Lock(dir string, files ...string) (*Folder, error) {
	f := &Folder{Dir: dir}
	if !f.has(lockName) && !f.has(manifestName) {
		for _, name := range slices.Concat(commonNames, files) {
			if f.has(name) {
				return nil, fmt.Errorf("%s is not a run folder, and its %s might be overwritten; move that away, or choose another folder with --out", dir, name)
			}
		}
	}
	locked, err := f.takeLock()
	if err != nil {
		return nil, fmt.Errorf("cannot use the folder %s: %w; choose another with --out", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("another sweep is using %s; wait for it, or choose another folder with --out", dir)
	}
	_ = os.RemoveAll(f.path(draftsDir)) // what a kill left only takes up room
	f.readLedger()
	return f, nil
}

const lockName = "store/lock"

func (f *Folder) takeLock() (bool, error) {
	if err := os.MkdirAll(StoreDir(f.Dir), 0o777); err != nil {
		return false, err
	}
	f.lock = flock.New(f.path(lockName), flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	locked, err := tryLock(f.lock)
	if meansNoLocks(err, runtime.GOOS) {
		f.Unguarded = true
		return true, nil
	}
	return locked, err
}

// meansNoLocks reports whether an attempt to lock failed because the disk has no locks.
// Lustre without its flock option gives ENOSYS, NFS without its lock service ENOLCK, and
// \\wsl$ on Windows ERROR_INVALID_FUNCTION, whose number is EPERM elsewhere.
func meansNoLocks(err error, system string) bool {
	const errorInvalidFunction = syscall.Errno(1)
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) ||
		system == "windows" && errors.Is(err, errorInvalidFunction)
}

// Unlock gives the folder up.
func (f *Folder) Unlock() {
	_ = os.RemoveAll(f.path(draftsDir))
	_ = f.lock.Unlock()
}

// path returns where a file is. Throughout this package, a file's name is relative
// to the folder, with forward slashes.
func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}
