package shard

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A split is a run of one cell in three shards of ten games. Its manifests stay in memory.
type split struct {
	t         *testing.T
	manifests map[string]*folder.Manifest // by folder
	dirs      []string
}

func newSplit(t *testing.T) *split { return &split{t: t, manifests: map[string]*folder.Manifest{}} }

// add makes a shard with some blocks, and with control games that have this fingerprint.
func (s *split) add(index int, fingerprint string, blocks ...tally.Span) *folder.Manifest {
	dir := s.t.TempDir()
	f, err := folder.Lock(dir)
	must(s.t, err)
	defer f.Unlock()
	stored, err := journal.Open(folder.StoreDir(dir))
	must(s.t, err)
	for _, span := range blocks {
		header := journal.Header{Kind: journal.KindBlock, Key: "key", Code: "code", Span: span}
		must(s.t, stored.Append(&journal.Record{Header: header, Tally: &tally.Tally{Games: span.Len()}}))
	}
	must(s.t, journal.Controls{"code": tally.Prints(fingerprint)}.Save(stored))
	must(s.t, stored.Close())
	cell := experiment.Cell{Identity: experiment.Identity{Key: "key", Code: "code"}}
	s.manifests[dir] = &folder.Manifest{
		Shard:      folder.Shard{Index: index, Count: 3},
		Experiment: &experiment.Experiment{GamesPerCell: 30, Cells: []experiment.Cell{cell}},
	}
	s.dirs = append(s.dirs, dir)
	return s.manifests[dir]
}

func (s *split) open(out string) (*Set, error) {
	return Open(s.t.Context(), s.dirs, out, func(_ context.Context, dir string) (*folder.Manifest, *journal.Store, error) {
		stored, err := journal.Open(folder.StoreDir(dir))
		if err == nil {
			s.t.Cleanup(func() { stored.Close() })
		}
		return s.manifests[dir], stored, err
	})
}

func games(after, last int64) tally.Span { return tally.Span{After: after, Last: last} }

func TestAMergeStoresEachGameOnceHoweverOftenItIsDone(t *testing.T) {
	s, out := newSplit(t), t.TempDir()
	s.add(3, "ab", games(20, 30))
	s.add(1, "ab", games(0, 5), games(5, 10))
	s.add(2, "", games(10, 20))
	s.add(2, "ab", games(10, 15)) // a second try, which was stopped
	for range 2 {
		set, err := s.open(out)
		must(t, err)
		f, err := folder.Lock(out)
		must(t, err)
		whole, err := set.MergeInto(t.Context(), f)
		must(t, err)
		f.Unlock()
		merged, err := journal.Open(folder.StoreDir(out))
		must(t, err)
		var spans []tally.Span
		for _, entry := range merged.Entries("key") {
			spans = append(spans, entry.Span)
		}
		if got := fmt.Sprint(whole.Shard, spans); got != "{0 0} [{0 5} {5 10} {10 20} {20 30}]" {
			t.Errorf("the shard and the blocks are %s", got)
		}
	}
}

func TestShardsThatDoNotMakeOneRunAreRefused(t *testing.T) {
	for says, addSecond := range map[string]func(*split){
		"shards 2-3 of 3 are missing":                             func(*split) {},
		"shard 3 of 3 is missing, and shard 2 of 3 is unfinished": func(s *split) { s.add(2, "ab", games(10, 19)) },
		"played the same games differently":                       func(s *split) { s.add(2, "ax") },
		"their seeds are 0 and 7":                                 func(s *split) { s.add(2, "ab").Experiment.Seed = 7 },
		"different settings":                                      func(s *split) { s.add(2, "ab").Experiment.Cells[0].Key = "x" },
		"played by different code":                                func(s *split) { s.add(2, "ab").Experiment.Cells[0].Code = "x" },
		"how they name, time or report":                           func(s *split) { s.add(2, "ab").Experiment.Confidence = 0.9 },
		"one split":                                               func(s *split) { s.add(2, "ab").Shard.Count = 4 },
		"is not a shard":                                          func(s *split) { s.add(0, "ab") },
		"bot.py changed":                                          func(s *split) { s.add(2, "ab").Edited = []string{"bot.py"} },
		"no folder matches":                                       func(s *split) { s.dirs = []string{filepath.Join(s.dirs[0], "x-*")} },
		"there are no shards":                                     func(s *split) { s.dirs = nil },
	} {
		s := newSplit(t)
		s.add(1, "ab", games(0, 10))
		addSecond(s)
		if _, err := s.open(t.TempDir()); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
