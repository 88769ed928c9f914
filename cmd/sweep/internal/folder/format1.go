package folder

import (
	"encoding/json"
	"os"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/space"
	"sweep/sim"
)

// format1 is what a manifest of format 1 spells otherwise than today's.
type format1 struct {
	Best       bool `json:"best"`
	Experiment struct {
		Axes []struct {
			Name   string             `json:"name"`
			Factor int                `json:"factor"`
			Values []sim.Value        `json:"values"`
			Agents []engine.AgentSpec `json:"agents"`
		} `json:"axes"`
		Cells []struct {
			MirrorKey  string `json:"mirror_key"`
			MirrorCode string `json:"mirror_code"`
		} `json:"cells"`
		Balance json.RawMessage `json:"balance"`
		Compare json.RawMessage `json:"compare"`
	} `json:"experiment"`
}

// migrateFormat1 fills in the rest of a manifest that was decoded from data. The
// file stays as it is.
func (m *Manifest) migrateFormat1(data []byte) error {
	var old format1
	if err := json.Unmarshal(data, &old); err != nil {
		return err
	}
	e := m.Experiment
	if err := json.Unmarshal(old.Experiment.Balance, &e.Fair); err != nil {
		return err
	}
	m.Method = 1
	m.Options = map[string]json.RawMessage{"run": []byte("{}"), "balance": old.Experiment.Balance, "compare": old.Experiment.Compare}[m.Study]
	if old.Best {
		m.Switches = []string{"best"}
	}
	for _, axis := range old.Experiment.Axes {
		side := space.NoSide
		if axis.Agents != nil {
			side = len(e.Agents)
			e.Agents = append(e.Agents, axis.Agents)
		}
		e.Keys = append(e.Keys, space.NewKey(axis.Name, axis.Factor, side, axis.Values))
	}
	for i, cell := range old.Experiment.Cells {
		if cell.MirrorKey != "" {
			e.Cells[i].Mirror = &engine.Identity{Key: cell.MirrorKey, Code: cell.MirrorCode}
		}
	}
	return nil
}

// writingTime is how long after a ledger of format 1 its files may have been written.
const writingTime = time.Minute

// adoptFormat1 fills the ledger from data, if that is one of format 1. It held no
// sums, so the files that it lists are taken to be as sweep wrote them, unless they
// were saved later.
func (f *Folder) adoptFormat1(data []byte) {
	var old struct {
		Files []string `json:"files"`
		Games string   `json:"games"` // the results that games.csv was made from
	}
	if json.Unmarshal(data, &old) != nil {
		return
	}
	listed, err := os.Stat(f.path(ledgerName))
	if err != nil {
		return
	}
	adopt := func(name string, from source, unique bool) {
		if !f.isInside(name) {
			return
		}
		adopted := entry{source: from, Unique: unique}
		info, err := os.Stat(f.path(name))
		if sum := f.sumOf(name); sum != "" && err == nil && info.ModTime().Sub(listed.ModTime()) <= writingTime {
			adopted.Sums = []string{sum}
		}
		f.ledger.Files[name] = adopted
	}
	for _, name := range old.Files {
		adopt(name, f.ledger.source, false)
	}
	if old.Games != "" {
		adopt("games.csv", source{Results: old.Games}, true)
	}
	m, err := ReadManifest(f.Dir)
	if err != nil {
		return
	}
	if text, err := os.ReadFile(f.path(copyName)); err == nil && string(text) == m.Experiment.Source {
		f.ledger.Files[copyName] = entry{source: f.ledger.source, Sums: []string{f.sumOf(copyName)}}
	}
}

// isInside reports whether a name from a ledger leads to a file in the folder, and
// not by a link to one elsewhere.
func (f *Folder) isInside(name string) bool {
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return false
	}
	defer root.Close()
	_, err = root.Lstat(name)
	return err == nil
}
