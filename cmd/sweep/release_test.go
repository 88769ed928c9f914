package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sweep/cmd/sweep/lab"
)

// oldRuns lists the finished folders, with the command that wrote each and a cell whose
// third game was recorded. Those with no command cannot be played by this program.
var oldRuns = []struct {
	name, command, cell string
	// isProgram says that a script played. Its games are known by too little to be reused.
	isProgram bool
	// hadOldLooks says that today's rule stops elsewhere, and has other bounds.
	hadOldLooks bool
	// hadOldSearch says that today's search opens with the same games, and then tries other settings.
	hadOldSearch bool
}{
	{name: "release1/ctf-plots", command: "run", cell: "2"},
	{name: "release1/battleship-precision", command: "run", cell: "2"},
	{name: "release1/duel", command: "run", cell: "2"},
	{name: "release1/balance", command: "balance", cell: "2", hadOldLooks: true},
	{name: "release1/compare-symmetric", command: "compare", cell: "2", hadOldLooks: true},
	{name: "release1/compare-baseline", command: "compare", cell: "2", hadOldLooks: true},
	{name: "release1/best", command: "compare --best", cell: "2", hadOldLooks: true},
	{name: "release1/bot", command: "run", cell: "2", isProgram: true},
	{name: "release1/external", command: "run", cell: "2", isProgram: true},
	{name: "release1/pig"},
	{name: "release1/samples"},
	{name: "release2/run", command: "run", cell: "2"},
	{name: "release2/per-game", command: "run", cell: "2"},
	{name: "release2/balance", command: "balance", cell: "2", hadOldLooks: true},
	{name: "release2/compare", command: "compare", cell: "2"},
	{name: "release2/best", command: "compare --best", cell: "2"},
	{name: "release2/audit", command: "audit", cell: "4"},
	{name: "release2/tune", command: "tune", cell: "47", hadOldSearch: true},
	{name: "release2/rate", command: "rate", cell: "5"},
	{name: "release2/explain", command: "explain", cell: "2"},
	{name: "release2/retired", command: "run", cell: "2", isProgram: true},
	{name: "release2/page", command: "run", cell: "2", isProgram: true},
	{name: "release2/import"},
}

// An oldRun is a scratch copy of a fixture, whose run folder is "out".
type oldRun struct {
	dir string
	// tables, by file, and sentences are the answer that the release gave. A folder with no
	// summary.json has no sentences.
	tables    map[string]string
	sentences []string
	// sweep runs the program under test in dir.
	sweep func(args ...string) output
}

func copyOldRun(t *testing.T, name string) *oldRun {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	if !exists(dir, "out") && exists(dir, "store") {
		copyFolder(t, filepath.Join(dir, "out", "store"), filepath.Join(dir, "store"))
	}
	// Format 1 takes a file that is much newer than this one for the user's. Some have none.
	_ = os.Chtimes(filepath.Join(dir, "out", "store", "derived.json"), time.Now(), time.Now())

	r := &oldRun{dir: dir, tables: map[string]string{}, sweep: func(args ...string) output { return start(t, dir, args...).wait() }}
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*.csv"))
	for _, path := range paths {
		r.tables[filepath.Base(path)] = readFile(t, path)
	}
	if exists(dir, "out", "summary.json") {
		r.sentences = readSummary(t, dir, "out").Answer
	}
	return r
}

// ask runs a command on the old experiment, into the old run folder.
func (r *oldRun) ask(command string) output {
	return r.sweep(append(strings.Fields(command), "question.toml", "--out", "out", "--no-plots")...)
}

