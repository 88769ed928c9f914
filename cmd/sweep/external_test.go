package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A puppet is the path of internal/play/program/testdata/puppet, built. Its package
// comment explains the quirks that make it misbehave.
type puppet string

// buildTestProgram builds a program of internal/play/program/testdata.
func buildTestProgram(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name+".exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./internal/play/program/testdata/"+name).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

// TestCommands builds the puppet once for all of the tests that need it.
func TestCommands(t *testing.T) {
	t.Parallel()
	p := puppet(buildTestProgram(t, "puppet"))
	for name, test := range map[string]func(*testing.T){
		"a fault forfeits one game":          p.testForfeits,
		"twenty forfeits stop the run":       p.testStreak,
		"a bot that cannot start":            p.testCannotStart,
		"harmless quirks change nothing":     p.testHarmlessQuirks,
		"a bot that never reads":             p.testDeafBot,
		"a bounded log":                      p.testLog,
		"a bot's environment":                p.testEnvironment,
		"a bot with randomness of its own":   p.testDeclaredRandomness,
		"what a bot is told":                 p.testBotMessages,
		"processes are kept and shared":      p.testProcessCount,
		"no process is left":                 p.testNoProcessLeft,
		"editing a bot's file":               p.testEditedBot,
		"report and list run nothing":        p.testReportRunsNothing,
		"an external game":                   p.testExternalGame,
		"what a game is told":                p.testGameMessages,
		"a game's fault stops the run":       p.testGameFaults,
		"a game's result is checked":         p.testGameResults,
		"bots play external games":           p.testRelay,
		"check says what to fix":             p.testCheck,
		"run warns of results that can vary": p.testRunWarns,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// command returns a line of TOML.
func (p puppet) command(quirks ...string) string {
	words, _ := json.Marshal(append([]string{string(p)}, quirks...))
	return fmt.Sprintf("command = %s\n", words)
}

// attacks returns a short ctf experiment that ends within the bot's table.
func (p puppet) attacks(quirks ...string) string {
	return `game = "ctf"
games_per_cell = 12
grid = { board_size = 4, turn_limit = 4 }
agents.attacker = "bot"
[variants.bot]
move_timeout = 60
` + p.command(quirks...)
}

// impatient is for the tests that wait for a move to time out.
func impatient(experiment string) string {
	return strings.Replace(experiment, "move_timeout = 60", "move_timeout = 1", 1)
}

// rolls returns an experiment in the puppet's own game that ends within [external].
func (p puppet) rolls(quirks ...string) string {
	return `game = "external"
games_per_cell = 12
[external]
sides = ["a", "b", "c"]
ends = ["rolled"]
metrics = ["best", "eighths"]
` + p.command(quirks...)
}

// A bench is a folder with an experiment file, in which puppets leave their traces.
type bench struct{ dir, file, out string }

func newBench(t testing.TB, experiment string) bench {
	t.Helper()
	dir := t.TempDir()
	// The dot keeps what a puppet writes here out of its identity.
	if err := os.Mkdir(filepath.Join(dir, ".seen"), 0o777); err != nil {
		t.Fatal(err)
	}
	return bench{dir, writeFile(t, dir, "x.toml", experiment), filepath.Join(dir, "out")}
}

// ask runs run, balance or compare, with CSV on standard output.
func (b bench) ask(command string, flags ...string) output {
	return sweep(append([]string{command, b.file, "--out", b.out, "--no-plots", "--format", "csv", "--workers", "1"}, flags...)...)
}

// processes returns what each puppet so far has read, by its process id.
func (b bench) processes(t testing.TB) map[int]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(b.dir, ".seen"))
	if err != nil {
		t.Fatal(err)
	}
	read := map[int]string{}
	for _, entry := range entries {
		pid, _ := strconv.Atoi(entry.Name())
		read[pid] = readFile(t, b.dir, ".seen", entry.Name())
	}
	return read
}

