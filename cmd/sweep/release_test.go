package main

// These tests hold the program to what the format 1 release promised. See
// testdata/release1/README.md.

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const releaseData = "testdata/release1"

// An oldRun is a scratch copy of a folder of releaseData, whose run folder is "out".
type oldRun struct {
	dir string
	// sweep runs the program under test in dir.
	sweep func(args ...string) output
}

func copyOldRun(t *testing.T, name string) *oldRun {
	t.Helper()
	dir := t.TempDir()
	fixture := filepath.Join(releaseData, name)
	if err := os.CopyFS(dir, os.DirFS(fixture)); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(dir, "out", "store"), os.DirFS(filepath.Join(fixture, "store"))); err != nil {
		t.Fatal(err)
	}
	return &oldRun{dir: dir, sweep: func(args ...string) output { return start(t, dir, args...).wait() }}
}

// ask runs a command on the old experiment, into the old run folder.
func (r *oldRun) ask(command string) output {
	return r.sweep(append(strings.Fields(command), "question.toml", "--out", "out", "--no-plots")...)
}

// wantOldTables checks every old field. A table may have gained columns at its end.
func (r *oldRun) wantOldTables(t *testing.T) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(r.dir, "want", "*.csv"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("the fixture has no tables (%v)", err)
	}
	for _, path := range paths {
		name := filepath.Base(path)
		got := strings.Split(readFile(t, r.dir, "out", name), "\n")
		want := strings.Split(readFile(t, path), "\n")
		if len(got) != len(want) {
			t.Fatalf("%s has %d lines, want %d", name, len(got), len(want))
		}
		for i := range want {
			if !strings.HasPrefix(got[i]+",", want[i]+",") {
				t.Errorf("%s:%d:\n got %s\nwant %s", name, i+1, got[i], want[i])
			}
		}
	}
}

var figureInASentence = regexp.MustCompile(`\d+([.,]\d+)*`)

// wantOldAnswer checks that the answer still gives each old sentence's figures, in
// their order. Its wording may improve; the tables hold the verdicts.
func (r *oldRun) wantOldAnswer(t *testing.T) {
	t.Helper()
	var summary struct {
		Complete bool
		Answer   []string
	}
	if err := json.Unmarshal([]byte(readFile(t, r.dir, "out", "summary.json")), &summary); err != nil {
		t.Fatal(err)
	}
	if !summary.Complete || len(summary.Answer) == 0 {
		t.Fatalf("the run is not whole: %+v", summary)
	}
	answer := strings.Join(summary.Answer, "\n")
	for sentence := range strings.Lines(readFile(t, r.dir, "want", "answer.txt")) {
		rest := figureInASentence.FindAllString(answer, -1)
		for _, figure := range figureInASentence.FindAllString(sentence, -1) {
			i := slices.Index(rest, figure)
			if i < 0 {
				t.Fatalf("the answer lacks the %s of\n%sIt is now:\n%s", figure, sentence, answer)
			}
			rest = rest[i+1:]
		}
	}
}

// wantOldReplay checks every old field of every event. An event may have gained fields.
func (r *oldRun) wantOldReplay(t *testing.T, cell string) {
	t.Helper()
	got := decodeEvents(t, r.sweep("replay", "out", "--cell", cell, "--game", "3", "--format", "json").want(t, 0).stdout)
	want := decodeEvents(t, readFile(t, r.dir, "want", "replay.jsonl"))
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("the replay has %d events, want %d", len(got), len(want))
	}
	for i := range want {
		for field, value := range want[i] {
			if !reflect.DeepEqual(got[i][field], value) {
				t.Fatalf("event %d: %s is %v, want %v", i+1, field, got[i][field], value)
			}
		}
	}
}

func decodeEvents(t *testing.T, transcript string) []map[string]any {
	t.Helper()
	var events []map[string]any
	for line := range strings.Lines(transcript) {
		var event map[string]any
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		events = append(events, event)
	}
	return events
}

// blocks counts the blocks of games in the store.
func (r *oldRun) blocks(t *testing.T) int {
	t.Helper()
	journals, err := filepath.Glob(filepath.Join(r.dir, "out", "store", "journal-*.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for _, path := range journals {
		count += strings.Count(readFile(t, path), `"kind":"block"`)
	}
	return count
}

func TestReleasedRunsGiveTheirOldAnswers(t *testing.T) {
	fixtures, err := filepath.Glob(filepath.Join(releaseData, "*", "store"))
	if err != nil || len(fixtures) == 0 {
		t.Fatalf("there are no fixtures (%v)", err)
	}
	for _, store := range fixtures {
		name := filepath.Base(filepath.Dir(store))
		t.Run(name, func(t *testing.T) {
			run := copyOldRun(t, name)
			run.sweep("report", "out", "--no-plots").want(t, 0)
			run.wantOldTables(t)
			run.wantOldAnswer(t)
		})
	}
}

func TestAReleasedRunKeepsItsOwnPlots(t *testing.T) {
	run := copyOldRun(t, "ctf-plots")
	run.sweep("report", "out").want(t, 0)
	if !strings.Contains(readFile(t, run.dir, "out", "plots", "rounds.svg"), "What another round is worth") {
		t.Error("the chart lacks its title")
	}
}

func TestReleasedGamesAreReplayedAndReused(t *testing.T) {
	for name, command := range map[string]string{
		"ctf-plots":            "run",
		"battleship-precision": "run",
		"duel":                 "run",
		"balance":              "balance",
		"compare-symmetric":    "compare",
		"compare-baseline":     "compare",
		"best":                 "compare --best",
	} {
		t.Run(name, func(t *testing.T) {
			run := copyOldRun(t, name)
			run.wantOldReplay(t, "2")
			run.ask(command).want(t, 0, "Played no games")
			run.wantOldTables(t)
			run.wantOldAnswer(t)
		})
	}
}

// A command may play a few games to show that it is unchanged, but stores none.
func TestReleasedGamesOfCommandsAreReplayedAndReused(t *testing.T) {
	needPython(t)
	for _, name := range []string{"bot", "external"} {
		t.Run(name, func(t *testing.T) {
			run := copyOldRun(t, name)
			run.wantOldReplay(t, "2")
			before := run.blocks(t)
			run.ask("run").want(t, 0)
			if after := run.blocks(t); after != before || before == 0 {
				t.Errorf("the store went from %d blocks to %d", before, after)
			}
			run.wantOldTables(t)
		})
	}
}

func TestTheReleasedGoAPIStillCompiles(t *testing.T) {
	out, err := exec.Command("go", "build", "./"+releaseData+"/api").CombinedOutput()
	if err != nil {
		t.Errorf("a released name has gone, or changed its type or value (%v):\n%s", err, out)
	}
}
