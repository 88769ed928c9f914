package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/study/catalog"
)

func contains(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%.3000s", phrase, text)
		}
	}
}

func TestInitWritesAFileThatRunsAndNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	for _, args := range [][]string{{"init"}, {"init", "Battleship"}, {"init", "duel"}} {
		start(t, dir, args...).wait().want(t, 0, "Wrote")
	}
	for _, game := range games() {
		name := game.Info.Name
		start(t, dir, "run", name+".toml", "--games", "20").wait().want(t, 0)
		contains(t, readFile(t, dir, "results", name, "report.html"), "<html")
		contains(t, sweep("list").want(t, 0).stdout, name)
		contains(t, sweep("list", name).want(t, 0).stdout, game.Info.Params[0].Name, game.Policies[0].Name, game.Info.Metrics[0].Name)

		// Every commented parameter works once its # is removed.
		_, rest, _ := strings.Cut(readFile(t, dir, name+".toml"), "at their defaults:\n")
		params, _, _ := strings.Cut(rest, "\n\n")
		summaryOf(t, "game = '"+name+"'\n[grid]"+strings.ReplaceAll("\n"+params, "\n# ", "\n"), "--games", "1")
	}
	writeFile(t, dir, "ctf.toml", "mine")
	if start(t, dir, "init").wait().want(t, 2, "never overwrites"); readFile(t, dir, "ctf.toml") != "mine" {
		t.Error("init overwrote a file")
	}
	sweep("list", "dual").want(t, 2, `"duel"`)
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for _, command := range []string{"run", "balance", "compare", "diff", "report", "replay", "play", "list", "init", "check", "worker", "merge"} {
		contains(t, sweep(command, "--help").want(t, 0).stdout, "Examples:\n  ")
	}
	contains(t, sweep("--version").want(t, 0).stdout, "sweep version")
	contains(t, sweep("completion", "bash").want(t, 0).stdout, "__start_sweep")
	contains(t, sweep("__complete", "list", "").want(t, 0).stdout, "battleship")
	contains(t, sweep("__complete", "run", "--format", "").want(t, 0).stdout, "markdown")
}

func TestTheExamplesInTheHelpEndWithAFairSetting(t *testing.T) {
	help, dir := sweep("--help").want(t, 0).stdout, t.TempDir()
	contains(t, help, "Ask a question:\n  run ", "Look at results:", "Start:", "Many machines:")
	_, examples, _ := strings.Cut(help, "Examples:\n")
	examples, _, _ = strings.Cut(examples, "\n\n")
	var last output
	for line := range strings.Lines(examples) {
		command, _, _ := strings.Cut(strings.ReplaceAll(line, `"`, ""), "#")
		last = start(t, dir, strings.Fields(command)[1:]...).wait().want(t, 0)
	}
	contains(t, last.stdout, "Proved to be within 2 points of 50%")
}

func TestEachStudysHelpSaysWhatGamesCounts(t *testing.T) {
	for _, kind := range catalog.Studies {
		if !strings.Contains(kind.GamesHelp, " games ") && !strings.Contains(kind.GamesHelp, " deals ") {
			t.Errorf("%s: %q", kind.Name, kind.GamesHelp)
		}
	}
}

func TestPlayBattleship(t *testing.T) {
	args := []string{"play", "battleship", "--set", "layout=A0h2"}
	o := sweepWithInput("Z99\nwhat\n\np\na0\r\n A1 \n", args...).want(t, 0)
	if contains(t, o.stdout, "shooter wins", "shots 2"); strings.Count(o.stdout, "Try again") != 3 {
		t.Errorf("three mistyped moves should ask again:\n%s", o.stdout)
	}
	plain, peeked := sweepWithInput("Q\n", args...).want(t, 0), sweepWithInput("P\n", args...).want(t, 0)
	contains(t, plain.stdout, "You left")
	if contains(t, peeked.stdout, "You left"); len(peeked.stdout) < len(plain.stdout)+100 {
		t.Errorf("no board was shown:\n%s", peeked.stdout)
	}
}

func TestPlayEitherSideOfCTF(t *testing.T) {
	for side, against := range map[string]string{"attacker": "sentinel", "defender": "hunter"} {
		o := sweepWithInput("fly\n"+strings.Repeat("pass\n", 6), "play", "ctf", "--side", side, "--against", against, "--set", "turn_limit=2", "--set", "board_size=20")
		contains(t, o.want(t, 0).stdout, "You play "+side, against, "Try again", "defender wins (timeout)")
	}
	sweep("play", "ctf", "--against", "hunter").want(t, 2, "sentinel")
}

func TestReplayHidesWhatASideCannotKnow(t *testing.T) {
	dir, _ := runFile(t, "run", "game = 'battleship'\ngames_per_cell = 1\n[grid]\nlayout = 'A0v4 C3h4 D5v4 G0v4 E9v3'")
	owner, shooter := sweep("replay", dir).want(t, 0).stdout, sweep("replay", dir, "--view", "shooter").want(t, 0).stdout
	if contains(t, shooter, "shooter wins (sunk), shots 40"); owner == shooter {
		t.Error("the shooter sees what the owner does")
	}
	if delayed := sweep("replay", dir, "--delay", "0.001").want(t, 0).stdout; delayed != owner {
		t.Error("a delay changed the text")
	}
}

func TestEveryExampleRuns(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(projectRoot, "configs", "*.toml"))
	if len(files) == 0 {
		t.Fatal("no examples")
	}
	for _, file := range files {
		args := []string{"run"}
		// A file that is meant for another command starts with that command.
		if words := strings.Fields(strings.SplitN(readFile(t, file), "\n", 2)[0]); len(words) > 3 && words[1] == "sweep" {
			args = append([]string{words[2]}, words[4:]...)
		}
		if !slices.Contains(args, "--check") { // which needs its games to pass
			args = append(args, "--games", "10")
		}
		dir := t.TempDir()
		sweep(append(args, file, "--out", dir)...).want(t, 0)
		if charts, _ := filepath.Glob(filepath.Join(dir, "plots", "*.png")); len(charts) == 0 {
			t.Errorf("%s has no chart", file)
		}
	}
}