// wantOldTables checks every old field in a folder. A table may have gained columns at its end.
func (r *oldRun) wantOldTables(t *testing.T, dir string) {
	t.Helper()
	if len(r.tables) == 0 {
		t.Fatal("the fixture has no tables")
	}
	for name, table := range r.tables {
		got, want := strings.Split(readFile(t, r.dir, dir, name), "\n"), strings.Split(table, "\n")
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

// wantOldAnswer checks that the answer is whole, and has the sentences that the folder kept.
func (r *oldRun) wantOldAnswer(t *testing.T, dir string) {
	t.Helper()
	summary := readSummary(t, r.dir, dir)
	if !summary.Complete || len(summary.Answer) == 0 {
		t.Fatalf("the run is not whole: %+v", summary)
	}
	if r.sentences != nil && !slices.Equal(summary.Answer, r.sentences) {
		t.Errorf("the answer is\n%q\nand was\n%q", summary.Answer, r.sentences)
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

// wantOldValues checks every old number in the tables that package lab gives.
func (r *oldRun) wantOldValues(t *testing.T, name string) {
	t.Helper()
	opened, err := lab.Open(t.Context(), filepath.Join(r.dir, name))
	if err != nil {
		t.Fatal(err)
	}
	for file, text := range r.tables {
		if file == "games.csv" { // which is kept as a file, and is no table of the answer
			continue
		}
		table, want := opened.Table(strings.TrimSuffix(file, ".csv")), parseCSV(t, text)
		if table == nil {
			t.Fatalf("%s has no table for %s", name, file)
		}
		got := slices.Collect(table.Rows)
		if len(got) != len(want) {
			t.Fatalf("%s has %d rows of %s, want %d", name, len(got), file, len(want))
		}
		for i := range want {
			for column, field := range want[i] {
				old, err := strconv.ParseFloat(field, 64)
				if now, _ := got[i][column].Number(); err == nil && now != old {
					t.Errorf("%s, row %d: %s is %v, want %s", file, i+1, column, got[i][column], field)
				}
			}
		}
	}
}

// wantOldFigures checks what report, log, diff and package lab make of the folder's first answer.
func (r *oldRun) wantOldFigures(t *testing.T, name string) {
	t.Helper()
	shown := "shown-" + name
	r.sweep("report", name, "--out", shown, "--no-plots").want(t, 0)
	r.wantOldTables(t, shown)
	r.wantOldAnswer(t, shown)
	r.wantOldValues(t, name)

	first := parseCSV(t, r.sweep("log", "out", "--format", "csv").want(t, 0).stdout)[0]
	first.columns(t, "number=1", "headline="+readSummary(t, r.dir, shown).Answer[0])

	cells := parseCSV(t, r.tables["summary.csv"])
	moved := parseCSV(t, r.sweep("diff", name, name, "--metric", "win_rate", "--format", "csv").want(t, 0).stdout)
	if len(moved) != len(cells) {
		t.Fatalf("the diff has %d cells, want %d", len(moved), len(cells))
	}
	for i, cell := range cells {
		moved[i].columns(t, "old_cell="+cell["cell"], "old_games="+cell["games"], "old="+cell["win_rate"])
	}
}

func TestOldFoldersKeepTheirAnswersBeforeAndAfterALaterRun(t *testing.T) {
	for _, fixture := range oldRuns {
		t.Run(fixture.name, func(t *testing.T) {
			t.Parallel()
			run := copyOldRun(t, fixture.name)
			out := filepath.Join(run.dir, "out")
			before := snapshot(t, out, true)
			run.wantOldFigures(t, "out")
			sameFiles(t, snapshot(t, out, true), before)

			runInto(t, out, "run", "game = 'ctf'\ngames_per_cell = 5").want(t, 0)
			run.wantOldFigures(t, "out@1")
		})
	}
}

func TestReportGivesAnOldFolderItsTablesAgain(t *testing.T) {
	for _, fixture := range oldRuns {
		t.Run(fixture.name, func(t *testing.T) {
			t.Parallel()
			run := copyOldRun(t, fixture.name)
			for name := range run.tables {
				if name != "games.csv" { // which nothing can make again
					_ = os.Remove(filepath.Join(run.dir, "out", name)) // most of format 1 have none
				}
			}
			run.sweep("report", "out", "--no-plots").want(t, 0)
			run.wantOldTables(t, "out")
			run.wantOldAnswer(t, "out")
		})
	}
}

func TestOldGamesAreReplayedAndThoseBuiltInAreReused(t *testing.T) {
	for _, fixture := range oldRuns {
		if fixture.command == "" {
			continue
		}
		t.Run(fixture.name, func(t *testing.T) {
			if fixture.isProgram {
				needPython(t)
			}
			run := copyOldRun(t, fixture.name)
			run.wantOldReplay(t, fixture.cell)
			again := run.ask(fixture.command).want(t, 0)
			isReused := strings.Contains(again.stderr, "Played no games")
			switch {
			case fixture.hadOldLooks:
				return
			case fixture.hadOldSearch:
				again.want(t, 0, "; reused ")
				return
			case isReused == fixture.isProgram:
				t.Error(again.stderr)
			}
			if games, isKept := run.tables["games.csv"]; isKept { // with the answer that asked for it
				delete(run.tables, "games.csv")
				if readFile(t, run.dir, "out", "store", "history", "1", "files", "games.csv") != games {
					t.Error("games.csv has changed")
				}
			}
			run.wantOldTables(t, "out")
		})
	}
}

func TestAnOldBalanceIsJudgedAgainOnItsGames(t *testing.T) {
	for name, reused := range map[string]string{"release1/balance": "reused 9,000", "release2/balance": "reused 6,100"} {
		run := copyOldRun(t, name)
		run.ask("balance").want(t, 0, reused)
		got, want := parseCSV(t, readFile(t, run.dir, "out", "summary.csv")), parseCSV(t, run.tables["summary.csv"])
		for i, cell := range want {
			// Today's bounds may leave a cell open, which then plays on.
			if got[i].number(t, "games") <= cell.number(t, "games") {
				got[i].columns(t, "games="+cell["games"], "wins="+cell["wins"])
			}
		}
	}
}

func TestAFormat1ComparisonIsAskedAgainByTodaysRule(t *testing.T) {
	for name, command := range map[string]string{"compare-symmetric": "compare", "compare-baseline": "compare", "best": "compare --best"} {
		run := copyOldRun(t, "release1/"+name)
		run.ask(command).want(t, 0)
		run.sweep(append(strings.Fields(command), "question.toml", "--out", "new", "--no-plots")...).want(t, 0)
		sameTables(t, filepath.Join(run.dir, "out"), filepath.Join(run.dir, "new"))
	}
}

func TestAFormat1RunKeepsItsChartsAndSampleGames(t *testing.T) {
	run := copyOldRun(t, "release1/ctf-plots")
	run.sweep("report", "out").want(t, 0)
	contains(t, readFile(t, run.dir, "out", "plots", "rounds.svg"), "What another round is worth")

	run = copyOldRun(t, "release1/samples")
	run.sweep("report", "out").want(t, 0)
	if got := strings.Count(readFile(t, run.dir, "out", "report.html"), `id="data-game-`); got != 2 {
		t.Errorf("the page has %d games to watch, want 2", got)
	}
}

func TestAFormat1AnswerKeepsItsMarkdown(t *testing.T) {
	run := copyOldRun(t, "release1/compare-baseline")
	want := readFile(t, run.dir, "out", "summary.md")
	run.ask("compare").want(t, 0)
	run.sweep("report", "out@1", "--out", "first", "--no-plots").want(t, 0)
	if got := readFile(t, run.dir, "first", "summary.md"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnUnfinishedFormat2RunReportsAndResumes(t *testing.T) {
	run := copyOldRun(t, "release2/unfinished")
	run.wantOldReplay(t, "2")
	run.sweep("report", "out", "--no-plots").want(t, 0, "unfinished")
	run.wantOldTables(t, "out")
	run.ask("run --set attacker=textbook").want(t, 0, "Played no games")
}

func TestAFormat2AnswerOutlivesTheStoppedRunAfterIt(t *testing.T) {
	run := copyOldRun(t, "release2/overtaken")
	run.wantOldFigures(t, "out@1")
	stopped := run.sweep("report", "out", "--no-plots", "--format", "csv").want(t, 0, "unfinished", "the last finished answer is out@1")
	parseCSV(t, stopped.stdout)[1].columns(t, "attacker=slow", "games=79")
	run.wantOldFigures(t, "out@1")
}

func TestAFormat2PageLosesItsKeyAndKeepsItsGames(t *testing.T) {
	const key = "made-up-key-2718"
	run := copyOldRun(t, "release2/page")
	contains(t, readFile(t, run.dir, "out", "report.html"), key)
	run.sweep("report", "out").want(t, 0)
	contains(t, readFile(t, run.dir, "out", "report.html"), `id="data-game-`)
	holders := filesWith(t, filepath.Join(run.dir, "out"), key)
	if holders = slices.DeleteFunc(holders, func(name string) bool { return name == "store/journal-0001.jsonl" }); len(holders) > 0 {
		t.Errorf("the key is in %q", holders)
	}
}

func TestFormat2ShardsMerge(t *testing.T) {
	run := copyOldRun(t, "release2/shards")
	run.sweep("merge", "--out", "out", "shard-1", "shard-2", "--no-plots").want(t, 0)
	run.tables = copyOldRun(t, "release2/run").tables
	run.wantOldTables(t, "out")
}

func TestAStoredPatchKeepsItsCopyItsGamesAndTheAnswerBeforeIt(t *testing.T) {
	needPython(t)
	run := copyOldRun(t, "release3/patch")
	run.sweep("report", "out", "--out", "shown").want(t, 0)
	run.wantOldTables(t, "shown")
	run.wantOldAnswer(t, "shown")
	run.wantOldReplay(t, "1")

	run.sweep("report", "out@1", "--out", "first").want(t, 0)
	run.tables = snapshot(t, filepath.Join(run.dir, "want", "first"), true)
	run.wantOldTables(t, "first")
}
