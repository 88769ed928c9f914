package folder

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
)

// A Publication is an answer with its tables.
type Publication struct {
	Answer *answer.Answer
	// Tables starts with a file that has all of the answer's figures and sentences.
	Tables []File
	// Manifest is that of the run that gave the answer, which is then added to the history,
	// with the Label if there is one. It is nil for an answer that is there already, under
	// the Number, or that is only being written out.
	Manifest *Manifest
	Label    string
	Number   int
	// IsRepeat says that the Tables are as they were last written for that Number.
	IsRepeat bool
}

// Publish writes an answer's tables and its experiment's text, and returns its number.
// Nothing at the top changes until all of them are written. The files of other answers that
// they do not replace stay until [Folder.Prune].
func (f *Folder) Publish(p Publication) (number int, err error) {
	tables := p.Tables
	hasText := p.Answer.Command != "" // a diff answers no one file
	if hasText && (f.ownsCopy || !f.isForeign(copyName)) {
		tables = append(slices.Clip(tables), copyOf(p.Answer.Experiment))
	}
	if p.IsRepeat {
		tables = slices.DeleteFunc(slices.Clone(tables), func(file File) bool {
			return f.ledger.Files[file.Name].Answer == p.Number && !f.isForeign(file.Name)
		})
	}
	drafts, err := f.writeDrafts(tables)
	if err != nil {
		return 0, err
	}
	number = p.Number
	if p.Manifest != nil {
		entry := NewEntry(p.Answer)
		if p.Label != "" {
			entry.Labels = []string{p.Label}
		}
		number, err = f.Record(p.Manifest, p.Answer, entry, drafts[0].sum)
		if err != nil {
			return 0, err
		}
		p.Manifest.Answer = number
		if err := f.Save(p.Manifest); err != nil {
			return 0, err
		}
	}
	f.ledger.Answer = number
	f.showsUnfinished = p.Answer.Unfinished
	return number, f.commit(drafts, number)
}

// HasEditedCopy reports whether the copy of the experiment's text is not as sweep wrote it.
func (f *Folder) HasEditedCopy() bool { return f.isForeign(copyName) }

// Shown returns the number of the answer that the folder's tables show, or 0.
func (f *Folder) Shown() int { return f.ledger.Answer }

// Add writes more files of the answer that was last published.
func (f *Folder) Add(files []File) error { return f.add(files, f.ledger.Answer) }

func (f *Folder) add(files []File, answer int) error {
	drafts, err := f.writeDrafts(files)
	if err != nil {
		return err
	}
	return f.commit(drafts, answer)
}

// Rescue writes what a stopped run has of a file, under another name if its own is
// taken, and returns its path. It belongs to no answer.
func (f *Folder) Rescue(file File) (string, error) {
	if f.has(file.Name) {
		file.Name = f.freeName(file.Name, "unfinished")
	}
	return f.path(file.Name), f.add([]File{file}, 0)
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
func (f *Folder) commit(drafts []*draft, answer int) error {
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
		if err := f.install(d, answer); err != nil {
			failures = append(failures, f.installBeside(d, err))
		}
	}
	return errors.Join(append(failures, f.writeLedger())...)
}

func (f *Folder) install(d *draft, answer int) error {
	if f.isForeign(d.Name) {
		if err := f.setAside(d.Name); err != nil {
			return err
		}
	}
	listed := f.ledger.Files[d.Name]
	showsOtherAnswer := listed.Answer > 0 && listed.Answer != answer
	hasOtherText := listed.Sums != nil && listed.Sums[0] != d.sum
	if listed.Unique && (showsOtherAnswer || hasOtherText) && f.has(d.Name) {
		if err := f.moveToHistory(d.Name); err != nil {
			return err
		}
	}
	if err := f.place(d); err != nil {
		return err
	}
	f.ledger.Files[d.Name] = Written{Answer: answer, Sums: []string{d.sum}, Unique: d.Unique}
	return nil
}

const closeAdvice = "close any program that has it open, and run the command again"

// installBeside saves a draft whose place is not to be had, as on Windows while a
// spreadsheet has the file open. It returns the error to report.
func (f *Folder) installBeside(d *draft, failure error) error {
	wanted := f.path(d.Name)
	d.Name = f.freeName(d.Name, "new")
	if f.install(d, 0) != nil {
		return fmt.Errorf("cannot write %s: %w", wanted, cause(failure))
	}
	return fmt.Errorf("cannot replace %s (%w), so the new one is %s; %s",
		wanted, cause(failure), path.Base(d.Name), closeAdvice)
}

// setAside renames a file that is not as sweep wrote it.
func (f *Folder) setAside(name string) error {
	aside := f.freeName(name, "yours")
	if err := f.moveTo(f.path(name), aside); err != nil {
		return err
	}
	f.Notify.Notef("%s was not written by sweep, or has been edited since, so it is kept as %s.",
		f.path(name), path.Base(aside))
	return nil
}

// moveToHistory keeps a file with the answer that it shows, or else with the latest.
func (f *Folder) moveToHistory(name string) error {
	number := cmp.Or(f.ledger.Files[name].Answer, f.ledger.Answer)
	kept := inHistory(number, keptDir+"/"+name)
	if f.ledger.Files[name].Answer == 0 || f.has(kept) {
		kept = f.freeName(kept, "other")
	}
	if err := f.moveTo(f.path(name), kept); err != nil {
		return err
	}
	f.Notify.Notef("the earlier %s is kept as %s.", name, f.path(kept))
	return nil
}

// Prune clears away the files of other answers than the one that was last published. What a
// stopped run has rescued stays until there is a finished answer.
func (f *Folder) Prune() error {
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(f.ledger.Files)) {
		listed := f.ledger.Files[name]
		isRescued := listed.Answer == 0 && listed.Unique
		if listed.Answer == f.ledger.Answer || isRescued && f.showsUnfinished {
			continue
		}
		if err := f.discard(name); err != nil {
			failures = append(failures, fmt.Errorf("cannot move or remove %s, which is out of date (%w); %s",
				f.path(name), cause(err), closeAdvice))
			continue
		}
		delete(f.ledger.Files, name)
	}
	return errors.Join(append(failures, f.writeLedger())...)
}

// discard removes a file, unless it has been edited or cannot be made again.
func (f *Folder) discard(name string) error {
	if !f.has(name) {
		return nil
	}
	if f.isForeign(name) {
		return f.setAside(name)
	}
	if f.ledger.Files[name].Unique {
		return f.moveToHistory(name)
	}
	defer f.removeIfEmpty(path.Dir(name))
	return os.Remove(f.path(name))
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
