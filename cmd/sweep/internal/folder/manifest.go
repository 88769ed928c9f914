package folder

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
)

// A Manifest says what was last run in a folder. With the journals it is enough
// to report the run.
type Manifest struct {
	Version int `json:"v"`
	// Study is the command's name, and Options its own table, as it stored that.
	Study    string          `json:"command"`
	Options  json.RawMessage `json:"options"`
	Switches []string        `json:"switches,omitempty"`
	// Method is the version of the way in which the study decides.
	Method int `json:"method"`

	ReuseStale bool  `json:"reuse_stale,omitempty"`
	Shard      Shard `json:"shard,omitzero"`
	// Retired is a hash of the games that the store had retired when the run began. A
	// run with other such games has another ID, and so remembers no decision of this one.
	Retired string `json:"retired,omitempty"`
	// Unrepeatable has a warning for each command that played one game in two ways.
	Unrepeatable []string `json:"unrepeatable,omitempty"`
	// CommandDir is the experiment file's folder, relative to the run folder
	// where it can be. It is set only if the experiment runs commands.
	CommandDir string                 `json:"command_dir,omitempty"`
	Experiment *experiment.Experiment `json:"experiment"`

	// ID is a hash of all the rest. It is set once the manifest is read or written.
	ID string `json:"-"`
	// LastJournal is 0, unless the manifest came from [Folder.Earlier]. Journals with
	// higher numbers are then no part of its run.
	LastJournal int `json:"-"`
}

// A Shard is part Index, from 1, of Count parts. The zero Shard is a whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// manifestVersion is the format of the manifests that this program writes.
const manifestVersion = 2

const manifestName = "store/run.json"

// ReadManifest needs no lock.
func ReadManifest(dir string) (*Manifest, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the run folder, such as results/NAME", dir)
	}
	m, err := readManifest(filepath.Join(dir, manifestName))
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run folder: it has no %s; `sweep run FILE` makes one", dir, manifestName)
	}
	return m, err
}

// Glance returns the game and the shard of a folder's run. It reads no further than the
// game, which in every format comes after the shard and before the cells.
func Glance(dir string) (game string, shard Shard, err error) {
	file, err := os.Open(filepath.Join(dir, manifestName))
	if err != nil {
		return "", Shard{}, err
	}
	defer file.Close()
	in := json.NewDecoder(file)
	manifest, err := membersBefore(in, "experiment")
	if err != nil {
		return "", Shard{}, err
	}
	if data, sharded := manifest["shard"]; sharded {
		if err := json.Unmarshal(data, &shard); err != nil {
			return "", Shard{}, err
		}
	}
	if _, err := membersBefore(in, "game"); err != nil {
		return "", Shard{}, err
	}
	var info struct{ Name string }
	err = in.Decode(&info)
	return info.Name, shard, err
}

// membersBefore reads an object as far as the value of the named member.
func membersBefore(in *json.Decoder, name string) (map[string]json.RawMessage, error) {
	if _, err := in.Token(); err != nil { // the opening brace
		return nil, err
	}
	members := map[string]json.RawMessage{}
	for in.More() {
		key, err := in.Token()
		if err != nil || key == name {
			return members, err
		}
		var value json.RawMessage
		if err := in.Decode(&value); err != nil {
			return nil, err
		}
		members[fmt.Sprint(key)] = value
	}
	return nil, fmt.Errorf("it has no %s", name)
}

func manifestID(data []byte) string { return engine.Hash(bytes.TrimSpace(data)) }

func readManifest(path string) (*Manifest, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := &Manifest{ID: manifestID(data)}
	err = json.Unmarshal(data, m)
	if m.Version > manifestVersion {
		return nil, fmt.Errorf("%s has format %d, and this program reads up to %d; use a newer sweep", path, m.Version, manifestVersion)
	}
	if err == nil {
		err = m.restore(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); run the experiment again, which reuses its stored games", path, err)
	}
	return m, nil
}

// restore completes a manifest that has been decoded from data.
func (m *Manifest) restore(data []byte) error {
	if m.Experiment == nil {
		return errors.New("it has no experiment")
	}
	if m.Version < 2 {
		if err := m.migrateFormat1(data); err != nil {
			return err
		}
	}
	return m.Experiment.Restore()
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
