package balance_test

import (
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit"
)

const (
	coin    = "game = 'coin'\n"
	wide    = coin + "balance.tolerance = 0.1\n"
	crashes = "game = 'pairs'\non_error = 'count'\nmax_games = 500\n"
	brief   = "[goals]\nscore = { min = 0.15, max = 0.35 }\nend_timeout = { max = 0.1 }\nturns = { min = 15, max = 25 }\n"
	edges   = "balance.require = 'end_edge / games <= 0.2'\n"
	noDraws = "balance.require = 'draws == 0'\n"
)

var files = map[string]string{
	"fair":                   wide,
	"a hair too high":        wide + "max_games = 2000\ngrid.bonus = 0.101",
	"a hair inside":          wide + "max_games = 2000\ngrid.bonus = 0.099",
	"too high":               coin + "grid.bonus = 0.3",
	"too low":                "game = 'crew'\ngrid = { n = 0.1, e = 0, s = 0 }",
	"too few games":          wide + "max_games = 100",
	"fair but for crashes":   crashes + "grid.crash = 0.1",
	"nothing but crashes":    crashes + "grid.crash = 1",
	"no value":               "game = 'solitaire'\nmax_games = 100\ngrid.gift = 0\ngoals.prize.max = 5",
	"one seat alone is fair": "game = 'raffle'\ngrid = { e = 0.75, s = 0 }",
	"only that seat counts":  "game = 'raffle'\nside = 'north'\ngrid = { e = 0.75, s = 0 }",
	"every seat is fair":     "game = 'raffle'\nbalance.tolerance = 0.1",

	"two of three fair":      wide + "grid.bonus = [0, 0.05, 0.4]",
	"two a hair outside":     wide + "max_games = 2000\ngrid.bonus = [-0.101, 0.101]",
	"none fair":              coin + "grid.bonus = [0.2, -0.4]",
	"a tie for the nearest":  coin + "grid.bonus = [-1, -0.6, 0.7]",
	"a nearer one ruled out": coin + noDraws + "max_games = 1000\nzip = [['bonus', 'tilt']]\ngrid = { bonus = [0, 0.03], tilt = [1, 0] }",

	"all values across":    wide + "grid = { bonus = [0, 0.01], tilt = [0, 0.1] }\nbalance.across = ['bonus', 'tilt']",
	"zipped values across": wide + "zip = [['bonus', 'tilt']]\ngrid = { bonus = [0, 0.01], tilt = [0, 0.1] }\nbalance.across = ['bonus']",
	"values left out":      wide + "where = 'bonus == 0 or tilt > 0'\ngrid = { bonus = [0, 0.4], tilt = [0, 0.1] }\nbalance.across = ['bonus']",

	"requirement met":          wide + edges + "grid.tilt = [0.1, 1]",
	"requirement failed":       wide + edges + "grid.tilt = 0.5",
	"requirement a hair met":   wide + edges + "max_games = 2000\ngrid.tilt = 0.199",
	"requirement a hair off":   wide + edges + "max_games = 2000\ngrid.tilt = [0.201, 1]",
	"requirement seen to hold": wide + noDraws + "grid.tilt = [0.000001, 1]",
	"requirement seen to fail": wide + noDraws + "grid.tilt = 1",

	"one meets the goals":  "game = 'raffle'\nzip = [['stall', 'length']]\ngrid = { stall = [0, 0.5, 0], length = [20, 20, 35] }\n" + brief,
	"none meets the goals": "game = 'raffle'\ngrid.stall = [0.9, 0.3]\n" + brief,
	"a hair within a goal": "game = 'raffle'\nmax_games = 2000\ngrid.stall = [0.9, 0.099]\n" + brief,
}

