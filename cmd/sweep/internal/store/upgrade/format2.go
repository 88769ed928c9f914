package upgrade

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
)

// format2 is a manifest of that format. It held the experiment, and knew a program only by
// the files that it named.
type format2 struct {
	Study        string                 `json:"command"`
	Options      json.RawMessage        `json:"options"`
	Switches     []string               `json:"switches"`
	ReuseStale   bool                   `json:"reuse_stale"`
	Shard        folder.Shard           `json:"shard"`
	Unrepeatable []string               `json:"unrepeatable"` // sentences that start with a command
	CommandDir   string                 `json:"command_dir"`
	Experiment   *experiment.Experiment `json:"experiment"`
}

// commandEnv matches the values of a command's env, with the member that always came before.
// A command may lie anywhere in a study's options.
var commandEnv = regexp.MustCompile(`(timeout":\d+,)"env":(\{(?:"(?:[^"\\]|\\.)*"[:,]?)+\})`)

func decodeFormat2(data []byte) (*format2, error) {
	old := &format2{}
	data = commandEnv.ReplaceAllFunc(data, func(found []byte) []byte {
		parts := commandEnv.FindSubmatch(found)
		var values map[string]string
		_ = json.Unmarshal(parts[2], &values) // the pattern has seen that they are text
		env, _ := json.Marshal(experiment.NewEnv(values))
		return slices.Concat(parts[1], []byte(`"environment":`), env)
	})
	err := json.Unmarshal(data, old)
	if err == nil && old.Experiment == nil {
		err = errors.New("it has no experiment")
	}
	return old, err
}

func (old *format2) toFormat3() *folder.Manifest {
	e := old.Experiment
	m := &folder.Manifest{
		Version: folder.Version, Study: old.Study, Options: old.Options, Switches: old.Switches,
		ReuseStale: old.ReuseStale, Shard: old.Shard, Home: old.CommandDir, Experiment: e,
	}
	if !e.RunsCommands() {
		return m
	}
	e.Unvouched = true
	m.Doubts = map[string]string{}
	for _, warning := range old.Unrepeatable {
		m.Doubts[commandOf(e, warning)] = warning
	}
	return m
}

// commandOf returns the key of the command that a warning is about, or else the warning.
func commandOf(e *experiment.Experiment, warning string) string {
	for _, m := range e.Scenarios() {
		for _, command := range m.Commands() {
			if strings.HasPrefix(warning, command.String()) {
				return command.Key()
			}
		}
	}
	return warning
}

// markRetired repeats a note that listed, for each code, the journals whose games were stale.
func markRetired(stored *journal.Store) error {
	var retired map[string][]int64
	if _, err := stored.Get("retired", &retired); err != nil {
		return err
	}
	for _, code := range slices.Sorted(maps.Keys(retired)) {
		for _, journal := range retired[code] {
			stored.Retire(code, tally.Span{After: journal - 1, Last: journal})
		}
	}
	return nil
}

// earlierName held the manifest of the folder's tables, while a later run had none.
const earlierName = "store/earlier.json"

// A ledger2 listed the files that sweep wrote, each with the run and results that it showed.
type ledger2 struct {
	Manifest string `json:"manifest"`
	Results  string `json:"results"`
	Files    map[string]struct {
		Manifest string   `json:"manifest"`
		Results  string   `json:"results"`
		Sums     []string `json:"sha256"`
		Unique   bool     `json:"unique"`
		Answer   int      `json:"answer"`
	} `json:"wrote"`
	Overtaken *struct {
		Journals int `json:"journals"`
	} `json:"overtaken"`
	// Answer, here and for each file, is set only by a migration that was cut short after it
	// had written today's ledger.
	Answer int `json:"answer"`
}

// readLedger finds the run that the folder shows, and its files. With no ledger, that is
// taken to be the latest, and every file to be the user's.
func (o *Folder) readLedger() {
	o.wrote, o.current = map[string]folder.Written{}, map[string]bool{}
	data, _ := os.ReadFile(folder.LedgerPath(o.dir))
	var ledger ledger2
	_ = json.Unmarshal(data, &ledger)
	switch {
	case o.Manifest.Shard.Count > 0:
	case ledger.Overtaken != nil:
		o.shown, _ = o.program.readManifest(o.path(earlierName))
		o.lastJournal = ledger.Overtaken.Journals
	case ledger.Answer > 0:
		earlier, _ := o.program.readManifest(o.path(earlierName))
		o.shown = cmp.Or(earlier, o.Manifest)
	case ledger.Manifest == o.Manifest.ID || data == nil:
		o.shown = o.Manifest
	}
	if ledger.Files == nil {
		o.readLedger1(data)
	}
	for name, file := range ledger.Files {
		// A finished run's files waited in previous/ while a later one was unfinished. Nothing
		// else is left of that run, so they are the user's from now on.
		if !filepath.IsLocal(name) || strings.HasPrefix(name, "previous/") {
			continue
		}
		o.wrote[name] = folder.Written{Sums: file.Sums, Unique: file.Unique}
		hasSameResults := file.Results == ledger.Results && file.Answer == ledger.Answer
		o.current[name] = hasSameResults && (file.Unique || file.Manifest == ledger.Manifest)
	}
}
