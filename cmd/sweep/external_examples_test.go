//go:build full

package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestThePythonShooterEqualsSmart(t *testing.T) {
	needPython(t)
	for _, workers := range []string{"1", "3"} {
		rows := example(t, "bots/smart.toml").ask("run", "--games", "40", "--workers", workers, "--set", "board_size=[6, 10]").clean(t)
		if len(rows) != 4 {
			t.Fatalf("there are %d rows, want 4", len(rows))
		}
		for pair := range slices.Chunk(rows, 2) {
			pair[1].columns(t, "shooter=python")
			pair[1]["cell"], pair[1]["shooter"] = pair[0]["cell"], "smart"
			if !maps.Equal(pair[0], pair[1]) {
				t.Errorf("on %s workers, smart has\n%v\nand the bot\n%v", workers, pair[0], pair[1])
			}
		}
	}
}

func TestThePythonAttackerCaptures(t *testing.T) {
	needPython(t)
	b := example(t, "bots/raider.toml")
	for _, r := range b.ask("run", "--games", "20").clean(t) {
		if r.number(t, "end_captured") == 0 {
			t.Errorf("%s never took the flag", r["attacker"])
		}
	}
	sweep("check", b.file, "--games", "3", "--set", "raider.reserve=1").want(t, 0).prints(t, "ok      bot raider")
}

func TestTheCardGameAnswersEveryQuestion(t *testing.T) {
	needPython(t)
	b := example(t, "cards/eights.toml")
	sweep("run", b.file, "--out", b.out, "--games", "100", "--set", "hand_size=[3, 5]").want(t, 0)
	rows := parseCSV(t, readFile(t, b.out, "summary.csv"))
	rows[0].columns(t, "south=none", "wins_south=0", "wins_west=0")
	if share := rows[2].number(t, "draw_share_mean"); rows[2].number(t, "wins_west") == 0 || share <= 0 || share >= 1 {
		t.Errorf("four players gave %v", rows[2])
	}
	if charts, _ := filepath.Glob(filepath.Join(b.out, "plots", "*.svg")); len(charts) == 0 {
		t.Error("there are no charts")
	}
	sweep("replay", b.out, "--view", "east").want(t, 0).prints(t, "The deal.", "north ## ## ##\n", "Game over")

	verdicts := b.ask("balance", "--games", "100", "--set", "hand_size=5").clean(t)
	if len(verdicts) != 3 || verdicts[0]["verdict"] == "" {
		t.Errorf("balance gave %v", verdicts)
	}
	b.ask("run", "--set", "hand_size=30").want(t, 2, "deal them 1 to 51 cards")

	rivals := example(t, "cards/rivals.toml")
	pairs := rivals.ask("compare", "--games", "60").clean(t)
	if len(pairs) != 6 {
		t.Fatalf("four agents make 6 pairs, not %d", len(pairs))
	}
	pairs[0].columns(t, "opponent=careful")
	sweep("check", rivals.file, "--set", "north=first").want(t, 0).prints(t, "ok      game eights", "ok      bot first")
}

func TestTheGoGameWorksFromItsOwnModule(t *testing.T) {
	t.Parallel()
	dir, out := filepath.Join(projectRoot, "configs", "pig"), t.TempDir()
	for file, limit := range map[string]int{"game.go": 100, "steady.go": 30} {
		if lines := strings.Count(readFile(t, dir, file), "\n"); lines >= limit {
			t.Errorf("%s has %d lines, and should have under %d", file, lines, limit)
		}
	}
	goTool(t, dir, "test", ".")
	rows := goTool(t, dir, "run", ".", "balance", "pig.toml", "--out", out, "--no-plots", "--format", "csv").clean(t)
	rows[0].columns(t, "head_start=0", "verdict=too_high")
	if !slices.ContainsFunc(rows, func(r row) bool { return r["verdict"] == "balanced" }) {
		t.Error("no head start is fair")
	}
	goTool(t, dir, "run", ".", "replay", out).prints(t, "first banks", "Game over")
}

func TestConnectFourWorksFromItsOwnModule(t *testing.T) {
	t.Parallel()
	dir, program := filepath.Join(projectRoot, "configs", "connect4"), filepath.Join(t.TempDir(), "connect4")
	goTool(t, dir, "test", ".")
	goTool(t, dir, "build", "-o", program)
	connect4 := func(args ...string) output { return startProgram(t, dir, nil, program, args...).wait().want(t, 0) }

	one, two := t.TempDir(), t.TempDir()
	connect4("run", "connect4.toml", "--games", "8", "--no-plots", "--workers", "1", "--out", one)
	connect4("run", "connect4.toml", "--games", "8", "--no-plots", "--workers", "2", "--out", two)
	if readFile(t, one, "summary.csv") != readFile(t, two, "summary.csv") {
		t.Error("the search plays other games on two workers")
	}
	connect4("replay", one).prints(t, "first plays", "1234567", "Game over")
}

func TestTheTutorialsQuoteTheExamples(t *testing.T) {
	var examples string
	for _, folder := range []string{"bots", "cards", "pig", "connect4", "siege"} {
		files, _ := filepath.Glob(filepath.Join(projectRoot, "configs", folder, "*.*"))
		for _, file := range files {
			examples += readFile(t, file)
		}
	}
	flat := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for _, page := range []string{"games/bots.md", "games/external-games.md", "games/go-games.md", "games/search.md", "games/simulators.md"} {
		blocks := regexp.MustCompile("(?s)```(?:python|go|toml)\\s(.*?)```").FindAllStringSubmatch(readFile(t, projectRoot, "docs", page), -1)
		if len(blocks) == 0 {
			t.Errorf("%s quotes no code", page)
		}
		for _, block := range blocks {
			if !strings.Contains(flat(examples), flat(block[1])) {
				t.Errorf("%s has code that no example has:\n%s", page, block[1])
			}
		}
	}
}

func TestTheExternalStarterPlays(t *testing.T) {
	needPython(t)
	dir := t.TempDir()
	writeFile(t, dir, "game.py", "mine")
	start(t, dir, "init", "external").wait().want(t, 2, "game.py already exists")
	if left, _ := os.ReadDir(dir); len(left) != 1 || readFile(t, dir, "game.py") != "mine" {
		t.Errorf("a refused init left %v", left)
	}
	dir = t.TempDir()
	start(t, dir, "init", "external").wait().want(t, 0, "Wrote external.toml and game.py")
	b := bench{file: filepath.Join(dir, "external.toml"), out: t.TempDir()}
	rows := b.ask("run", "--games", "200", "--set", "second=bold").clean(t)
	if rows[0].number(t, "wins") <= rows[3].number(t, "wins") {
		t.Errorf("the second side's head start does not help it: %v", rows)
	}
	sweep("replay", b.out).want(t, 0).prints(t, "second is on square", "Game over")
}
