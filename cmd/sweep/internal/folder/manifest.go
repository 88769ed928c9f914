package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/store"
)

// A Manifest says what was last run in a folder. With the journals it is enough
// to report the run.
type Manifest struct {
	Version    int                `json:"v"`
	Purpose    experiment.Purpose `json:"command"`
	Best       bool               `json:"best,omitempty"`
	ReuseStale bool               `json:"reuse_stale,omitempty"`
	Shard      Shard              `json:"shard,omitzero"`
	// Unrepeatable has a warning for each command that played one game in two ways.
	Unrepeatable []string `json:"unrepeatable,omitempty"`
	// CommandDir is the experiment file's folder, relative to the run folder
	// where it can be. It is set only if the experiment runs commands.
	CommandDir string                 `json:"command_dir,omitempty"`
	Experiment *experiment.Experiment `json:"experiment"`
}

// A Shard is part Index, from 1, of Count parts. The zero Shard is a whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

const manifestName = "store/run.json"

// ReadManifest needs no lock.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestName)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the run folder, such as results/NAME", dir)
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run folder: it has no %s; `sweep run FILE` makes one", dir, manifestName)
	} else if err != nil {
		return nil, err
	}
	m := &Manifest{}
	err = json.Unmarshal(data, m)
	if m.Version > store.Version {
		return nil, fmt.Errorf("%s has format %d, and this program reads up to %d; use a newer sweep", path, m.Version, store.Version)
	}
	if err == nil && m.Experiment == nil {
		err = errors.New("it has no experiment")
	}
	if err == nil {
		err = m.Experiment.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); run the experiment again, which reuses its stored games", path, err)
	}
	return m, nil
}

// LastGame returns the highest number that a game of the run can have.
func (m *Manifest) LastGame() int64 {
	e := m.Experiment
	switch {
	case m.Best:
		return e.MaxGames + min(e.MaxGames, e.GamesPerCell)
	case m.Purpose != experiment.ForRun || e.Precision > 0:
		return e.MaxGames
	}
	return e.GamesPerCell
}

// SetCommandDir records where the experiment's commands are, for a run in dir.
func (m *Manifest) SetCommandDir(dir, commandDir string) error {
	from, err := realPath(dir)
	if err != nil {
		return err
	}
	if m.CommandDir, err = realPath(commandDir); err != nil {
		return err
	}
	if relative, err := filepath.Rel(from, m.CommandDir); err == nil {
		m.CommandDir = filepath.ToSlash(relative)
	}
	return nil
}

// FindCommandDir undoes [Manifest.SetCommandDir].
func (m *Manifest) FindCommandDir(dir string) (string, error) {
	if filepath.IsAbs(m.CommandDir) {
		return m.CommandDir, nil
	}
	from, err := realPath(dir)
	return filepath.Join(from, m.CommandDir), err
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Begin makes m the folder's run, and removes the derived files of any other.
// The experiment's text is copied in, unless file is that very copy.
func (f *Folder) Begin(m *Manifest, file string) error {
	m.Version = store.Version
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if list := f.readDerived(); list.Manifest != matchup.Hash(data) {
		if err := f.prune(derived{Manifest: matchup.Hash(data), Games: list.Games}, list.Files); err != nil {
			return err
		}
	}
	if err := f.replaceWith(manifestName, append(data, '\n')); err != nil {
		return err
	}
	const copyName = "experiment.toml"
	source, _ := os.Stat(file)
	if existing, err := os.Stat(filepath.Join(f.Dir, copyName)); err == nil && source != nil && os.SameFile(source, existing) {
		return nil
	}
	return f.replaceWith(copyName, []byte(m.Experiment.Source))
}
