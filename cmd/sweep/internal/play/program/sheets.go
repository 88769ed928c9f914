package program

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/sim"
)

// This file gives programs their sheets, and knows a sheet's file by its values.

func (m *helloMessage) addSheets(handouts []sheet.Handout) {
	m.Sheets, m.SheetNames = map[string]json.RawMessage{}, map[string]string{}
	for _, h := range handouts {
		if h.Rows != nil {
			m.Sheets[h.Source.Name], m.SheetNames[h.Source.Name] = h.Rows, h.Source.NameColumn
		}
	}
}

// sheetCopies are the sheets' files as a game that is run once gets them, by the sheet's name.
type sheetCopies map[string]sheet.Copy

func newSheetCopies(base string, handouts []sheet.Handout, settings sim.Values) (sheetCopies, error) {
	var sources []sheet.Source
	for _, h := range handouts {
		sources = append(sources, h.Source)
	}
	files, err := sheet.Patch(base, sources, settings)
	copies := sheetCopies{}
	for _, source := range sources {
		for _, file := range files {
			if file.File == source.File {
				copies[source.Name] = file
			}
		}
	}
	return copies, err
}

// words returns a command that has the paths of fresh copies, so that no game sees what another
// wrote to one. They are in dir, which the caller must remove.
func (copies sheetCopies) words(call *Call, deal sim.Deal) (words []string, dir string, err error) {
	if len(copies) == 0 {
		return call.Words(deal), "", nil
	}
	dir, err = os.MkdirTemp("", "sweep-sheets-")
	own := Call{template: call.template, values: maps.Clone(call.values)}
	for name, file := range copies {
		own.values[name] = filepath.Join(dir, fmt.Sprintf("%x%s", name, filepath.Ext(file.File)))
		if err == nil {
			err = os.WriteFile(own.values[name], file.Content, 0o600)
		}
	}
	return own.Words(deal), dir, err
}

// byValues starts the hash of a file that is known by its values. No other has such a letter.
const byValues = "v"

// AddSheet says that a file is a sheet. Wherever it is part of an identity, only its values
// then count, and a patched copy beside it does not. It must come before the file is read.
func (f *Files) AddSheet(base string, source sheet.Source) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.start(base)
	name := f.nameOf(source.Path(f.home))
	f.sheets[name], f.patched[sheet.PatchedName(name)] = true, true
}

// hash returns "" for a file that cannot be read.
func (f *Files) hash(name string) string {
	path := resolve(f.home, name)
	if f.sheets[name] {
		if digest, err := sheet.Digest(path); err == nil {
			return byValues + digest
		}
	}
	hash, _ := hashFile(path, f.reader)
	return hash
}

func isByValues(hash string) bool { return strings.HasPrefix(hash, byValues) }
