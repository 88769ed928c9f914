package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/sim"
)

func (p puppet) testForfeits(t *testing.T) {
	for _, c := range []struct{ quirk, cause, says string }{
		{"exit@move:10", "crash", "the puppet's last words"},
		{"exit@start:10", "crash", "exit status 7"},
		{"exit@end:10", "crash", `before it answered "end"`},
		{"refuse@move:10", "crash", "I play only chess"},
		{"hang@move:10", "timeout", "flush standard output"},
		{"blanks@move:10", "timeout", "within 1s"},
		{"unended@move:10", "timeout", "needs a newline"},
		{"nonsense@move:10", "malformed", "`thinking...`, which is not a JSON object"},
		{"endless@move:10", "malformed", "more than 4 MiB"},
		{"twice@move:10", "malformed", "answer every message once"},
		{"moveless@move:10", "malformed", `has no "move"`},
		{"shapeless@move:10", "malformed", "dance"},
		{"illegal@move:10", "illegal", "[99,99]"},
	} {
		t.Run(c.quirk, func(t *testing.T) {
			t.Parallel()
			experiment := p.attacks(c.quirk)
			if c.cause == "timeout" {
				experiment = impatient(experiment)
			}
			b, end := newBench(t, experiment), "forfeit_"+c.cause
			b.ask("run", "--per-game").want(t, 0, "forfeited 1 game (end_"+end+")", "--cell 1 --game 10")
			for i, game := range parseCSV(t, readFile(t, b.out, "games.csv")) {
				if i+1 == 10 {
					game.columns(t, "reason="+end, "winner=defender")
				} else if strings.HasPrefix(game["reason"], "forfeit") {
					t.Errorf("game %d was forfeited too: %v", i+1, game)
				}
			}
			if table := readFile(t, b.out, "summary.md"); strings.Count(table, "| forfeit") != 1 {
				t.Errorf("only the forfeit that occurred should have a column:\n%s", table)
			}
			sweep("replay", b.out, "--game", "10").want(t, 0).prints(t, "attacker forfeits", c.says, "defender wins ("+end+")")
		})
	}
}

func (p puppet) testStreak(t *testing.T) {
	b := newBench(t, p.attacks("exit"))
	parseCSV(t, b.ask("run", "--games", "19").want(t, 0).stdout)[0].columns(t, "end_forfeit_crash=19", "losses=19")
	b.ask("run", "--games", "19", "--reuse").want(t, 0, "Played 19 games") // the cause may be gone
	for _, workers := range []string{"1", "3"} {
		b.ask("run", "--games", "24", "--fresh", "--workers", workers).
			want(t, 1, "20 games in a row", "forfeit_crash", "exit status 7", "the puppet's last words", "sweep replay")
	}
}

func (p puppet) testCannotStart(t *testing.T) {
	const start = "game = 'ctf'\nagents.attacker = 'bot'\n[variants.bot]\n"
	for _, c := range []struct{ table, says string }{
		{`command = ["no-such-program"]`, "not on PATH"},
		{`command = ["./absent"]`, "there is no file"},
		{`command = ["x.toml"]`, "put its interpreter first"},
		{`command = ["./x.toml"]`, "put its interpreter first"},
		{`command = ["python3 bot.py"]`, "no shell"},
		{p.command() + `dir = "absent"`, "x.toml:3"},
		{p.command() + `files = ["*.rs"]`, "matches no file"},
		{p.command() + `files = ["a/["]`, "not a valid glob"},
		{p.command("exit@hello"), "the puppet's last words"},
		{p.command("nonsense@hello"), "log to standard error"},
		{p.command("future@hello"), "speaks protocol 2"},
		{p.command("unflushed@hello") + "start_timeout = 0.2", "flush standard output after each line, or raise start_timeout"},
	} {
		b := newBench(t, start+c.table)
		b.ask("run").want(t, 2, c.says)
		if _, err := os.Stat(b.out); err == nil {
			t.Errorf("%s: a run folder was made", c.table)
		}
	}
}

func (p puppet) testHarmlessQuirks(t *testing.T) {
	want := newBench(t, p.attacks()).ask("run").want(t, 0)
	if strings.Contains(want.stderr, "forfeit") || strings.Contains(want.stderr, "differently") {
		t.Fatalf("a sound bot was faulted:\n%s", want.stderr)
	}
	for name, experiment := range map[string]string{
		"CRLF, blank lines, BOMs and extra fields": p.attacks("untidy"),
		"a start slower than a move may be":        impatient(p.attacks("dawdle@hello")),
		"a surplus answer between games":           p.attacks("twice@end"),
		"an exit between games":                    p.attacks("leave@end"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := newBench(t, experiment).ask("run", "--workers", "3").want(t, 0); got.stdout != want.stdout {
				t.Errorf("got\n%s\nwant\n%s", got.stdout, want.stdout)
			}
		})
	}
}

// The bot's answers are all good, so it is the writing that must time out.
func (p puppet) testDeafBot(t *testing.T) {
	b := newBench(t, "game = 'battleship'\ngrid.board_size = 26\nagents.shooter = 'bot'\n[variants.bot]\nmove_timeout = 0.3\n"+p.command("deaf"))
	parseCSV(t, b.ask("run", "--games", "1").want(t, 0).stdout)[0].columns(t, "end_forfeit_timeout=1")
}

