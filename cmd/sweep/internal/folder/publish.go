package folder

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// An Edition is the files that derive from one answer.
type Edition struct {
	Manifest *Manifest
	// Results is a fingerprint, which must cover all that a Unique file shows.
	Results    string
	Unfinished bool
}

// previousDir keeps the files of a finished run while those of an unfinished one
// stand in their place.
const previousDir = "previous/"

// Publish starts on an edition with its tables, and the experiment's text. Nothing
// changes until all of them are written. The files of other editions that they do
// not replace stay until [Folder.Prune].
func (f *Folder) Publish(e Edition, tables []File) error {
	if f.keepCopy {
		delete(f.ledger.Files, copyName)
	} else {
		tables = append(slices.Clip(tables), e.Manifest.copy())
	}
	drafts, err := f.writeDrafts(tables)
	if err != nil {
		return err
	}
	if e.Unfinished && !f.ledger.Unfinished && f.ledger.Results != "" {
		if err := f.shelve(); err != nil {
			return err
		}
	}
	if e.Manifest.LastJournal == 0 {
		if err := f.forgetEarlier(); err != nil {
			return err
		}
	}
	f.ledger.source = source{Manifest: e.Manifest.ID, Results: e.Results}
	f.ledger.Unfinished = e.Unfinished
	return f.commit(drafts, f.ledger.source)
}

// Add writes more files of the edition that was last published.
func (f *Folder) Add(files []File) error {
	drafts, err := f.writeDrafts(files)
	if err != nil {
		return err
	}
	return f.commit(drafts, f.ledger.source)
}

// Rescue writes what a stopped run has of a file, under another name if its own is
// taken, and returns its path. It belongs to no edition.
func (f *Folder) Rescue(file File) (string, error) {
	if f.has(file.Name) {
		file.Name = f.freeName(file.Name, "unfinished")
	}
	drafts, err := f.writeDrafts([]File{file})
	if err != nil {
		return "", err
	}
	return f.path(file.Name), f.commit(drafts, source{})
}

func (f *Folder) writeDrafts(files []File) ([]*draft, error) {
	var drafts []*draft
	for _, file := range files {
		d, err := f.writeDraft(file)
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, d)
	}
	return drafts, nil
}

// commit puts drafts in their places. One that fails does not keep the rest out.
func (f *Folder) commit(drafts []*draft, from source) error {
	// The ledger first allows both the old text and the new, so that after a kill
	// neither is taken for the user's.
	for _, d := range drafts {
		listed := f.ledger.Files[d.Name]
		listed.Sums = append(listed.Sums, d.sum)
		f.ledger.Files[d.Name] = listed
	}
	if err := f.writeLedger(); err != nil {
		return err
	}
	var failures []error
	for _, d := range drafts {
		if err := f.install(d, from); err != nil {
			failures = append(failures, f.installBeside(d, err))
		}
	}
	return errors.Join(append(failures, f.writeLedger())...)
}

func (f *Folder) install(d *draft, from source) error {
	if f.isForeign(d.Name) {
		if err := f.setAside(d.Name); err != nil {
			return err
		}
	}
	if err := f.place(d); err != nil {
		return err
	}
	f.ledger.Files[d.Name] = entry{source: from, Sums: []string{d.sum}, Unique: d.Unique}
	return nil
}

// installBeside saves a draft whose place is not to be had, as on Windows while a
// spreadsheet has the file open. It returns the error to report.
func (f *Folder) installBeside(d *draft, failure error) error {
	wanted := f.path(d.Name)
	d.Name = f.freeName(d.Name, "new")
	if f.install(d, source{}) != nil {
		return fmt.Errorf("cannot write %s: %w", wanted, cause(failure))
	}
	return fmt.Errorf("cannot replace %s (%w), so the new one is %s; close any program that has it open, and run the command again",
		wanted, cause(failure), path.Base(d.Name))
}

// setAside renames a file that is not as sweep wrote it.
func (f *Folder) setAside(name string) error {
	aside := f.freeName(name, "yours")
	if err := f.moveTo(f.path(name), aside); err != nil {
		return err
	}
	f.Note("note: %s was not written by sweep, or has been edited since, so it is kept as %s.", f.path(name), path.Base(aside))
	return nil
}

// shelve moves the files of the latest edition to previousDir.
func (f *Folder) shelve() error {
	moved := false
	for _, name := range slices.Sorted(maps.Keys(f.ledger.Files)) {
		listed := f.ledger.Files[name]
		if listed.Results != f.ledger.Results || strings.HasPrefix(name, previousDir) || !f.has(name) {
			continue
		}
		shelved := previousDir + name
		if f.has(shelved) {
			shelved = f.freeName(shelved, "later")
		}
		if err := f.moveTo(f.path(name), shelved); err != nil {
			return heldError(f.path(name), err)
		}
		f.removeIfEmpty(path.Dir(name))
		delete(f.ledger.Files, name)
		f.ledger.Files[shelved] = listed
		moved = true
	}
	if moved {
		f.Note("note: the files of the last finished run are in %s until this one finishes.", f.path(previousDir))
	}
	return nil
}

// Prune removes the files of other editions than the one that was last published.
func (f *Folder) Prune() error {
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(f.ledger.Files)) {
		if !f.isOutdated(name) {
			continue
		}
		if err := f.discard(name); err != nil {
			failures = append(failures, heldError(f.path(name), err))
			continue
		}
		delete(f.ledger.Files, name)
	}
	return errors.Join(append(failures, f.writeLedger())...)
}

func (f *Folder) isOutdated(name string) bool {
	listed := f.ledger.Files[name]
	switch {
	case strings.HasPrefix(name, previousDir):
		return !f.ledger.Unfinished
	case listed.Unique:
		return !f.ledger.Unfinished && f.ledger.Overtaken == nil && listed.Results != f.ledger.Results
	}
	return listed.source != f.ledger.source
}

// discard removes a file, or sets it aside if it has been edited.
func (f *Folder) discard(name string) error {
	if !f.has(name) {
		return nil
	}
	if f.isForeign(name) {
		return f.setAside(name)
	}
	if err := os.Remove(f.path(name)); err != nil {
		return err
	}
	f.removeIfEmpty(path.Dir(name))
	return nil
}

// removeIfEmpty removes a folder within f, and those around it, as far as they are empty.
func (f *Folder) removeIfEmpty(dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		info, err := os.Lstat(f.path(dir))
		if err != nil || !info.IsDir() || os.Remove(f.path(dir)) != nil {
			return
		}
	}
}

func heldError(path string, err error) error {
	return fmt.Errorf("cannot move or remove %s, which is out of date (%w); close any program that has it open, and run the command again", path, cause(err))
}
