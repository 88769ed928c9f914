package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A ledger lists the files that sweep wrote at the top of a folder.
type ledger struct {
	// Answer is the number of the one that the tables show, or 0 if there are none yet.
	Answer int                `json:"answer,omitempty"`
	Files  map[string]Written `json:"wrote"`
}

// Written describes a file that sweep wrote.
type Written struct {
	// Answer is the number of the one that it shows. It is 0 for a file that shows none,
	// and below that in a folder that keeps no history.
	Answer int `json:"answer,omitempty"`
	// Sums has the file's SHA-256. While it is being replaced, it has two.
	Sums   []string `json:"sha256"`
	Unique bool     `json:"unique,omitempty"`
}

const ledgerName = "store/derived.json"

// readLedger treats one that is missing or damaged as empty, which errs on the side
// of keeping files.
func (f *Folder) readLedger() {
	if readJSON(LedgerPath(f.Dir), &f.ledger) != nil || f.ledger.Files == nil {
		f.ledger = ledger{Files: map[string]Written{}}
	}
	maps.DeleteFunc(f.ledger.Files, func(name string, _ Written) bool { return !filepath.IsLocal(name) || !f.has(name) })
}

func (f *Folder) writeLedger() error { return f.replace(jsonFile(ledgerName, f.ledger)) }

// LedgerPath returns where a folder of any format lists the files that sweep wrote.
func LedgerPath(dir string) string { return filepath.Join(dir, ledgerName) }

// Adopt says which of the folder's files sweep wrote, and which answer they show.
func (f *Folder) Adopt(answer int, files map[string]Written) error {
	f.ledger = ledger{Answer: answer, Files: files}
	return f.writeLedger()
}

// isForeign reports whether something has this name that is not as sweep wrote it.
func (f *Folder) isForeign(name string) bool {
	return f.has(name) && !slices.Contains(f.ledger.Files[name].Sums, SumOf(f.path(name)))
}

// SumOf returns a file's SHA-256, or "" if it is no plain file or cannot be read.
func SumOf(path string) string {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	hash := sha256.New()
	if Copy("", path).Write(hash) != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
