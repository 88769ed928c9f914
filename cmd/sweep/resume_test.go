//go:build full

package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAnInterruptedOrKilledRunResumesToTheSameBytes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C on Windows")
	}
	root := t.TempDir()
	writeFile(t, root, "x.toml", smallGrid)
	dir := filepath.Join(root, "results", "x")
	// Far too many games to finish, so that the signal always finds it playing.
	endless := []string{"run", "x.toml", "--no-plots", "--games", "1e9"}

	first := start(t, root, endless...)
	eventually(t, "a stored block", func() bool { return journalLines(dir) >= 2 })
	start(t, root, endless...).wait().want(t, 2, "another sweep is using")
	sweep("report", dir).want(t, 2, "another sweep is using")
	if err := first.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	first.wait().want(t, 130, "Run the same command to go on")
	sweep("report", dir, "--no-plots").want(t, 0, "unfinished")

	stored := journalLines(dir)
	second := start(t, root, endless...)
	eventually(t, "another block", func() bool { return journalLines(dir) > stored })
	second.kill()

	start(t, root, "run", "x.toml", "--no-plots", "--games", "7000").wait().want(t, 0, "reused")
	fresh, _ := runFile(t, "run", smallGrid, "--games", "7000")
	sameFiles(t, results(t, dir), results(t, fresh))
}

func TestADamagedLineIsReportedAndPlayedAgain(t *testing.T) {
	dir, _ := runFile(t, "run", smallGrid, "--workers", "1")
	want := results(t, dir)
	lines := strings.SplitAfter(readFile(t, dir, "store", "journal-0001.jsonl"), "\n")
	lines[2] = strings.Replace(lines[2], `"games":`, `"games":1`, 1)
	writeFile(t, dir, "store/journal-0001.jsonl", strings.Join(lines, ""))
	runInto(t, dir, "run", smallGrid).want(t, 0, "1 damaged line", "journal-0001.jsonl:3", "reused")
	sameFiles(t, results(t, dir), want)
}

func TestFreshReusesNothingAndLosesNoOtherCell(t *testing.T) {
	dir, _ := runFile(t, "run", smallGrid)
	if o := runInto(t, dir, "run", smallGrid, "--fresh", "--set", "ammo=1").want(t, 0, "Played 900 games"); strings.Contains(o.stderr, "reused") {
		t.Error(o.stderr)
	}
	runInto(t, dir, "run", smallGrid).want(t, 0, "Played no games")
}

func TestOnlyDerivedFilesThatNoLongerMatchAreRemoved(t *testing.T) {
	dir := t.TempDir()
	file := writeFile(t, t.TempDir(), "x.toml", smallGrid)
	sweep("run", file, "--out", dir, "--per-game").want(t, 0)
	mine := writeFile(t, dir, "plots/mine.png", "mine")
	whole := results(t, dir)

	sweep("run", file, "--out", dir, "--no-plots").want(t, 0)
	sameFiles(t, results(t, dir), whole)
	if err := os.Remove(filepath.Join(dir, "report.html")); err != nil {
		t.Fatal(err)
	}
	sweep("report", dir).want(t, 0)
	sameFiles(t, results(t, dir), whole)

	sweep("run", file, "--out", dir, "--no-plots", "--set", "ammo=2").want(t, 0)
	for name := range results(t, dir) {
		if name == "games.csv" || name == "effects.csv" || name == "report.html" || strings.HasPrefix(name, "plots/") && name != "plots/mine.png" {
			t.Errorf("%s outlived its run", name)
		}
	}
	if readFile(t, mine) != "mine" {
		t.Error("the user's file changed")
	}
}

func TestFreshRetiresTheComparisonsOfItsCells(t *testing.T) {
	const file = "game = 'ctf'\n[agents]\nattacker = ['textbook', 'random']"
	dir, first := runFile(t, "compare", file, "--games", "100")
	played, _, _ := strings.Cut(first.want(t, 0, "Played").stderr, " games in ")
	runInto(t, dir, "run", file, "--games", "100", "--fresh").want(t, 0)
	contains(t, runInto(t, dir, "compare", file, "--games", "100", "--dry-run").want(t, 0).stdout, "200 games\ntime")
	runInto(t, dir, "compare", file, "--games", "100").want(t, 0, played+" games in ")
	runInto(t, dir, "compare", file, "--games", "100").want(t, 0, "Played no games")
}

func TestNothingThatCannotBeMadeAgainIsLost(t *testing.T) {
	mine := t.TempDir()
	writeFile(t, mine, "summary.md", "mine")
	runInto(t, mine, "run", smallGrid).want(t, 2, "summary.md might be overwritten")
	sameFiles(t, snapshot(t, mine, true), map[string]string{"summary.md": "mine"})

	dir, _ := runFile(t, "run", smallGrid, "--per-game")
	games := readFile(t, dir, "games.csv")
	runInto(t, dir, "run", smallGrid, "--games", "400").want(t, 0, "the earlier games.csv is kept as")
	first := t.TempDir()
	sweep("report", dir+"@1", "--out", first, "--no-plots").want(t, 0)
	if readFile(t, first, "games.csv") != games {
		t.Error("the first answer's games.csv changed")
	}
}
