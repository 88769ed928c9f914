// Package upgrade opens the run folders of earlier releases. It is the only code that
// knows their formats.
//
// [Open] gives an old manifest today's form, in memory. A command that only reads goes on
// from there with [Folder.OpenStore] and [Folder.Answer]. One that holds the lock calls
// [Folder.Migrate], once, after which the folder has today's format. Journals are never
// rewritten: what an old one meant is said again with marks, in a new one.
//
// An old folder has no stored answer, only the tables that it shows. Today's study is asked
// for that answer from the stored games, and if it gives the same figures then that is the
// first entry of the history. If not, the entry has the old tables, charts and page.
//
// There is a file for each format, which brings it to the next.
package upgrade

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/sim"
)

// A Program is what an upgrade needs of the rest of sweep.
type Program struct {
	Games []*sim.Binding
	// These read an experiment's text, as those of package parse do.
	Keys    func(text string) map[string]string
	HasEnv  func(text string) bool
	HideEnv func(text string) (string, error)
}

// A Folder is a run folder of an earlier format.
type Folder struct {
	// Manifest is that of its latest run.
	Manifest *folder.Manifest

	dir     string
	program Program
	// shown is the run that its tables show, or nil. If a later one has begun, lastJournal
	// is the last that it knew, and otherwise 0.
	shown       *folder.Manifest
	lastJournal int
	// wrote has the files at the top that sweep wrote, and current says which of them
	// belong to the run that is shown.
	wrote   map[string]folder.Written
	current map[string]bool
}

// Open reads a folder for which [folder.ReadHead] gives [folder.ErrOld]. It writes nothing.
func Open(dir string, program Program) (*Folder, error) {
	m, err := program.readManifest(folder.ManifestPath(dir))
	if err != nil {
		return nil, err
	}
	o := &Folder{Manifest: m, dir: dir, program: program}
	o.readLedger()
	return o, nil
}

func (p Program) readManifest(path string) (*folder.Manifest, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := decodeManifest(data)
	if err == nil && p.HasEnv(m.Experiment.Source) {
		m.Experiment.Source, err = p.HideEnv(m.Experiment.Source)
	}
	if err != nil {
		return nil, folder.Damaged(path, err)
	}
	m.Keys = p.Keys(m.Experiment.Source)
	// The hash of these bytes names the run's notes.
	m.ID = experiment.Hash(bytes.TrimSpace(data))
	return m, nil
}

func decodeManifest(data []byte) (*folder.Manifest, error) {
	var head struct {
		Version int `json:"v"`
	}
	_ = json.Unmarshal(data, &head) // decode meets any error again
	decode := decodeFormat2
	if head.Version == 1 {
		decode = decodeFormat1
	}
	old, err := decode(data)
	if err == nil {
		err = old.Experiment.Restore()
	}
	if err != nil {
		return nil, err
	}
	return old.toFormat3(), nil
}

// OpenStore opens the folder's journals, with the marks that today's format would have.
func (o *Folder) OpenStore() (*journal.Store, error) { return o.openStoreUpTo(0) }

func (o *Folder) openStoreUpTo(last int) (*journal.Store, error) {
	stored, err := journal.OpenUpTo(folder.StoreDir(o.dir), last)
	if err != nil {
		return nil, err
	}
	markAliases(stored, o.program.Games)
	return stored, markRetired(stored)
}

// Migrate gives the folder today's format. If it is cut short, it can be done again: the
// manifest is written last, and until then the folder still counts as old.
func (o *Folder) Migrate(f *folder.Folder, first *First) error {
	stored, err := o.OpenStore()
	if err != nil {
		return err
	}
	if first != nil && !first.Answer.Unfinished {
		stored.Finish()
	}
	if err := errors.Join(stored.Flush(), stored.Close()); err != nil {
		return err
	}
	number := 0
	if first != nil {
		number, err = f.Record(o.shown, first.Answer, first.Entry, folder.SumOf(o.path(summaryName)), first.Files...)
		if err != nil {
			return err
		}
	}
	for name, written := range o.wrote {
		// What quotes the values of an env goes with the next tables, and is not kept.
		hasSecrets := o.hadSecrets() && quotesExperiment(name)
		if o.current[name] && !hasSecrets {
			written.Answer = number
			o.wrote[name] = written
		}
	}
	if err := f.Adopt(number, o.wrote); err != nil {
		return err
	}
	if o.IsLatest() {
		o.Manifest.Answer = number
	}
	if err := f.Save(o.Manifest); err != nil {
		return err
	}
	_ = os.Remove(o.path(earlierName)) // most folders have none
	return nil
}

func (o *Folder) path(name string) string { return filepath.Join(o.dir, name) }

// IsLatest reports whether the folder's tables show its latest run.
func (o *Folder) IsLatest() bool { return o.shown == o.Manifest }

func (o *Folder) hadSecrets() bool {
	return o.shown != nil && o.program.HasEnv(o.shown.Experiment.Source)
}

func quotesExperiment(name string) bool { return name == pageName || filepath.Ext(name) == ".toml" }
