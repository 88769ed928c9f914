package folder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"sweep/cmd/sweep/internal/model/experiment"
)

// A Manifest says what was last run in a folder. With the journals it is enough to
// answer a run that was stopped.
type Manifest struct {
	Version int `json:"v"`
	// ID names the run's invented cells and decisions in the store. A command that asks the
	// same of the same games has the same ID, and so goes on where the last one stopped.
	ID string `json:"id"`

	// Study is the command's name, and Options its own table, as it stored that.
	Study      string          `json:"command"`
	Options    json.RawMessage `json:"options"`
	Switches   []string        `json:"switches,omitempty"`
	Check      bool            `json:"check,omitempty"`
	ReuseStale bool            `json:"reuse_stale,omitempty"`
	Shard      Shard           `json:"shard,omitzero"`
	// Fresh says that its latest command reuses no games. It is not stored.
	Fresh bool `json:"-"`

	// Experiment is stored apart, under its Hash. It is nil after [ReadHead].
	Experiment *experiment.Experiment `json:"-"`
	Hash       string                 `json:"experiment"`

	// Keys has each value in the experiment's text, by its dotted key. It must be set before
	// an answer is recorded, and is not stored here.
	Keys map[string]string `json:"-"`

	// Retirements and Horizon say which stored games did not count for the run: the store's
	// number of retirements, and the last journal whose programs' games were set aside.
	Retirements int `json:"retirements,omitempty"`
	Horizon     int `json:"horizon,omitempty"`
	// Before is the last journal that was there before the run's first command, and Journal
	// that of its latest.
	Before  int `json:"before"`
	Journal int `json:"journal"`

	// Home is the experiment file's folder, relative to the run folder where it can be.
	// Digest is that of [parse.DigestFile], and empty if there was no such file.
	Home   string `json:"home,omitempty"`
	Digest string `json:"digest,omitempty"`
	// Files has a hash of each file that is part of a program. It is nil if the run knew
	// its programs only by the files that they name.
	Files map[string]string `json:"files"`
	// Writes has those that its programs write, as [program.Files.Writes] names them.
	Writes []string `json:"writes,omitempty"`
	// Doubts has a warning for each command that played one game in two ways, by its key.
	Doubts map[string]string `json:"doubts,omitempty"`

	// Edited has the files that changed while its games were played. It then has no answer.
	Edited []string `json:"edited,omitempty"`
	// Answer is the number in the history of what its latest command answered, or 0.
	Answer int `json:"answer,omitempty"`
	// Basis, if set, is a hash of all else that decided that answer. The driver makes it.
	Basis string `json:"basis,omitempty"`
}

// A Shard is part Index, from 1, of Count parts. The zero Shard is a whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Version is the format of the folders that this program writes.
const Version = 3

const manifestName = "store/run.json"

// ManifestPath returns where a folder of any format has its manifest.
func ManifestPath(dir string) string { return filepath.Join(dir, manifestName) }

// These are the errors of a manifest that needs package upgrade, and of one from a later release.
var (
	ErrOld = errors.New("it has an earlier format")
	ErrNew = errors.New("use a newer sweep")
)

// ReadHead reads a manifest without its experiment, which may be large. It needs no lock.
func ReadHead(dir string) (*Manifest, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the run folder, such as results/NAME", dir)
	}
	path := ManifestPath(dir)
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run folder: it has no %s; `sweep run FILE` makes one", dir, manifestName)
	}
	if err != nil {
		return nil, err
	}
	m := &Manifest{}
	err = decodeJSON(data, m) // every format starts with its version
	switch {
	case m.Version > Version:
		return nil, fmt.Errorf("%s has format %d, and this program reads up to %d; %w", path, m.Version, Version, ErrNew)
	case m.Version > 0 && m.Version < Version:
		return nil, ErrOld
	case err != nil:
		return nil, Damaged(path, err)
	}
	return m, nil
}

// Damaged returns the error of a file that describes a run and cannot be read.
func Damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged (%w); run the experiment again, which reuses its stored games", path, cause)
}

// Load reads the manifest's experiment from the folder dir, unless it has it already.
func (m *Manifest) Load(dir string) (err error) {
	if m.Experiment == nil {
		m.Experiment, err = readExperiment(dir, m.Hash)
	}
	return err
}

const experimentsDir = "store/experiments"

