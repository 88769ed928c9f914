//go:build unix && full

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const smallBrief = `game = "ctf"
[grid]
ammo = { from = 1, to = 6 }
board_size = { from = 6, to = 12 }
start = ["sides", "random"]
[goals]
score = { min = 0.4, max = 0.6 }
turns = { max = 30 }
[tune]
budget = 60_000
keep = 2
`

func TestTuneGivesTheSameBytesHoweverItIsPlayed(t *testing.T) {
	t.Parallel()
	f := newFarm(t, smallBrief)
	f.worker()
	f.finishes(f.coordinator("tune"), "tune", "--workers", "3")

	dir := filepath.Join(f.dir, "local-tune")
	want := snapshot(t, dir, false)
	sweep("report", dir, "--no-plots").want(t, 0)
	sameFiles(t, snapshot(t, dir, false), want)
	for _, name := range []string{"tune.csv", "trials.csv", "slices.csv", "tuned.toml"} {
		if readFile(t, f.dir, "tune", name) != want[name] {
			t.Errorf("%s differs on a cluster", name)
		}
	}
	o := sweep("tune", filepath.Join(f.dir, "x.toml"), "--out", dir, "--check", "--format", "csv").want(t, 0, "Played no games")
	if o.stdout != want["tune.csv"] {
		t.Errorf("standard output is not tune.csv:\n%s", o.stdout)
	}
	contains(t, readFile(t, dir, "plots", "finalists.svg"), "final check")
	contains(t, readFile(t, dir, "plots", "slices_attacker_score.svg"), "one key moved")
	trial := parseCSV(t, want["trials.csv"])[3]
	sweep("replay", dir, "--cell", trial["cell"], "--game", "1").want(t, 0)
}

// This game refuses most of its settings, and its bot crashes at the level that
// would score best.
const fussyGame = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "play":
        x = message["settings"]["x"]
        if type(x) is not int or x > 2:
            answer["error"] = "x is too large"
        else:
            answer.update(winners=["player"] if message["seed"] % 10 < 4 + x else [], end="over", metrics={})
    print(json.dumps(answer), flush=True)
`

const fussyBot = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "start" and message["params"]["level"] == 2:
        sys.exit(1)
    if "moves" in message:
        answer["move"] = message["moves"][0]
    print(json.dumps(answer), flush=True)
`

func TestTuneGoesOnPastACommandThatRefuses(t *testing.T) {
	needPython(t)
	dir, out := t.TempDir(), t.TempDir()
	writeFile(t, dir, "game.py", fussyGame)
	file := writeFile(t, dir, "x.toml", `game = "external"
[external]
command = ["python3", "game.py"]
sides = ["player"]
ends = ["over"]
[grid]
x = { from = 0, to = 9 }
[tune]
maximize = "score"
budget = 6000`)
	o := sweep("tune", file, "--out", out, "--no-plots", "--workers", "1").want(t, 0)
	contains(t, strings.Join(strings.Fields(o.stdout+o.stderr), " "), "the search recommends x=2.", "Play failed in 7 cells", "x is too large")
	// The file that it writes finds the game from the run folder.
	o = sweep("run", filepath.Join(out, "tuned.toml"), "--out", t.TempDir(), "--no-plots", "--format", "csv").want(t, 0)
	parseCSV(t, o.stdout)[0].columns(t, "x=2")
}

func TestADryRunOfTuneCountsNoCells(t *testing.T) {
	file := filepath.Join(projectRoot, "configs", "tune-ctf.toml")
	o := sweep("tune", file, "--out", t.TempDir(), "--dry-run").want(t, 0)
	contains(t, o.stdout, "cells    chosen by the search\n", "up to 500,000 games")
}

func TestTuneDoesNotWinByCrashingABot(t *testing.T) {
	needPython(t)
	dir := t.TempDir()
	writeFile(t, dir, "bot.py", fussyBot)
	file := writeFile(t, dir, "x.toml", `game = "ctf"
[grid]
turn_limit = 2
[agents]
defender = "bot"
[variants.bot]
command = ["python3", "bot.py"]
params.level = [0, 1, 2]
[tune]
maximize = "score"
budget = 300`)
	o := sweep("tune", file, "--out", t.TempDir(), "--no-plots", "--workers", "1", "--format", "csv").want(t, 0)
	rows := parseCSV(t, o.stdout)
	if len(rows) != 2 || rows[0]["bot.level"] == "2" || rows[1]["bot.level"] == "2" {
		t.Errorf("got %v", rows)
	}
}

func TestAnInterruptedTuneReportsAndResumes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := writeFile(t, dir, "x.toml", strings.Replace(smallBrief, "budget = 60_000", "budget = 1e9\nmaximize = 'kills'", 1))
	p := start(t, dir, "tune", "x.toml", "--out", "out", "--workers", "1", "--no-plots")
	eventually(t, "a few batches", func() bool { return journalLines(filepath.Join(dir, "out")) > 200 })
	if err := p.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	p.wait()
	o := sweep("report", filepath.Join(dir, "out"), "--no-plots").want(t, 0)
	contains(t, strings.Join(strings.Fields(o.stdout+o.stderr), " "), "No setting has been checked yet. The search's best so far", "This run is unfinished")

	resumed := sweep("tune", file, "--out", filepath.Join(dir, "out"), "--games", "15000", "--no-plots", "--format", "csv").want(t, 0, "reused")
	fresh := sweep("tune", file, "--out", t.TempDir(), "--games", "15000", "--no-plots", "--format", "csv").want(t, 0)
	if resumed.stdout != fresh.stdout {
		t.Errorf("resumed:\n%s\nfresh:\n%s", resumed.stdout, fresh.stdout)
	}
}

func TestTuneJudgesOnlyTheSeatsThatAreTaken(t *testing.T) {
	needPython(t)
	dir := t.TempDir()
	writeFile(t, dir, "eights.py", readFile(t, projectRoot, "configs", "cards", "eights.py"))
	file := writeFile(t, dir, "x.toml", readFile(t, projectRoot, "configs", "cards", "eights.toml")+"[tune]\nacross = ['south', 'west']\nkeep = 1")
	o := sweep("tune", file, "--games", "600", "--out", t.TempDir(), "--no-plots").want(t, 0)
	text := strings.Join(strings.Fields(o.stdout), " ")
	contains(t, text, "south's score is ", "west's score is ", " others.")
	if strings.Contains(text, " 0.0% (") {
		t.Errorf("an empty seat has a score:\n%s", o.stdout)
	}
}
