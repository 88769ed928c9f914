package folder

import (
	"encoding/json"
	"errors"
	"maps"
	"os"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/store"
)

// earlierName keeps the manifest of the folder's tables, while a later run has none.
const earlierName = "store/earlier.json"

// overtaken describes the run that the folder's tables show, once another has begun.
type overtaken struct {
	// Journals is the number of the last journal that it knew.
	Journals int `json:"journals"`
	// Fresh says that a later run has retired its games, and so its samples.
	Fresh bool `json:"fresh,omitempty"`
}

// Begin makes m the folder's run. File is the experiment's path, and fresh says that
// the run reuses no games. What an earlier run wrote stays until [Folder.Publish].
func (f *Folder) Begin(m *Manifest, file string, fresh bool) error {
	m.Version = manifestVersion
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	m.ID = engine.Hash(data)
	f.keepCopy = sameFile(file, f.path(copyName))
	// A file that the user runs is theirs from then on, even if sweep wrote it.
	maps.DeleteFunc(f.ledger.Files, func(name string, _ entry) bool { return sameFile(file, f.path(name)) })
	if err := f.keepEarlier(fresh); err != nil {
		return err
	}
	if err := f.writeManifest(manifestName, append(data, '\n')); err != nil {
		return err
	}
	if f.keepCopy || f.ledger.Results != "" {
		return nil // the copy changes with the tables
	}
	return f.Add([]File{m.copy()})
}

func (m *Manifest) copy() File { return Bytes(copyName, []byte(m.Experiment.Source)) }

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

func (f *Folder) writeManifest(name string, data []byte) error {
	file := Bytes(name, data)
	file.Unique = true
	return f.replace(file)
}

// keepEarlier saves what it takes to report the run that the tables show.
func (f *Folder) keepEarlier(fresh bool) error {
	if f.ledger.Overtaken == nil {
		data, err := os.ReadFile(f.path(manifestName))
		if err == nil && manifestID(data) == f.ledger.Manifest {
			if err := f.overtake(data); err != nil {
				return err
			}
		}
	}
	if f.ledger.Overtaken != nil {
		f.ledger.Overtaken.Fresh = f.ledger.Overtaken.Fresh || fresh
		return f.writeLedger()
	}
	if fresh {
		return f.KeepSamples()
	}
	return nil
}

func (f *Folder) overtake(manifest []byte) error {
	last, err := store.LastJournal(StoreDir(f.Dir))
	if err != nil {
		return err
	}
	f.ledger.Overtaken = &overtaken{Journals: last}
	return f.writeManifest(earlierName, manifest)
}

// forgetEarlier follows once the latest run has tables of its own.
func (f *Folder) forgetEarlier() error {
	if f.ledger.Overtaken != nil && f.ledger.Overtaken.Fresh {
		if err := f.KeepSamples(); err != nil {
			return err
		}
	}
	f.ledger.Overtaken = nil
	if err := os.Remove(f.path(earlierName)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// Earlier returns the manifest of the run that the tables show, if a later run has
// begun and written none. Otherwise, or if it cannot be read, it returns nil.
func (f *Folder) Earlier() *Manifest {
	if f.ledger.Overtaken == nil {
		return nil
	}
	m, err := readManifest(f.path(earlierName))
	if err != nil {
		return nil
	}
	m.LastJournal = f.ledger.Overtaken.Journals
	return m
}
