package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sweep/sim"
)

// A parrot is the path of internal/play/program/testdata/parrot, built.
type parrot string

func TestProgramsThatAreRunOnce(t *testing.T) {
	t.Parallel()
	p := parrot(buildTestProgram(t, "parrot"))
	for name, test := range map[string]func(*testing.T){
		"placeholders":           p.testPlaceholders,
		"bad files":              p.testBadFiles,
		"faults":                 p.testFaults,
		"counted crashes":        p.testCountedCrashes,
		"too slow to check":      p.testTooSlowToCheck,
		"what games depend on":   p.testIdentity,
		"randomness of its own":  p.testUnrepeatable,
		"teams, lead and limits": p.testDeclarations,
		"an unlisted ending":     p.testUnlistedEnding,
		"two of three seats":     p.testTwoOfThreeSeats,
		"secrets in a replay":    p.testSecretsInReplay,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// says returns an experiment that ends within [external].
func (p parrot) says(args ...string) string {
	return p.unseeded(append([]string{"{seed}"}, args...)...)
}

// unseeded is says with no word for the seed.
func (p parrot) unseeded(args ...string) string {
	words, _ := json.Marshal(append([]string{string(p)}, args...))
	return fmt.Sprintf(`game = "external"
games_per_cell = 4
[external]
protocol = "once"
sides = ["a", "b"]
metrics = { n = 0 }
command = %s
`, words)
}

func (p parrot) testPlaceholders(t *testing.T) {
	b := newBench(t, p.says("warning: slow", "winner=b n=0", "winner=a n={number}", "level=warn", "log:careful",
		"<{note}>", "<{deck}>", "<{a} {a.risk} {b}>", "<{{{seed}}}>")+`policies = ["bold", "shy"]
values.small = { cards = [1, 2.5], "the joker" = true }
[grid]
note = "one word; $(not run) {seed}"
deck = "small"
[agents]
a = "tuned"
[variants.tuned]
policy = "shy"
params.risk = 2
`)
	parseCSV(t, b.ask("run").want(t, 0).stdout)[0].columns(t, "wins=4", "n_mean=2.5", "end_done=4", "deck=small")
	sweep("replay", b.out, "--game", "3").want(t, 0).prints(t,
		"\n<one word; $(not run) {seed}>\n", `<{"cards":[1,2.5],"the joker":true}>`, "\n<shy 2 bold>\n",
		fmt.Sprintf("\n<{%d}>\n", sim.Deal{Seed: 1, Game: 3}.SetupSeed()>>33), "Game over: a wins (done), n 3.")
	logs, _ := filepath.Glob(filepath.Join(b.out, "logs", "*"))
	if len(logs) != 1 || !strings.HasPrefix(readFile(t, logs[0]), "careful\n") {
		t.Errorf("standard error is not in the one log of %q", logs)
	}
	sweep("check", b.file, "--games", "2").want(t, 0).prints(t, "ok ", "the same each time")
}

func (p parrot) testBadFiles(t *testing.T) {
	for experiment, want := range map[string]string{
		p.says("{amo}") + "[grid]\nammo = 1":                   `did you mean "ammo"`,
		p.says("{seed"):                                        "never closes it",
		p.says("{seed}") + "[grid]\nnumber = 1":                "{number} stands for the game's own number",
		p.says("{a.risk}"):                                     "{a.risk}, which has no value here",
		p.says() + "[variants.bot]\ncommand = ['x']":           "never asks for a move",
		p.says() + "env = { 'A=B' = 1 }":                       "a name with no =",
		p.says() + "teams = { us = ['a', 'c'] }":               `"c"`,
		p.says() + "teams = { us = ['a'], them = ['a', 'b'] }": "only one team",
		p.says() + "lead = ['m']":                              `"m"`,
		p.says() + "limits = { n = [0, 'top'] }":               `"top" is neither a number nor a key`,
		p.says() + "limits = { n = 5 }":                        "the least and the greatest",
		parrot("./{a}").says():                                 "can have no placeholder",
		strings.Replace(p.says(), `"once"`, `"twice"`, 1):      `use "once"`,
		// The results would name what no game had.
		p.unseeded("winner=a n=1"):                            "has no {seed}",
		p.says() + "[grid]\nammo = 1":                         "has no {ammo}",
		p.says() + "policies = ['x', 'y']\n[agents]\nb = 'y'": "has no {b}",
		p.says("{a}") + "[agents]\na = 'v'\n[variants.v]\npolicy = 'default'\nparams.risk = 2": "has no {a.risk}",
		p.says("winner=b n=0", "Final: winner=a n=3"):                                          "either may be its result",
		// A program that fails in its first game has most likely been given bad words.
		p.says("log:no such flag", "fail:1:1"): "no such flag",
		p.says("all done"):                     "its last line was `all done`",
	} {
		newBench(t, experiment).ask("run").want(t, 2, want)
	}
	newBench(t, p.unseeded("winner=a n=1")+"chance = false").ask("run").want(t, 0)
}

func (p parrot) testFaults(t *testing.T) {
	b := newBench(t, p.says("winner=a n=1", "log:out of cards", "fail:{number}:3"))
	b.ask("run").want(t, 1, "game 3", "fail:3:3` failed (exit status 3)", "out of cards", "sweep replay")
	sweep("replay", b.out, "--game", "3").want(t, 1, "out of cards").prints(t, "\nwinner=a n=1\n")
	newBench(t, p.says("hang:{number}:{number}")+"timeout = '50ms'").ask("run").want(t, 1, "did not end within 50ms")
}

func (p parrot) testCountedCrashes(t *testing.T) {
	b := newBench(t, "on_error = 'count'\n"+p.says("winner=a n=1", "fail:{number}:{bad}")+"[grid]\nbad = [1, 3, 9]")
	rows := parseCSV(t, b.ask("run").want(t, 0, "the very first game failed", "2 of 12 games crashed", "crashes.csv lists ").stdout)
	rows[0].columns(t, "games=4", "wins=3", "win_rate=1", "end_error=1", "first_error=1")
	rows[1].columns(t, "first_error=3")
	rows[2].columns(t, "end_error=0")
	if got := readFile(t, b.out, "crashes.csv"); got != "cell,game\n1,1\n2,3\n" {
		t.Errorf("crashes.csv has %q", got)
	}
	sweep("replay", b.out, "--cell", "2", "--game", "3").want(t, 1, "fail:3:3` failed (exit status 3)")
}

func (p parrot) testTooSlowToCheck(t *testing.T) {
	b := newBench(t, p.says("{seed}", "hang:1:1"))
	b.ask("run", "--time", "1ms").want(t, 0, "the check that games repeat on the same seed ran out of time")
}

func (p parrot) testIdentity(t *testing.T) {
	experiment := func(env, list string) string {
		return p.says("env:RESULT", "{seed}", "cat:{file}", "{file}", "{deck}") +
			fmt.Sprintf("reuse = 'files'\nenv.RESULT = 'winner=a n=%s'\nvalues = { x = [%s], y = [0] }\n[grid]\nfile = ['one', 'two']\ndeck = ['x', 'y']", env, list)
	}
	b := newBench(t, experiment("1", "0"))
	writeFile(t, b.dir, "one", "")
	writeFile(t, b.dir, "two", "")
	plays := func(games int, mean string) {
		t.Helper()
		parseCSV(t, b.ask("run").want(t, 0, "layed "+strconv.Itoa(games)+" games").stdout)[0].columns(t, "n_mean="+mean)
	}
	plays(16, "1")
	writeFile(t, b.dir, "x.toml", experiment("2", "0"))
	plays(16, "2")
	writeFile(t, b.dir, "x.toml", experiment("2", "1"))
	plays(8, "2")
	writeFile(t, b.dir, "one", "winner=b n=5\n")
	plays(8, "5")
}

func (p parrot) testUnrepeatable(t *testing.T) {
	b := newBench(t, p.says("toss", "{seed}"))
	sweep("check", b.file).want(t, 3).prints(t, "or set repeatable = false")
	writeFile(t, b.dir, "x.toml", p.unseeded("toss")+"repeatable = false")
	sweep("check", b.file, "--games", "2").want(t, 0).prints(t, "need not repeat")
	first := b.ask("run").want(t, 0)
	if strings.Contains(first.stderr, "differently") || strings.Contains(first.stderr, "{seed}") {
		t.Errorf("it was faulted:\n%s", first.stderr)
	}
	if again := b.ask("run", "--reuse").want(t, 0); again.stdout != first.stdout {
		t.Errorf("its games were not reused:\n%s", again.stderr)
	}
	sweep("replay", b.out).want(t, 0, "not the one that the run played")
}

func (p parrot) testDeclarations(t *testing.T) {
	b := newBench(t, p.says("winner={won} n={number}")+"teams.us = ['a', 'b']\nlimits.n = [1, 'top']\n[grid]\nwon = ['us', 'none']\ntop = 4")
	rows := parseCSV(t, b.ask("run").want(t, 0).stdout)
	rows[0].columns(t, "wins_a=4", "wins_b=4", "score=1")
	rows[1].columns(t, "losses=4", "score=0")
	b.ask("run", "--games", "5").want(t, 1, "game 5", "outside its limits of 1 to 4")

	scored := strings.Replace(p.says("n=1 points={number} bonus=9"), "n = 0", "n = 0, bonus = 0, points = 0", 1)
	b = newBench(t, scored+"winners = false\nlead = ['points', 'bonus']")
	b.ask("run", "--format", "table").want(t, 0).prints(t, "The mean points is 2.5", "seed 1\n", "Results, with 95% intervals\n")
}

func (p parrot) testUnlistedEnding(t *testing.T) {
	const note = `printed the ending "late", which is not counted`
	late := p.says("winner=a n=1 end=late")
	newBench(t, late).ask("run").want(t, 0, note)
	listed := newBench(t, late+"ends = ['done', 'late']").ask("run").want(t, 0)
	parseCSV(t, listed.stdout)[0].columns(t, "end_late=4")
	if strings.Contains(listed.stderr, "not counted") {
		t.Errorf("a listed ending gets the note:\n%s", listed.stderr)
	}
}

func (p parrot) testTwoOfThreeSeats(t *testing.T) {
	three := strings.Replace(p.says("{c}", "winner=b n=1"), `"b"]`, `"b", "c"]`, 1)
	b := newBench(t, three+"[agents]\nc = ['none', 'default']")
	two := parseCSV(t, b.ask("balance", "--games", "20").want(t, 0).stdout)[0]
	two.columns(t, "c=none", "score=0", "score_b=1", "score_b_high=1", "score_c_low=")
	two.near(t, "score_b_low", 1-two.number(t, "score_high"))
	table := b.ask("balance", "--games", "20", "--format", "table").want(t, 0).stdout
	if strings.Count(table, " none ") != 1 {
		t.Errorf("only the empty seat should have no score:\n%s", table)
	}
}

func (p parrot) testSecretsInReplay(t *testing.T) {
	b := newBench(t, p.says("env:KEY", "winner=a n=1")+`env.KEY = 'open<sesame>&"é'`)
	b.ask("run").want(t, 0)
	for _, format := range []string{"json", "text"} {
		shown := sweep("replay", b.out, "--format", format).want(t, 0).stdout
		if strings.Contains(shown, "sesame") || !strings.Contains(shown, "$KEY") {
			t.Errorf("as %s:\n%s", format, shown)
		}
	}
}