func experimentName(hash string) string { return experimentsDir + "/" + filepath.Base(hash) + ".json" }

func readExperiment(dir, hash string) (*experiment.Experiment, error) {
	path := filepath.Join(dir, experimentName(hash))
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, Damaged(path, cause(err))
	}
	e, err := experiment.Decode(data)
	if err != nil {
		return nil, Damaged(path, err)
	}
	return e, nil
}

// saveExperiment stores a manifest's experiment and sets its Hash, unless it has one.
func (f *Folder) saveExperiment(m *Manifest) error {
	if m.Hash != "" {
		return nil
	}
	data, err := m.Experiment.Encode()
	if err != nil {
		return err
	}
	m.Hash = experiment.Hash(data)
	name := experimentName(m.Hash)
	if stored, err := os.ReadFile(f.path(name)); err == nil && string(stored) == string(data) {
		return nil
	}
	return f.keep(Bytes(name, data))
}

// Begin makes m the folder's run, and gives it its ID. File is the experiment's path. What
// an earlier run wrote stays until [Folder.Publish].
func (f *Folder) Begin(m *Manifest, file string) error {
	m.Hash = "" // it may be from another folder
	if err := f.saveExperiment(m); err != nil {
		return err
	}
	m.ID = experiment.Hash(fmt.Appendf(nil, "%s %t %d/%d %d %d",
		m.question(), m.ReuseStale, m.Shard.Index, m.Shard.Count, m.Retirements, m.Horizon))
	m.Before = max(0, m.Journal-1)
	last, err := ReadHead(f.Dir)
	if err == nil && last.ID == m.ID {
		m.Before = last.Before
	}
	// Sample games are named by their code, which does not tell these from earlier ones.
	if err != nil || m.Fresh || m.Horizon > 0 || m.Retirements != last.Retirements {
		if err := f.KeepSamples(); err != nil {
			return err
		}
	}
	// A file or a sheet that the user runs is theirs from then on, even if sweep wrote it.
	f.disown(file)
	for _, source := range m.Experiment.Sheets.Sources() {
		f.disown(source.Path(m.FindHome(f.Dir)))
	}
	f.ownsCopy = !SameFile(file, f.path(copyName))
	if err := f.Save(m); err != nil {
		return err
	}
	if !f.ownsCopy || f.ledger.Answer > 0 {
		return nil // the copy changes with the tables
	}
	return f.Add([]File{copyOf(m.Experiment)})
}

// disown takes a file out of the ledger, so that it is never replaced or removed.
func (f *Folder) disown(path string) {
	maps.DeleteFunc(f.ledger.Files, func(name string, _ Written) bool { return SameFile(path, f.path(name)) })
}

// question encodes what was asked.
func (m *Manifest) question() string {
	return fmt.Sprintf("%s %q %s %s", m.Study, m.Switches, experiment.Hash(m.Options), m.Hash)
}

// Save writes the folder's manifest.
func (f *Folder) Save(m *Manifest) error {
	if err := f.saveExperiment(m); err != nil {
		return err
	}
	m.Version = Version
	return f.keep(jsonFile(manifestName, m))
}

func copyOf(e *experiment.Experiment) File { return Bytes(copyName, []byte(e.Source)) }

// SameFile reports whether two paths lead to one file or folder, by any link.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// SetHome records where the experiment file's folder is, for a run in dir.
func (m *Manifest) SetHome(dir, home string) {
	m.Home = RealPath(home)
	if relative, err := filepath.Rel(RealPath(dir), m.Home); err == nil {
		m.Home = filepath.ToSlash(relative)
	}
}

// FindHome undoes [Manifest.SetHome].
func (m *Manifest) FindHome(dir string) string {
	if filepath.IsAbs(m.Home) {
		return m.Home
	}
	return filepath.Join(RealPath(dir), m.Home)
}

// RealPath makes a path absolute, and follows its links if it exists. A path with .. starts
// from where a link leads, and not from the link.
func RealPath(path string) string {
	absolute, _ := filepath.Abs(path)
	target, _ := filepath.EvalSymlinks(cmp.Or(absolute, path))
	return cmp.Or(target, absolute, path)
}

// Holds reports whether a path leads into the folder dir, by any link.
func Holds(dir, path string) bool {
	relative, err := filepath.Rel(RealPath(dir), RealPath(path))
	return err == nil && filepath.IsLocal(relative)
}
