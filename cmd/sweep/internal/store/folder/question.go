package folder

import (
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

// A question is what an answer was asked, in a form that shows how two differ.
type question struct {
	// Keys has the experiment's values as TOML, by dotted key, with any flags written in.
	Keys map[string]string `json:"keys"`
	// Cells has the values of its sheets, by ROW.COLUMN.
	Cells map[string]string `json:"cells,omitempty"`
	// Hashes has one for each switch, env and imported file's flags.
	Hashes map[string]string `json:"hashes,omitempty"`
	// Files is the manifest's.
	Files map[string]string `json:"files"`
	// Code is a hash of the cells' codes.
	Code string `json:"code"`
}

func questionOf(m *Manifest) question {
	e := m.Experiment
	q := question{Keys: m.Keys, Cells: e.Sheets.Texts(), Hashes: map[string]string{}, Files: m.Files}
	for _, name := range m.Switches {
		q.Hashes["--"+name] = "on"
	}
	if e.Imported {
		q.Hashes[e.File] = experiment.Hash([]byte(e.Source + string(m.Options)))
	}
	if e.External != nil {
		q.Hashes["external.env"] = e.External.Command.Env.Digest
	}
	for _, agent := range slices.Concat(e.Agents...) {
		if agent.Bot != nil {
			q.Hashes["variants."+agent.Variant+".env"] = agent.Bot.Env.Digest
		}
	}
	codes := map[string]bool{}
	for _, cell := range e.Cells {
		codes[cell.Code] = true
	}
	q.Code = experiment.Hash([]byte(strings.Join(slices.Sorted(maps.Keys(codes)), "")))
	return q
}

// changesFrom names the keys, cells of sheets, flags and files that differ.
func (q question) changesFrom(before question) (changes []string) {
	keys := words.Differences(before.Keys, q.Keys)
	changes = slices.Concat(words.Changes(before.Keys, q.Keys), words.Changes(before.Cells, q.Cells))
	for _, name := range words.Differences(before.Hashes, q.Hashes) {
		if !slices.Contains(keys, name) {
			changes = append(changes, name)
		}
	}
	if before.Files != nil && q.Files != nil {
		changes = append(changes, words.Differences(before.Files, q.Files)...)
	}
	if changes == nil && before.Code != q.Code {
		return []string{"the code that plays"}
	}
	return changes
}
