package main

// These tests hold the program to what the format 2 release stored. See
// testdata/release2/README.md.

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// release2 lists the finished folders, with the command that wrote each and a cell
// whose third game was recorded.
var release2 = []struct {
	name, command, cell string
	builtIn             bool
}{
	{"run", "run", "2", true},
	{"per-game", "run", "2", true},
	{"balance", "balance", "2", true},
	{"compare", "compare", "2", true},
	{"best", "compare --best", "2", true},
	{"audit", "audit", "4", true},
	{"tune", "tune", "47", true},
	{"rate", "rate", "5", true},
	{"explain", "explain", "2", true},
	{"retired", "run", "2", false},
	{"page", "run", "2", false},
	{"import", "", "", false},
}

// copyRelease2 copies a fixture, and takes the tables in its run folder as the wanted ones.
func copyRelease2(t *testing.T, name string) *oldRun {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "release2", name))); err != nil {
		t.Fatal(err)
	}
	tables, _ := filepath.Glob(filepath.Join(dir, "out", "*.csv"))
	for _, path := range tables {
		writeFile(t, dir, "want/"+filepath.Base(path), readFile(t, path))
	}
	return &oldRun{dir: dir, sweep: func(args ...string) output { return start(t, dir, args...).wait() }}
}

func TestFormat2FoldersGiveTheirAnswers(t *testing.T) {
	for _, fixture := range release2 {
		t.Run(fixture.name, func(t *testing.T) {
			t.Parallel()
			run := copyRelease2(t, fixture.name)
			tables, _ := filepath.Glob(filepath.Join(run.dir, "out", "*.csv"))
			for _, path := range tables {
				if filepath.Base(path) != "games.csv" { // which nothing can make again
					_ = os.Remove(path)
				}
			}
			run.sweep("report", "out", "--no-plots").want(t, 0)
			run.wantOldTables(t)
			run.sweep("diff", "out", "out").want(t, 0)
		})
	}
}

func TestFormat2GamesAreReplayedAndReused(t *testing.T) {
	for _, fixture := range release2 {
		if fixture.command == "" {
			continue
		}
		t.Run(fixture.name, func(t *testing.T) {
			if !fixture.builtIn {
				needPython(t)
			}
			run := copyRelease2(t, fixture.name)
			run.wantOldReplay(t, fixture.cell)
			if fixture.builtIn {
				run.ask(fixture.command).want(t, 0, "Played no games")
				run.wantOldTables(t)
			}
		})
	}
}

func TestAnUnfinishedFormat2RunReportsAndResumes(t *testing.T) {
	run := copyRelease2(t, "unfinished")
	run.wantOldReplay(t, "2")
	run.sweep("report", "out", "--no-plots").want(t, 0, "unfinished")
	run.wantOldTables(t)
	run.sweep("run", "question.toml", "--out", "out", "--no-plots", "--set", "attacker=textbook").want(t, 0, "Played no games")
}

func TestFormat2ShardsMerge(t *testing.T) {
	run := copyRelease2(t, "shards")
	merged := run.sweep("merge", "--out", "out", "shard-1", "shard-2", "--no-plots", "--format", "csv").want(t, 0).stdout
	if want := readFile(t, "testdata/release2/run/out/summary.csv"); !strings.HasPrefix(merged, want) {
		t.Errorf("got\n%s\nwant\n%s", merged, want)
	}
}
