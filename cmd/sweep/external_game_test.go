package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"sweep/sim"
)

func (p puppet) testExternalGame(t *testing.T) {
	b := newBench(t, p.rolls()+"[grid]\nbonus = [0, 6]\n[agents]\nc = ['none', 'default']")
	const games = 600
	one := b.ask("run", "--games", strconv.Itoa(games)).want(t, 0)
	if three := b.ask("run", "--games", strconv.Itoa(games), "--workers", "3", "--fresh").want(t, 0); three.stdout != one.stdout {
		t.Errorf("one worker gave\n%s\nand three\n%s", one.stdout, three.stdout)
	}
	rows := parseCSV(t, one.stdout)
	rows[0].columns(t, "wins_c=0", "best_max=6", "eighths_max=0.75", "end_rolled=600")
	rows[3].columns(t, "wins=600", "best_min=7", "eighths_min=0.875")
	// The chances that one die beats one other, and two others.
	for i, want := range []float64{15.0 / 36, 55.0 / 216} {
		if got := rows[i].number(t, "win_rate"); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/games) {
			t.Errorf("cell %d: the win rate is %v, want about %.3f", i+1, got, want)
		}
	}

	sweep("replay", b.out, "--cell", "2").want(t, 0).prints(t, "a rolls", "c rolls", "Game over")
	sweep("replay", b.out, "--view", "c").want(t, 2, "seat is empty")
	sweep("replay", b.out, "--format", "json").want(t, 0).prints(t, `{"event":"roll","roll":`, `"event":"end"`)
	if o := sweep("replay", b.out, "--view", "b").want(t, 0); strings.Count(o.stdout, "You roll") != 1 || strings.Contains(o.stdout, "rolls") {
		t.Errorf("b should see only its own roll:\n%s", o.stdout)
	}
}

// This pins the protocol: a field may be added, but none may change.
func (p puppet) testGameMessages(t *testing.T) {
	b := newBench(t, p.rolls()+`policies = ["bold", "shy"]
[grid]
rules.jokers = true
[agents]
a = "tuned"
b = "none"
c = "bot"
[variants.tuned]
policy = "shy"
params.risk = 2
[variants.bot]
`+p.command("refuse@move:99"))
	b.ask("run").want(t, 0)
	deal := sim.Deal{Seed: 1, Game: 1}
	all := fmt.Sprint(b.processes(t))
	for _, want := range []string{
		`{"id":1,"type":"hello","protocol":1,"role":"game"}`,
		fmt.Sprintf(`{"id":2,"type":"play","number":1,"seed":%d,"settings":{"rules.jokers":true},"sides":[`+
			`{"name":"a","policy":"shy","bot":false,"params":{"risk":2},"seed":%d},{"name":"c","policy":null,"bot":true,"params":{},"seed":%d}],"replay":false}`,
			deal.SetupSeed()>>33, deal.SideSeed(0)>>33, deal.SideSeed(2)>>33),
		`{"id":2,"type":"start","game":"external","number":1,"side":"c","sides":["a","c"],`,
		`{"id":3,"type":"move","view":{"best":`,
		`{"id":2,"type":"moved","move":{"roll":`,
		`"die":1},"index":1}`,
	} {
		if !strings.Contains(all, want) {
			t.Errorf("no process was sent %s", want)
		}
	}
}

func (p puppet) testGameFaults(t *testing.T) {
	seed := fmt.Sprintf(`"seed": %d`, sim.Deal{Seed: 1, Game: 10}.SetupSeed()>>33)
	for _, c := range []struct{ experiment, says string }{
		{p.rolls("exit@play:10"), "the puppet's last words"},
		{p.rolls("nonsense@play:10"), "not a JSON object"},
		{p.rolls("refuse@play:10"), "I play only chess"},
		{p.rolls("twice@play:9"), "answer every message once"},
		{p.rolls("hang@play:10") + "timeout = 1", "raise timeout"},
	} {
		b := newBench(t, c.experiment)
		b.ask("run").want(t, 1, "seed 1, game 10", seed, c.says, "--game 10")
		b.ask("run", "--games", "9").want(t, 0, "Played no games; reused 9")
	}

	// A game that refuses its settings leaves the last run as it was.
	good := newBench(t, p.rolls())
	good.ask("run").want(t, 0)
	before := readFile(t, good.out, "summary.csv")
	sweep("run", newBench(t, p.rolls("refuse@play")).file, "--out", good.out).want(t, 2, "I play only chess")
	if readFile(t, good.out, "summary.csv") != before {
		t.Error("the summary changed")
	}
}

