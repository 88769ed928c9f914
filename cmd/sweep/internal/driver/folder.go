package driver

import (
	"fmt"
	"path/filepath"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/study/catalog"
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

func (d *Driver) lock(dir string) (*folder.Folder, error) {
	f, err := folder.Lock(dir, catalog.Studies.Files()...)
	if err != nil {
		return nil, badInput(err)
	}
	f.Note = d.notef
	if f.Unguarded {
		d.notef("warning: the disk of %s has no file locks, so see that no other sweep writes there at the same time.", dir)
	}
	return f, nil
}

// ownPaths returns a run folder and all that runs write in it. No command depends on
// those, even if that folder is its own.
func ownPaths(dir string) []string {
	return append(folder.Paths(dir, catalog.Studies.Files()...), dir)
}

// takeFolder locks a folder for a run of e, and says so if that will replace the
// tables of another game. It refuses a shard in place of a whole run, which would
// leave no tables at all.
func (d *Driver) takeFolder(dir string, e *experiment.Experiment, s Shard) (*folder.Folder, error) {
	f, err := d.lock(dir)
	if err != nil {
		return nil, err
	}
	lastGame, lastShard, err := folder.Glance(dir)
	switch {
	case err != nil || lastShard.Count > 0:
		// There are no tables to lose.
	case s.Count > 0:
		f.Unlock()
		return nil, badInputf("%s holds a whole run, whose tables a shard would remove; choose another folder with --out", dir)
	case lastGame != e.Game.Name:
		d.notef("note: %s held a run of %s. Its games are kept, and its tables and charts are replaced.", dir, lastGame)
	}
	return f, nil
}
