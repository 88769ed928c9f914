package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const smallGrid = `game = "ctf"
games_per_cell = 300
[grid]
ammo = [1, 3]
shields = { from = 0, to = 2 }
`

// runFile runs a command on an experiment in a folder of its own, with no plots.
func runFile(t testing.TB, command, file string, flags ...string) (dir string, o output) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	return dir, runInto(t, dir, command, file, flags...)
}

func runInto(t testing.TB, dir, command, file string, flags ...string) output {
	t.Helper()
	return sweep(append([]string{command, writeFile(t, t.TempDir(), "x.toml", file), "--out", dir, "--no-plots"}, flags...)...)
}

func summaryOf(t testing.TB, file string, flags ...string) []row {
	t.Helper()
	_, o := runFile(t, "run", file, append(flags, "--format", "csv")...)
	return parseCSV(t, o.want(t, 0).stdout)
}

// snapshot returns a folder's files by name. Unless all are asked for, it leaves out those
// that depend on the clock: the journals, and the history's entries.
func snapshot(t testing.TB, dir string, all bool) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		isTimed := strings.HasPrefix(path, "store/journal-") || strings.HasSuffix(path, "/entry.json")
		if err == nil && !entry.IsDir() && (all || !isTimed) {
			files[path] = readFile(t, dir, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// results returns a run folder's files, without its store.
func results(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := snapshot(t, dir, false)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "store/") })
	return files
}