func (p puppet) testGameResults(t *testing.T) {
	const metrics = `"metrics":{"best":1,"eighths":1}`
	answering := func(result string) output {
		return newBench(t, p.rolls()+"[agents]\nc = 'none'\n[grid]\nresult = '"+result+"'").ask("run")
	}
	for result, says := range map[string]string{
		`"end":"rolled",` + metrics:                                        `needs "winners"`,
		`"winners":"a","end":"rolled",` + metrics:                          `needs "winners"`,
		`"winners":["c"],"end":"rolled",` + metrics:                        `"c" cannot win`,
		`"winners":["z"],"end":"rolled",` + metrics:                        `"z" cannot win`,
		`"winners":[],"end":"fell",` + metrics:                             `one of ["rolled"]`,
		`"winners":[],"end":3,` + metrics:                                  `"end" should be a string`,
		`"winners":[],"end":"rolled","metrics":{"best":1}`:                 `no number for "eighths"`,
		`"winners":[],"end":"rolled","metrics":{"best":"1","eighths":1}`:   `no number for "best"`,
		`"winners":[],"end":"rolled","metrics":{"best":NaN,"eighths":1}`:   "NaN",
		`"winners":[],"end":"rolled","metrics":{"best":1e999,"eighths":1}`: "scale it down",
		`"ask":{"side":"a","moves":[1]}`:                                   `no bot plays "a"`,
		`"frame":{"text":"x"},"winners":["a"],"end":"rolled",` + metrics:   "a line of its own",
	} {
		answering(result).want(t, 1, says)
	}
	b := newBench(t, p.rolls("blank@play"))
	sweep("run", b.file, "--games", "12", "--out", b.out).want(t, 0, "the page lacks sample games", `"frame" should be an object`)
	good := answering(`"winners":null,"end":"rolled","frame":null,"metrics":{"best":true,"eighths":-1.2345678e-1,"spare":[]}`).want(t, 0)
	parseCSV(t, good.stdout)[0].columns(t, "draws=12", "score=0.5", "best_mean=1", "eighths_mean=-0.123457")
}

func (p puppet) testRelay(t *testing.T) {
	for quirk, end := range map[string]string{"exit@move:3": "forfeit_crash", "illegal@move:3": "forfeit_illegal"} {
		b := newBench(t, p.rolls()+"[agents]\na = 'bot'\nb = ['none', 'bot']\nc = 'none'\n[variants.bot]\n"+p.command(quirk))
		rows := parseCSV(t, b.ask("run").want(t, 0, "forfeited 2 games").stdout)
		rows[0].columns(t, "end_"+end+"=1", "end_rolled=11", "wins=11", "losses=1")
		rows[1].columns(t, "end_"+end+"=1", "end_rolled=11")
		sweep("replay", b.out, "--cell", "2", "--game", "3", "--format", "json").want(t, 0).
			prints(t, `{"event":"forfeit","side":"a","reason":"`+end, `"winner":"b"`)
	}
}

// BenchmarkExternalGame times all of `sweep run` on one worker, for a trivial game in Go.
func BenchmarkExternalGame(b *testing.B) {
	const games = 100_000
	run := newBench(b, fmt.Sprintf(`game = "external"
[external]
command = [%q]
sides = ["heads", "tails"]
ends = ["landed"]
metrics = ["spins"]`, buildTestProgram(b, "toss")))
	for b.Loop() {
		run.ask("run", "--fresh", "--games", strconv.Itoa(games)).want(b, 0)
	}
	b.ReportMetric(float64(b.N)*games/b.Elapsed().Seconds(), "games/s")
}
