//go:build full && unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study/catalog"
)

// smallStudies is a file that every study answers in a moment.
const smallStudies = `game = "ctf"
games_per_cell = 40
max_games = 64
[grid]
ammo = [2, 3]
turn_limit = 20
[audit]
ladder = { attacker = ["random", "textbook"], defender = ["random", "textbook"] }
budget = 400
[tune]
budget = 2000
[rate]
budget = 200
`

// smallPatch is a file whose sheet, smallSheet, gives the attackers too little ammo.
const (
	smallPatch = "game = 'ctf'\nsheets.ranks = { file = 'ranks.csv', vary.ammo = 3 }\ngoals.score.min = 0.45\npatch.budget = 8000\n"
	smallSheet = "rank,ammo\nmajor,1\nlieutenant,1\nprivate,1\n"
)

// paste runs a command in a shell, as a user would who had copied it.
func paste(t *testing.T, dir, command string) output {
	t.Helper()
	self, _ := os.Executable()
	return startProgram(t, dir, []string{asSweep + "=1"}, "sh", "-c", `sweep() { "$0" "$@"; }; `+command, self).wait()
}

// awayFromHome returns a folder to run from, which holds the file's folder and the run's.
func awayFromHome(t *testing.T, experiment string) (here, file, out string) {
	here = t.TempDir()
	if err := os.Mkdir(filepath.Join(here, "my game"), 0o777); err != nil {
		t.Fatal(err)
	}
	file = filepath.Join("my game", "it's.toml")
	writeFile(t, here, file, experiment)
	return here, file, filepath.Join("runs", "first try")
}

func recall(t *testing.T, dir string) *driver.Result {
	t.Helper()
	result, err := new(driver.Driver).Recall(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryStudysNextCommandWorksAsItIsPrinted(t *testing.T) {
	for _, kind := range catalog.Studies {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			experiment := smallStudies
			if kind.Name == "compare" || kind.Name == "rate" {
				experiment += "[agents]\nattacker = ['textbook', 'hunter']\ndefender = ['textbook', 'sentinel']\n"
			}
			if kind.Name == "balance" || kind.Name == "tune" { // which suggest nothing while all is undecided
				experiment += "[goals]\nscore = { min = 0.01 }\nshots = { max = 8.9 }\n"
			}
			if kind.Name == "patch" {
				experiment = smallPatch
			}
			here, file, out := awayFromHome(t, experiment)
			sheet := writeFile(t, filepath.Join(here, "my game"), "ranks.csv", smallSheet)
			start(t, here, kind.Name, file, "--out", out, "--set", "shields=1", "--no-plots").wait().want(t, 0)
			dir := filepath.Join(here, out)
			first := recall(t, dir)
			if first.Next == nil || !first.Next.Inside {
				t.Fatalf("the next step is %+v", first.Next)
			}
			command := first.Next.Command
			t.Log(command)
			pasted := paste(t, dir, command).want(t, 0)
			if !strings.Contains(command, "my game") { // it shows a game, or asks of another file
				return
			}
			second, added := recall(t, dir), 1
			applies := strings.Contains(command, "--apply")
			if applies { // which gives the same answer
				added = 0
			}
			if changed := readFile(t, sheet) != smallSheet; changed != applies || applies != (kind.Name == "patch") {
				t.Errorf("the sheet is now %q", readFile(t, sheet))
			}
			if second.Number != first.Number+added || !exists(dir, "report.html") || exists(dir, "results") || exists(here, "my game", "results") {
				t.Errorf("it did not answer in the same folder:\n%s", pasted.stderr)
			}
			if second.Study == first.Study && !strings.Contains(pasted.stderr, "; reused ") {
				t.Errorf("it did not keep the games:\n%s", pasted.stderr)
			}
		})
	}
}

func TestTheCommandInAWarningFinishesTheRun(t *testing.T) {
	for _, inside := range []bool{false, true} {
		here, file, out := awayFromHome(t, gated)
		home := filepath.Join(here, "my game")
		writeFile(t, here, file, strings.Replace(gated, "[external]", "[external]\nignore = ['go', 'waiting']", 1))
		// The probe plays only the first few games, so the time runs out at the last.
		stopped := start(t, here, "run", file, "--out", out, "--time", "1s", "--workers", "1", "--no-plots").wait().want(t, 0)
		writeFile(t, home, "go", "")
		from, warnings := here, stopped.stderr
		if inside {
			from = filepath.Join(here, out)
			warnings = strings.Join(recall(t, from).WarningTexts(answer.Inside), "\n")
		}
		_, command, _ := strings.Cut(warnings, ": sweep run ")
		command, _, _ = strings.Cut(command, "\n")
		paste(t, from, "sweep run "+command).want(t, 0, "; reused ")
		if recall(t, filepath.Join(here, out)).Unfinished {
			t.Errorf("sweep run %s did not finish the run", command)
		}
	}
}