func sameFiles(t testing.TB, got, want map[string]string) {
	t.Helper()
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s differs", name)
		}
	}
	if len(got) != len(want) {
		t.Errorf("files %q, want %q", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func TestWorkersChangeNoByte(t *testing.T) {
	file := writeFile(t, t.TempDir(), "x.toml", smallGrid+"[agents]\nattacker = ['textbook', 'random']\n")
	for _, args := range [][]string{
		{"run", "--per-game"}, {"run", "--games", "3", "--no-plots"}, {"balance", "--games", "2000", "--no-plots", "--set", "attacker=textbook"}, {"compare", "--no-plots"},
	} {
		var want map[string]string
		for _, workers := range []string{"1", "2", "7"} {
			dir := t.TempDir()
			sweep(append(args, file, "--out", dir, "--workers", workers)...).want(t, 0)
			if want == nil {
				want = snapshot(t, dir, false)
			}
			sameFiles(t, snapshot(t, dir, false), want)
		}
	}
}

func TestCellsKeepTheirWinsWhenTheGridIsEdited(t *testing.T) {
	dir, o := runFile(t, "run", smallGrid, "--format", "csv")
	const edited = "game = 'ctf'\ngames_per_cell = 300\n[grid]\nshields = [2, 1, 0]\nturn_limit = 50\nammo = [1, 2, 3]"
	resumed := runInto(t, dir, "run", edited, "--format", "csv").want(t, 0, "Played 900 games", "reused 1,800")
	wins := map[string]string{}
	for _, r := range summaryOf(t, edited) {
		wins[r["ammo"]+" "+r["shields"]] = r["wins"]
	}
	for _, r := range slices.Concat(parseCSV(t, o.stdout), parseCSV(t, resumed.stdout)) {
		if want := wins[r["ammo"]+" "+r["shields"]]; r["wins"] != want {
			t.Errorf("ammo %s, shields %s: %s wins, and %s in a fresh run", r["ammo"], r["shields"], r["wins"], want)
		}
	}
}

func TestSummaryColumns(t *testing.T) {
	dir, o := runFile(t, "run", "game = 'ctf'\nside = 'defender'\ngames_per_cell = 358\n[grid]\nmajor.vision = 3", "--format", "csv")
	const want = "cell,major.vision,attacker,defender,side,games,wins,losses,draws,win_rate,win_rate_low,win_rate_high,score,score_low,score_high," +
		"wins_attacker,wins_defender,turns_mean,turns_sd,turns_min,turns_median,turns_max,shots_mean,shots_sd,shots_min,shots_median,shots_max," +
		"blocks_mean,blocks_sd,blocks_min,blocks_median,blocks_max,kills_mean,kills_sd,kills_min,kills_median,kills_max," +
		"end_captured,end_out_of_ammo,end_timeout,shortest_game,longest_game,first_captured,first_out_of_ammo,first_timeout,score_attacker,score_defender\n"
	if !strings.HasPrefix(o.stdout, want) || o.stdout != readFile(t, dir, "summary.csv") {
		t.Fatalf("got %s", o.stdout)
	}
	r := parseCSV(t, o.stdout)[0]
	if r["side"] != "defender" || r["wins"] != r["wins_defender"] || r["losses"] != r["end_captured"] || r["score_low"] != r["win_rate_low"] {
		t.Errorf("got %v", r)
	}
	var summary struct{ Cells []map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(readFile(t, dir, "summary.json")), &summary); err != nil {
		t.Fatal(err)
	}
	for column, field := range r {
		if got := strings.Trim(string(summary.Cells[0][column]), `"`); got != field && (got != "null" || field != "") {
			t.Errorf("%s is %s in JSON and %s in CSV", column, got, field)
		}
	}
}

func TestExtremeResultsAreFinite(t *testing.T) {
	for _, file := range []string{
		"game = 'ctf'\ngames_per_cell = 20\n[grid]\nammo = 0\nshields = [0, 1]\nwalls = [0, 1]", "game = 'battleship'\ngames_per_cell = 20",
		"game = 'duel'\ngames_per_cell = 20\n[grid]\nturn_limit = 1", "game = 'ctf'\ngames_per_cell = 1",
	} {
		dir, o := runFile(t, "run", file)
		o.want(t, 0, "interval is wider than")
		for name, text := range snapshot(t, dir, false) {
			if strings.Contains(text+o.stdout, "NaN") || strings.Contains(text+o.stdout, "Inf") {
				t.Errorf("%q: %s or the table is not finite", file, name)
			}
		}
		if r := parseCSV(t, readFile(t, dir, "summary.csv"))[0]; r.number(t, "score_high") <= r.number(t, "score_low") || r["games"] == "1" && r["turns_sd"] != "0" {
			t.Errorf("%q: %v", file, r)
		}
	}
}

func TestPerGameRowsAddUpAndReplay(t *testing.T) {
	for game, length := range map[string]string{"ctf": "turns", "battleship": "shots", "duel": "turns"} {
		file := fmt.Sprintf("game = %q\ngames_per_cell = 100\n[grid]\nboard_size = [12, 13]", game)
		dir, _ := runFile(t, "run", file, "--games", "40")
		runInto(t, dir, "run", file, "--per-game").want(t, 0)
		games, cell := parseCSV(t, readFile(t, dir, "games.csv")), parseCSV(t, readFile(t, dir, "summary.csv"))[1]
		if len(games) != 200 {
			t.Fatalf("%s: %d rows", game, len(games))
		}
		wins, starts := 0, map[string]bool{}
		for i, g := range games[100:] {
			events := strings.Split(strings.TrimSpace(sweep("replay", dir, "--cell", "2", "--game", g["game"], "--format", "json").want(t, 0).stdout), "\n")
			end := events[len(events)-1]
			if g["cell"] != "2" || g["game"] != fmt.Sprint(i+1) || !strings.Contains(end, fmt.Sprintf(`"reason":%q,%q:%s`, g["reason"], length, g[length])) {
				t.Fatalf("%s: the row %v replays to %s", game, g, end)
			}
			if starts[events[0]] = true; g["winner"] == cell["side"] {
				wins++
			}
		}
		if fmt.Sprint(wins) != cell["wins"] || len(starts) < 95 {
			t.Errorf("%s: %d wins against the summary's %s, from %d different starts", game, wins, cell["wins"], len(starts))
		}
		at := func(column string) row { return games[100+int(cell.number(t, column))-1] }
		first := slices.IndexFunc(games[100:], func(g row) bool { return g["reason"] == games[199]["reason"] })
		if at("shortest_game")[length] != cell[length+"_min"] || at("longest_game")[length] != cell[length+"_max"] || cell["first_"+games[199]["reason"]] != fmt.Sprint(first+1) {
			t.Errorf("%s: the odd games are misnumbered in %v", game, cell)
		}
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	dir, _ := runFile(t, "run", smallGrid)
	before := snapshot(t, dir, true)
	for _, c := range []struct {
		file, says string
		flags      []string
	}{
		{"game = 'ctf'\n[grid]\namo = 3", `x.toml:3: grid.amo: ctf has no such parameter; did you mean "ammo"?`, nil},
		{"game = 'ctf'\n[agents]\nattacker = 'textbok'", `x.toml:3: agents.attacker: no policy or variant for attacker is called "textbok"; did you mean "textbook"?`, nil},
		{"game = 'ctf'\nammo = 3\n[grid]", "x.toml:2: ammo: move this line below [grid]", nil},
		{"game = 'ctf'\n[grid]\nboard_size = [10, 3]\nwalls = 5", "cell 2 (board_size=3)", nil},
		{"game = 'battleship'\n[grid]\nfleet = [5, 4, 3]", `"5 4 3 3 2"`, nil},
		{smallGrid + "[plots.p]\nkind = 'line'\nx = 'amo'", "x.toml:8", nil},
		{smallGrid, "--games 0", []string{"--games", "0"}},
		{smallGrid, "--seed -1", []string{"--seed", "-1"}},
		{smallGrid, "--workers 0", []string{"--workers", "0"}},
		{smallGrid, `did you mean "csv"`, []string{"--format", "cvs"}},
		{smallGrid, "sweep run --help", []string{"--nope"}},
		{smallGrid, "fresh", []string{"--fresh", "--reuse-stale"}},
	} {
		runInto(t, dir, "run", c.file, c.flags...).want(t, 2, c.says)
	}
	runInto(t, dir, "compare", smallGrid).want(t, 2, "nothing to compare")
	runInto(t, filepath.Join(dir, "summary.csv"), "run", smallGrid).want(t, 2, "cannot use the folder")
	sweep("run", filepath.Join(dir, "absent.toml")).want(t, 2, "no such file")
	sweep("run").want(t, 2, "sweep run FILE")
	sweep("rnu").want(t, 2, "run")
	sweep("report", t.TempDir()).want(t, 2, "not a run folder")
	sweep("replay", dir, "--cell", "7").want(t, 2, "cells 1 to 6")
	sweep("replay", dir, "--game", "301").want(t, 2, "games 1 to 300")
	sweep("replay", dir, "--view", "defnder").want(t, 2, `"defender"`)
	if o := runInto(t, dir, "run", smallGrid, "--dry-run", "--games", "1000").want(t, 0); !strings.Contains(o.stdout, "to play  4,200 games") {
		t.Errorf("the dry run says:\n%s", o.stdout)
	}
	sameFiles(t, snapshot(t, dir, true), before)
}

func TestUsersTextStaysText(t *testing.T) {
	const name = `=1,"2"|<script>x</script>*../../up`
	quoted, _ := json.Marshal(name)
	root := t.TempDir()
	file := writeFile(t, root, "x.toml", fmt.Sprintf(`game = "ctf"
title = "<script>\u001b[31m|\n# [a](b)"
max_games = 50
[agents]
attacker = [%s, "random"]
[variants.%[1]s]
policy = "textbook"
[plots."../../escape"]
kind = "bars"`, quoted))
	dir := filepath.Join(root, "a", "out")
	o := sweep("compare", file, "--out", dir).want(t, 0)
	if strings.Contains(o.stdout+o.stderr, "\x1b") {
		t.Error("an escape code reached the terminal")
	}
	if got := parseCSV(t, readFile(t, dir, "summary.csv"))[0]["attacker"]; got != "'"+name || parseCSV(t, readFile(t, dir, "compare.csv"))[0]["a"] != got {
		t.Errorf("the CSV has %q", got)
	}
	for path, text := range snapshot(t, root, false) {
		if path != "x.toml" && !strings.HasPrefix(path, "a/out/") {
			t.Errorf("%s lies outside the run folder", path)
		}
		if ext := filepath.Ext(path); (ext == ".md" || ext == ".svg" || ext == ".html") && strings.Contains(text, "<script>x") {
			t.Errorf("%s has live markup", path)
		}
	}
	if md := readFile(t, dir, "summary.md"); !strings.HasPrefix(md, "# &lt;script&gt;\ufffd\\[31m\\| \\# \\[a\\](b)\n") || !strings.Contains(md, `| =1,"2"\|&lt;script&gt;x&lt;/script&gt;\*../../up |`) {
		t.Errorf("summary.md:\n%s", md)
	}
}

func TestTerminalTables(t *testing.T) {
	_, pivot := runFile(t, "run", smallGrid)
	_, large := runFile(t, "run", smallGrid, "--set", "walls={from=0,to=9}", "--games", "20")
	_, shots := runFile(t, "run", "game = 'battleship'\ngames_per_cell = 100")
	for table, phrases := range map[string][]string{
		pivot.stdout: {"300 games a cell", "attacker win rate, with 95% intervals", `ammo \ shields`, "Nearest to fair (50%)"},
		large.stdout: {"The 12 cells nearest 50%", "captured  out_of_ammo  timeout", "summary.csv has all 60 cells"},
		shots.stdout: {"cell  games", "mean shots", "mean board_pct", "sunk"},
	} {
		for _, phrase := range phrases {
			if !strings.Contains(strings.ReplaceAll(table, "\n  ", " "), phrase) {
				t.Errorf("no %q in:\n%s", phrase, table)
			}
		}
	}
}
