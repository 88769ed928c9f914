package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A ledger lists the files that sweep wrote in a folder, and what it made them from.
type ledger struct {
	// source is that of the latest tables. It is zero if there are none yet.
	source
	Unfinished bool             `json:"unfinished,omitempty"`
	Files      map[string]entry `json:"wrote"`
	// Overtaken is set from when another run begins until it has tables of its own.
	Overtaken *overtaken `json:"overtaken,omitempty"`
}

// A source says what a file was made from.
type source struct {
	Manifest string `json:"manifest,omitempty"` // its ID
	Results  string `json:"results,omitempty"`  // their fingerprint
}

type entry struct {
	source
	// Sums has the file's SHA-256. While it is being replaced, it has two.
	Sums   []string `json:"sha256"`
	Unique bool     `json:"unique,omitempty"`
}

const ledgerName = "store/derived.json"

// readLedger treats one that is missing or damaged as empty, which errs on the side
// of keeping files.
func (f *Folder) readLedger() {
	data, _ := os.ReadFile(f.path(ledgerName))
	if json.Unmarshal(data, &f.ledger) != nil {
		f.ledger = ledger{}
	}
	if f.ledger.Files == nil {
		f.ledger.Files = map[string]entry{}
		f.adoptFormat1(data)
	}
	maps.DeleteFunc(f.ledger.Files, func(name string, _ entry) bool { return !filepath.IsLocal(name) || !f.has(name) })
}

func (f *Folder) writeLedger() error {
	data, err := json.Marshal(f.ledger)
	if err != nil {
		return err
	}
	return f.replace(Bytes(ledgerName, append(data, '\n')))
}

// isForeign reports whether something has this name that is not as sweep wrote it.
func (f *Folder) isForeign(name string) bool {
	return f.has(name) && !slices.Contains(f.ledger.Files[name].Sums, f.sumOf(name))
}

// sumOf returns a file's SHA-256, or "" if it is no plain file or cannot be read.
func (f *Folder) sumOf(name string) string {
	info, err := os.Lstat(f.path(name))
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(f.path(name))
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
