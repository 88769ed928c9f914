package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func logOf(t *testing.T, dir string) []row {
	t.Helper()
	return parseCSV(t, sweep("log", dir, "--format", "csv").want(t, 0).stdout)
}

// reportOf returns the table of a stored answer.
func reportOf(t *testing.T, name string) string {
	t.Helper()
	return sweep("report", name, "--no-plots", "--format", "csv").want(t, 0).stdout
}

// twoAnswers returns a folder in which the turn limit was cut, and the table of each answer.
func twoAnswers(t *testing.T) (dir, before, after string) {
	dir, first := runFile(t, "run", smallGrid, "--label", "before", "--format", "csv")
	second := runInto(t, dir, "run", smallGrid, "--set", "turn_limit=8", "--format", "csv")
	return dir, first.want(t, 0).stdout, second.want(t, 0).stdout
}

func TestLogListsTheAnswersInEachFormat(t *testing.T) {
	dir, _, _ := twoAnswers(t)
	headline := readSummary(t, dir).Answer[0]
	rows := logOf(t, dir)
	rows[0].columns(t, "number=1", "label=before", "study=run", "changed=")
	rows[1].columns(t, "number=2", "label=", "changed=grid.turn_limit = 8", "headline="+headline)
	if _, err := time.Parse(time.RFC3339, rows[1]["time"]); err != nil {
		t.Error(err)
	}
	sweep("log", dir).want(t, 0).prints(t, "2 answers", "before", "Changed: grid.turn_limit = 8")
	sweep("log", dir, "--format", "markdown").want(t, 0).prints(t, "| number | label | time | study | changed | headline |", "| 1 | before |")
	var log struct{ Answers []map[string]any }
	if err := json.Unmarshal([]byte(sweep("log", dir, "--format", "json").want(t, 0).stdout), &log); err != nil {
		t.Fatal(err)
	}
	if len(log.Answers) != 2 || log.Answers[0]["label"] != "before" || log.Answers[1]["headline"] != headline {
		t.Errorf("got %v", log)
	}
	sweep("log", t.TempDir()).want(t, 2, "not a run folder")
}

func TestTheSameQuestionAddsNoAnswer(t *testing.T) {
	dir, _ := runFile(t, "run", smallGrid)
	runInto(t, dir, "run", smallGrid, "--fresh", "--workers", "3").want(t, 0)
	runInto(t, dir, "run", smallGrid, "--label", "again").want(t, 0)
	sweep("report", dir, "--no-plots").want(t, 0)
	rows := logOf(t, dir)
	if len(rows) != 1 {
		t.Fatalf("got %v", rows)
	}
	rows[0].columns(t, "label=again")
	sweep("diff", dir).want(t, 2, "has 1 answer")
}

func TestAnAnswerIsNamedByItsNumberOrLabel(t *testing.T) {
	dir, before, after := twoAnswers(t)
	files := snapshot(t, dir, true)
	for name, want := range map[string]string{"@1": before, "@before": before, "@2": after} {
		if got := reportOf(t, dir+name); got != want {
			t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
		}
	}
	sweep("report", dir+"@3").want(t, 2, "has 2 answers", "sweep log")
	sweep("replay", dir+"@1").want(t, 2, "latest run")
	runInto(t, dir, "run", smallGrid, "--label", "7").want(t, 2, "cannot be a number")
	sameFiles(t, snapshot(t, dir, true), files)
}

func TestAFolderWithAnAtSignInItsNameComesFirst(t *testing.T) {
	dir, before, _ := twoAnswers(t)
	own := runInto(t, dir+"@before", "run", smallGrid, "--seed", "9", "--format", "csv").want(t, 0).stdout
	if own == before || reportOf(t, dir+"@before") != own || reportOf(t, dir+"@before@1") != own {
		t.Error("the folder was taken for a label")
	}
}

func TestReportWritesAnEarlierAnswerAsItWas(t *testing.T) {
	dir, first := t.TempDir(), t.TempDir()
	sweep("balance", writeFile(t, t.TempDir(), "x.toml", smallGrid), "--out", dir).want(t, 0)
	want := results(t, dir)
	runInto(t, dir, "run", "game = 'battleship'\ngames_per_cell = 5").want(t, 0)
	sweep("report", dir+"@1", "--out", first).want(t, 0)
	got := results(t, first)
	contains(t, got["report.html"], "balance")
	want["report.html"] = got["report.html"] // only the latest answer keeps its sample games
	sameFiles(t, got, want)

	other, _ := runFile(t, "run", smallGrid)
	sweep("report", dir+"@1", "--out", other).want(t, 2, "is a run folder")
}

func TestDiffOfAFolderComparesItsLastTwoAnswers(t *testing.T) {
	dir, before, after := twoAnswers(t)
	out := t.TempDir()
	table := sweep("diff", dir, "--format", "csv", "--out", out).want(t, 0, "Comparing "+dir+"@1 with "+dir+"@2").stdout
	moved, was, now := parseCSV(t, table), parseCSV(t, before), parseCSV(t, after)
	if len(moved) != len(was) {
		t.Fatalf("got\n%s", table)
	}
	for _, cell := range moved {
		i := int(cell.number(t, "old_cell")) - 1
		cell.columns(t, "old="+was[i]["score"], "new="+now[i]["score"])
	}
	if readFile(t, out, "diff.csv") != table || sweep("diff", dir+"@before", dir, "--format", "csv").want(t, 0).stdout != table {
		t.Error("the file, or the diff of the answers by name, is another table")
	}
	contains(t, readFile(t, out, "plots", "change_score.svg"), "<svg")
	contains(t, readFile(t, out, "report.html"), "What moved", "<img")
	sweep("diff", dir, "--check").want(t, 3)
}

func TestBalanceAfterARunJudgesOnAllOfItsGamesAndPlaysNone(t *testing.T) {
	const file = "game = 'ctf'\ngames_per_cell = 2000\nmax_games = 2000\n[grid]\nammo = [1, 3]"
	dir, run := runFile(t, "run", file, "--format", "csv")
	runInto(t, dir, "balance", file).want(t, 0, "Played no games")
	judged := parseCSV(t, readFile(t, dir, "summary.csv"))
	for i, cell := range parseCSV(t, run.stdout) {
		judged[i].columns(t, "games=2000", "wins="+cell["wins"])
	}
	if reportOf(t, dir+"@1") != run.stdout {
		t.Error("the answer of the run is lost")
	}
}

func TestImportedGamesOutliveTheirFileAndALaterRun(t *testing.T) {
	root := t.TempDir()
	file := writeFile(t, root, "x.csv", "ammo,winner\n"+strings.Repeat("2,attacker\n2,defender\n3,attacker\n", 4))
	writeFile(t, root, "x.toml", smallGrid)
	imported := start(t, root, "import", "x.csv", "--by", "ammo", "--no-plots", "--format", "csv").wait().want(t, 0).stdout
	remove(t, file)
	start(t, root, "run", "x.toml", "--no-plots").wait().want(t, 0)
	dir := filepath.Join(root, "results", "x")
	if got := reportOf(t, dir+"@1"); got != imported {
		t.Errorf("got\n%s\nwant\n%s", got, imported)
	}
	sweep("diff", dir+"@1", dir+"@1").want(t, 0)
}