func (p puppet) testLog(t *testing.T) {
	b := newBench(t, p.attacks("chatter", "illegal@move:3"))
	for range 2 { // the second run's log replaces the first's
		parseCSV(t, b.ask("run", "--games", "3", "--workers", "2", "--fresh").want(t, 0).stdout)[0].columns(t, "end_forfeit_timeout=0")
	}
	logs, _ := filepath.Glob(filepath.Join(b.out, "logs", "*"))
	if len(logs) != 1 {
		t.Fatalf("the logs are %q, want one", logs)
	}
	log := readFile(t, logs[0])
	if len(log) > 1<<20+1000 || !strings.Contains(log, "a line of the log") || !strings.Contains(log, "log is full") || strings.Count(log, "forfeited game 3 as attacker") != 1 {
		t.Errorf("the log has %d bytes, and ends %q", len(log), log[max(0, len(log)-400):])
	}
}

func (p puppet) testEnvironment(t *testing.T) {
	b := newBench(t, p.attacks("environment"))
	self, _ := os.Executable()
	env := []string{asSweep + "=1", "NATS_TOKEN=hush", "MODEL=large"}
	startProgram(t, b.dir, env, self, "run", b.file, "--out", b.out, "--no-plots", "--games", "1").wait().want(t, 0)
	logs, _ := filepath.Glob(filepath.Join(b.out, "logs", "*"))
	if log := readFile(t, logs...); strings.Contains(log, "hush") || !strings.Contains(log, "MODEL=large") {
		t.Error("a bot must get the environment, without the server's secrets")
	}
	b = newBench(t, p.attacks("environment")+"env.MODEL = 'small'")
	startProgram(t, b.dir, env, self, "run", b.file, "--out", b.out, "--no-plots", "--games", "1").wait().want(t, 0)
	logs, _ = filepath.Glob(filepath.Join(b.out, "logs", "*"))
	if log := readFile(t, logs...); strings.Contains(log, "MODEL=large") || !strings.Contains(log, "MODEL=small") {
		t.Error("a bot's env must replace what it inherits")
	}
}

func (p puppet) testDeclaredRandomness(t *testing.T) {
	b := newBench(t, p.attacks("unseeded")+"repeatable = false")
	b.ask("run").clean(t)
	sweep("check", b.file, "--games", "2").want(t, 0).prints(t, "need not repeat")
	sweep("replay", b.out).want(t, 0, "not the one that the run played")
}

// This pins the protocol: a field may be added, but none may change.
func (p puppet) testBotMessages(t *testing.T) {
	b := newBench(t, `game = "battleship"
grid = { board_size = 3, layout = "A0h2", ammo = 1 }
agents.shooter = "bot"
[variants.bot]
params = { name = "é😀", risk = 0.5 }
`+p.command())
	b.ask("run", "--games", "9").want(t, 0)
	lines := b.longest(t)
	if len(lines) < 4 {
		t.Fatalf("the bot read only %q", lines)
	}
	for i, want := range []string{
		`{"id":1,"type":"hello","protocol":1,"role":"bot"}`,
		fmt.Sprintf(`{"id":2,"type":"start","game":"battleship","number":1,"side":"shooter","sides":["shooter","placer"],"seed":%d,`, sim.Deal{Seed: 1, Game: 1}.SideSeed(0)>>33) +
			`"settings":{"ammo":1,"board_size":3,"fleet":"2"},"params":{"name":"\u00e9\ud83d\ude00","risk":0.5}}`,
		`{"id":3,"type":"move","view":{"side":"shooter","board_size":3,"board":["~~~","~~~","~~~"],"fleet":[2],"ammo_left":1,"shots":0,"afloat":[2],"sunk":[],"open_hits":[],"last":null},` +
			`"moves":[[0,0],[0,1],[0,2],[1,0],[1,1],[1,2],[2,0],[2,1],[2,2]]}`,
		`{"id":4,"type":"end","winners":["placer"],"end":"out_of_ammo"}`,
	} {
		if lines[i] != want {
			t.Errorf("line %d is\n%s, want\n%s", i+1, lines[i], want)
		}
	}
}

func (p puppet) testProcessCount(t *testing.T) {
	const probed = 2 // times that each process is started before the run
	for agents, want := range map[string]int{
		`attacker = "bot"`:                   1,
		`attacker = "bot", defender = "bot"`: 2,
	} {
		b := newBench(t, "game = 'ctf'\ngrid.turn_limit = [1, 2, 3]\nagents = {"+agents+"}\n[variants.bot]\nparams.n = [1, 2]\n"+p.command())
		b.ask("run", "--games", "10").want(t, 0)
		if got := len(b.processes(t)); got != want*(1+probed) {
			t.Errorf("%s: %d processes ran, want %d", agents, got, want*(1+probed))
		}
	}
}

func (p puppet) testEditedBot(t *testing.T) {
	file := p.attacks("bot.txt") + "reuse = 'files'\n"
	b := newBench(t, file)
	writeFile(t, b.dir, "bot.txt", "one\n")
	b.ask("run").want(t, 0, "Played 12 games")
	writeFile(t, b.dir, "bot.txt", "one\r\n")
	b.ask("run").want(t, 0, "Played no games")
	writeFile(t, b.dir, "bot.txt", "two\n")
	sweep("replay", b.out).want(t, 2, "has changed")
	b.ask("run").want(t, 0, "Played 12 games", "could not be reused")

	writeFile(t, b.dir, "x.toml", file+`files = ["lib"]`)
	writeFile(t, b.dir, "lib/deep/helper.txt", "one")
	b.ask("run").want(t, 0, "Played 12 games")
	b.ask("run").want(t, 0, "Played no games")
	writeFile(t, b.dir, "lib/deep/helper.txt", "two")
	b.ask("run").want(t, 0, "Played 12 games")
}