// sentences has all that a balance says, besides the overview's warnings.
var sentences = []testkit.Sentence{
	{Pattern: `^The verdict is balanced: `, True: "fair", False: "a hair too high"},
	{Pattern: `^The verdict is balanced: `, True: "fair", False: "fair but for crashes"},
	{Pattern: `^The verdict is balanced: `, True: "fair", False: "fair but for forfeits"},
	{Pattern: `^The verdict is balanced: `, True: "only that seat counts", False: "one seat alone is fair"},
	{Pattern: `^The verdict is balanced: .* for every side\.$`, True: "every seat is fair", False: "only that seat counts"},
	{Pattern: `^The verdict is too high: player's score is .* within \d+ points of 50%\.$`, True: "too high", False: "a hair inside"},
	{Pattern: `^The verdict is too low: `, True: "too low", False: "nothing but crashes"},
	{Pattern: `^The verdict is rejected: `, True: "requirement failed", False: "requirement a hair met"},
	{Pattern: `^The verdict is rejected: east's score is`, True: "one seat alone is fair", False: "every seat is fair"},
	{Pattern: `^The verdict is undecided: `, True: "too few games", False: "fair"},
	{Pattern: `^The verdict is undecided: every game crashed`, True: "nothing but crashes", False: "fair but for crashes"},

	{Pattern: `^Proved to be within 10 points of 50%: bonus=`, True: "two of three fair", False: "two a hair outside"},
	{Pattern: `^Proved to .* and meet the requirement: tilt=`, True: "requirement met", False: "requirement a hair off"},
	{Pattern: `^Proved to .*requirement`, True: "requirement met", False: "requirement seen to hold"},
	{Pattern: `^Proved to be within 10 points of 50%: tilt=`, True: "requirement seen to hold", False: "requirement a hair off"},
	{Pattern: `^Proved to meet every goal: stall=0, length=20, `, True: "one meets the goals", False: "none meets the goals"},
	{Pattern: `^Proved to .* at each bonus that it was played with: tilt=0,`, True: "values left out", False: "two of three fair"},

	{Pattern: `^No setting is proved balanced\. By its estimates, the nearest`, True: "none fair", False: "two of three fair"},
	{Pattern: `the nearest is bonus=[-.\d]+, where`, True: "none fair", False: "a tie for the nearest"},
	{Pattern: `the nearest is bonus=[-.\d]+, (tilt|where)`, True: "none fair", False: "a nearer one ruled out"},
	{Pattern: `the nearest is bonus=-1 \(tied with 2 other settings\)`, True: "a tie for the nearest", False: "none fair"},
	{Pattern: `the nearest of those not ruled out is `, True: "a nearer one ruled out", False: "none fair"},

	{Pattern: `^It is proved that the cell misses end_timeout \(at most 10%\)\.$`, True: "none meets the goals", False: "a hair within a goal"},
	{Pattern: `^It is proved that the cell misses east score \(from 23% to 27%\)`, True: "one seat alone is fair", False: "every seat is fair"},
	{Pattern: `^It is proved that the cell fails the requirement`, True: "requirement failed", False: "requirement a hair met"},
	{Pattern: `^It is proved that the cell fails the requirement`, True: "requirement failed", False: "requirement seen to fail"},
	{Pattern: `^On its games so far, the cell fails the requirement`, True: "requirement seen to fail", False: "too high"},

	{Pattern: `^Of \d settings: `, True: "none fair", False: "all values across"},
	{Pattern: `^Of 3 settings: 2 balanced, 1 too high\. That took`, True: "two of three fair", False: "a tie for the nearest"},
	{Pattern: `^Of 2 settings: 1 balanced, 1 not yet played\.`, True: "a setting not played", False: "requirement met"},
	{Pattern: `^That is for the agents that played; `, True: "fair", False: "too high"},

	{Pattern: `^At the cap of `, True: "no value", False: "too high"},
	{Pattern: `^At the cap of `, True: "too few games", False: "a setting not played"},
	{Pattern: `^The requirement was tested only on the figures seen, since games cannot prove draws == 0`, True: "requirement seen to hold", False: "requirement met"},
}

func TestEverySentenceHasACaseInWhichItIsFalse(t *testing.T) {
	cases := map[string]*answer.Answer{}
	for name, file := range files {
		cases[name] = testkit.NewBench(t).Play("balance", file)
	}
	cases["fair but for forfeits"] = testkit.NewBench(t).Play("balance", "max_games = 100\nbalance.tolerance = 0.24"+testkit.FlakyBots(t)+"agents.a = 'flaky'")
	b := testkit.NewBench(t)
	b.Play("balance", wide+"grid.bonus = [0, 0.3]")
	b.Workers = 0
	cases["a setting not played"] = b.Play("balance", wide+"grid.bonus = [0, 0.4]")
	testkit.CheckSentences(t, cases, sentences, testkit.OverviewSentences...)

	passes := map[string]bool{"fair": true, "only that seat counts": true, "every seat is fair": true, "all values across": true, "zipped values across": true}
	for name, a := range cases {
		if failure := a.CheckFailure(); (failure == "") != passes[name] {
			t.Errorf("%s: the check gives %q", name, failure)
		}
	}
}

func TestGoldenAnswers(t *testing.T) {
	for name, file := range map[string]string{
		"goals":  files["one meets the goals"],
		"across": wide + edges + "max_games = 2000\nbalance.across = 'tilt'\ngrid = { bonus = [0, 0.09, 0.3], tilt = [0, 0.1] }",
	} {
		testkit.Golden(t, name, testkit.NewBench(t).Play("balance", file))
	}
}
