package shard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/sim"
)

// A Set is shards of one run that together have all of its games.
type Set struct {
	// Dir and Manifest are those of the first shard, which stands for all.
	Dir      string
	Manifest *folder.Manifest

	members  []*member
	controls journal.Controls
}

type member struct {
	dir        string
	index      int
	reuseStale bool
	store      *journal.Store
}

// An Opener reads a run folder of any format. It fails once ctx has ended.
type Opener func(ctx context.Context, dir string) (*folder.Manifest, *journal.Store, error)

// Open reads the shards' folders, and returns an error unless they can be merged
// into the folder out. It writes nothing.
func Open(ctx context.Context, dirs []string, out string, open Opener) (*Set, error) {
	s := &Set{}
	for _, dir := range dirs {
		// A pattern that matches the shards may match the last merge of them too.
		if folder.SameFile(dir, out) {
			continue
		}
		// A shell passes on a pattern that matches nothing, as when every task of a job has failed.
		if _, err := os.Stat(dir); err != nil && strings.Contains(dir, "*") {
			return nil, fmt.Errorf("no folder matches %s, so nothing was merged; see whether the shards ran, and what they printed", dir)
		}
		m, stored, err := open(ctx, dir)
		if err == nil {
			err = s.admit(dir, m)
		}
		if err != nil {
			return nil, err
		}
		s.members = append(s.members, &member{dir, m.Shard.Index, m.ReuseStale, stored})
	}
	if s.members == nil {
		return nil, errors.New("there are no shards to merge; name the folders that `sweep run --shard I/N` made")
	}
	if err := s.compareControls(); err != nil {
		return nil, err
	}
	return s, s.checkWhole(ctx)
}

// Close lets go of the shards' files.
func (s *Set) Close() {
	for _, m := range s.members {
		_ = m.store.Close() // it was only read
	}
}

// admit refuses the manifest in dir unless it belongs with those before it.
func (s *Set) admit(dir string, m *folder.Manifest) error {
	switch {
	case m.Shard.Index < 1 || m.Shard.Index > m.Shard.Count || m.Shard.Count > MaxCount:
		return fmt.Errorf("%s is not a shard; merge takes the folders that `sweep run --shard I/N` made", dir)
	case m.Edited != nil:
		return fmt.Errorf("%s changed while %s was played; run that shard again", m.Edited[0], dir)
	case s.Manifest == nil:
		s.Dir = dir
		s.Manifest = m
		return nil
	}
	first, ours, theirs := s.Dir, s.Manifest.Experiment, m.Experiment
	if what := difference(ours, theirs); what != "" {
		return fmt.Errorf("%s and %s are shards of different experiments: %s; "+
			"run every shard with the same file and flags", first, dir, what)
	}
	if !slices.EqualFunc(ours.Cells, theirs.Cells, func(a, b experiment.Cell) bool { return a.Code == b.Code }) {
		files := ""
		if differing := words.Differences(s.Manifest.Files, m.Files); differing != nil {
			files = ", with " + differing[0] + " among the files that differ"
		}
		return fmt.Errorf("%s and %s were played by different code%s; "+
			"run the older of them again with the same program and commands as the other", first, dir, files)
	}
	if m.Shard.Count != s.Manifest.Shard.Count {
		return fmt.Errorf("%s is one of %d shards, and %s one of %d; merge the shards of one split", first, s.Manifest.Shard.Count, dir, m.Shard.Count)
	}
	return nil
}

// difference says how two experiments differ, other than in code and in how
// they were typed. It is empty if they do not.
func difference(a, b *experiment.Experiment) string {
	switch {
	case a.Game.Name != b.Game.Name:
		return fmt.Sprintf("their games are %s and %s", a.Game.Name, b.Game.Name)
	case a.Seed != b.Seed:
		return fmt.Sprintf("their seeds are %d and %d", a.Seed, b.Seed)
	case a.GamesPerCell != b.GamesPerCell:
		return fmt.Sprintf("they have %d and %d games a cell", a.GamesPerCell, b.GamesPerCell)
	case !slices.EqualFunc(a.Cells, b.Cells, func(a, b experiment.Cell) bool { return a.Key == b.Key }):
		return "their cells have different settings or agents"
	}
	rest := func(e experiment.Experiment) experiment.Experiment {
		e.File, e.Source, e.Flags, e.Cells, e.Game = "", "", nil, nil, sim.Info{}
		return e
	}
	if !reflect.DeepEqual(rest(*a), rest(*b)) {
		return "they play the same games, but differ in how they name, time or report them"
	}
	return ""
}
