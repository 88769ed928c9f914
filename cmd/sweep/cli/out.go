package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
)

// resultsDir holds the run folders for which no --out is given.
const resultsDir = "results"

// folderName returns the name of a run's default folder.
func folderName(e *experiment.Experiment, s folder.Shard) string {
	name := e.File
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); strings.EqualFold(filepath.Ext(name), ".toml") && strings.Trim(stem, ".") != "" {
		name = stem
	}
	if s.Count == 0 {
		return name
	}
	return fmt.Sprintf("%s-shard-%d-of-%d", name, s.Index, s.Count)
}

// takeOver says so if e is about to replace the tables of another game. It refuses
// a shard in place of a whole run, which would leave no tables at all.
func (a *app) takeOver(f *folder.Folder, e *experiment.Experiment, s folder.Shard) error {
	last, err := folder.ReadManifest(f.Dir)
	switch {
	case err != nil || last.Shard.Count > 0:
		// There are no tables to lose.
	case s.Count > 0:
		return badInputf("%s holds a whole run, whose tables a shard would remove; choose another folder with --out", f.Dir)
	case last.Experiment.Game.Name != e.Game.Name:
		a.note("note: %s held a run of %s. Its games are kept, and its tables and charts are replaced.", f.Dir, last.Experiment.Game.Name)
	}
	return nil
}