// longest returns the lines of the puppet that read the most.
func (b bench) longest(t testing.TB) []string {
	t.Helper()
	all := slices.Collect(maps.Values(b.processes(t)))
	return strings.Split(strings.TrimSpace(slices.MaxFunc(all, func(a, b string) int { return cmp.Compare(len(a), len(b)) })), "\n")
}

// columns fails the test unless the row has these values, given as "NAME=VALUE".
func (r row) columns(t testing.TB, want ...string) {
	t.Helper()
	for _, pair := range want {
		if name, value, _ := strings.Cut(pair, "="); r[name] != value {
			t.Errorf("%s is %q, want %s", name, r[name], value)
		}
	}
}

// prints fails the test unless standard output has all of the phrases.
func (o output) prints(t testing.TB, phrases ...string) output {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(o.stdout, phrase) {
			t.Fatalf("standard output lacks %q:\n%s", phrase, o.stdout)
		}
	}
	return o
}

func (p puppet) testCheck(t *testing.T) {
	withBot := func(quirks ...string) string { return "agents.b = 'x'\nvariants.x." + p.command(quirks...) }
	for _, c := range []struct {
		experiment string
		status     int
		says       []string
	}{
		{p.attacks(), 0, []string{"ok      bot bot: 20 games in 1 cell"}},
		{p.attacks("linger"), 0, []string{"ok", "still running"}},
		{p.attacks("unseeded"), 3, []string{"FAULT   bot bot", "take all randomness from"}},
		{p.attacks("carry@start"), 3, []string{"after other games"}},
		{p.attacks("illegal@move:17"), 3, []string{"game 17", "illegal move", "[99,99]"}},
		{p.attacks("twice@end"), 3, []string{"answer every message once"}},
		{p.attacks("leave@end"), 3, []string{"until its input ends"}},
		{p.attacks("exit@hello"), 3, []string{"cannot start", "last words"}},
		{p.rolls(), 0, []string{"ok      game external"}},
		{p.rolls("unseeded"), 3, []string{"FAULT   game external", "take all randomness from"}},
		{p.rolls("carry"), 3, []string{"after other games"}},
		{p.rolls("showy"), 3, []string{`when "replay" was true`}},
		{p.rolls("exit@play:9"), 3, []string{"game 9", "exit status 7"}},
		{withBot("unseeded") + p.rolls(), 3, []string{"FAULT   bot x", "skipped game external"}},
		{withBot() + p.rolls("unseeded"), 3, []string{"FAULT   game external", "skipped bot x"}},
		{`game = "ctf"`, 0, []string{"no bot or external game"}},
		{`game = "cft"`, 2, nil},
	} {
		sweep("check", newBench(t, c.experiment).file, "--games", "20").want(t, c.status).prints(t, c.says...)
	}
}

func (p puppet) testRunWarns(t *testing.T) {
	for _, experiment := range []string{p.attacks("unseeded"), p.attacks("carry@start"), p.rolls("unseeded") + "[grid]\nbonus = 6"} {
		b := newBench(t, experiment)
		b.ask("run").want(t, 0, "warning: ", "differently on the same seed")
		contains(t, readFile(t, b.out, "summary.json"), "differently on the same seed")
		sweep("report", b.out, "--no-plots").want(t, 0, "differently on the same seed")
		sweep("replay", b.out).want(t, 0, "differently on the same seed")
	}
}

func (p puppet) testReportRunsNothing(t *testing.T) {
	for _, experiment := range []string{p.attacks(), p.rolls()} {
		b := newBench(t, experiment)
		b.ask("run").want(t, 0)
		before := len(b.processes(t))
		sweep("report", b.out).want(t, 0)
		sweep("list").want(t, 0)
		sweep("list", b.file)
		if after := len(b.processes(t)); before == 0 || after != before {
			t.Errorf("%d processes had run before, and %d after", before, after)
		}
	}
}
