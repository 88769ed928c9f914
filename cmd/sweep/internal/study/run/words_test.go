package run_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/testkit"
)

const (
	coin   = "games_per_cell = 1000\ngame = 'coin'\n"
	raffle = "games_per_cell = 1000\ngame = 'raffle'\n"
	solo   = "games_per_cell = 100\ngame = 'solitaire'\n"
	many   = "{ from = 0, to = 0.49, step = 0.01 }"
)

// Each case has a file, and phrases that its answer must have, or must not.
var sentences = map[string][]string{
	"one cell":          {coin, "seed 1; arc as player, arc as house", "The player win rate is", "!Nearest", "!wider than"},
	"one cell of draws": {coin + "[grid]\ntilt = 1", "The player score is 50.0%"},
	"a nearest": {coin + "[grid]\nbonus = [0.3, 0.06, 0.07, 0.4]",
		"Nearest to fair (50%): bonus=0.06", "Also close: bonus=0.07", "!bonus=0.3, at", "!No cell is close", "!changed no game"},
	"none close":                  {coin + "[grid]\nbonus = [0.3, 0.4]", "No cell is close to fair. Nearest to fair (50%): bonus=0.3", "!Also close"},
	"too few games to say that":   {"games_per_cell = 2\ngame = 'coin'\n[grid]\nbonus = [-1, -0.6]", "!No cell is close", "!changed no game", "roughly halve"},
	"close by the file's measure": {coin + "[grid]\nbonus = [0.2, 0.4]\n[balance]\ntolerance = 0.25", "!No cell is close"},
	"a tie for the nearest":       {coin + "[grid]\nbonus = [-1, -0.6, 0.7]", "3 cells tie for nearest to fair (50%). One is bonus=-1", "!Nearest to"},
	"always won":                  {coin + "[grid]\nbonus = [0.5, 0.6]", "The player won every game in every cell.", "!Nearest"},
	"a key that is never read": {coin + "[grid]\nidle = [1, 2]\nbonus = [0, 0.2]",
		"idle changed no game", "!bonus changed", "2 cells tie for nearest", "bonus matters most: alone it explains 100%", "on average rises with it"},
	"a key that moves only a metric": {raffle + "[grid]\nlength = [10, 30]", "!changed no game"},
	"keys that matter equally": {coin + "[grid]\nbonus = [0, 0.2]\n[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.3, 0.5]",
		"matter about equally", "!matters most", "!as player, arc"},
	"keys that matter not at all": {coin + "[grid]\nidle = [1, 2]\nface = ['heads', 'tails']", "!matter"},
	"shares that round to the ends": {"games_per_cell = 5000\ngame = 'coin'\n[grid]\ntilt = [0, 0.002]\nbonus = [0, 0.2]",
		"100/ 0", ">99/<1", "(each ±0.3 or less)"},
	"many cells":      {coin + "[grid]\nbonus = " + many, "The 12 cells nearest 50%", "above 50% in 38 of the other 38 cells"},
	"many tied cells": {coin + "[grid]\nidle = { from = 1, to = 50 }", "The last one shown ties with 38 of those."},
	"four seats": {raffle + "[grid]\ne = 0.75\ns = 0",
		"for north, 7", "0.0% (0.0 to 0.4) for west in 1,000 games", "north score | east score | south score | west score"},
	"the fairest of four seats": {raffle + "zip = [['n', 'e', 's']]\n[grid]\nn = [0.25, 0.3]\ne = [0.75, 0.25]\ns = [0, 0.25]", "Nearest to fair (25%): n=0.3"},
	"two teams":                 {"game = 'pairs'\n", "The north win rate is", "!east score", "!declare"},
	"a crew": {"game = 'crew'\n[grid]\nn = [0.1, 0.5]\ne = 0\ns = 0",
		"The lowest north win rate is", "with n=0.1. The highest", "!fair"},
	"nobody wins":                  {solo + "[grid]\nlength = [10, 30]", "The lowest mean turns is", "!win rate", "!score", "!fair", "!tied"},
	"nobody wins many cells":       {solo + "[grid]\nstall = " + many, "The 6 lowest and 6 highest cells by mean turns", "is the same in every cell", "!win rate"},
	"a tie for the lowest":         {solo + "[grid]\nlength = [0, 30]\nstall = [0, 1]", "with length=0, stall=0 (tied with 1 other cell)"},
	"a mean of one game":           {"games_per_cell = 1\ngame = 'solitaire'\n[grid]\nlength = 40", "The mean turns is 40 in 1 game."},
	"a mean within its limits":     {"games_per_cell = 3\nseed = 2\ngame = 'solitaire'\n", "(0 to 40) in 3 games"},
	"crashes":                      {"on_error = 'count'\n" + solo + "[grid]\ncrash = 0.5", "of 100 games crashed", "!) in 100 games"},
	"one cell that did not crash":  {"on_error = 'count'\n" + solo + "[grid]\ncrash = [0, 1]", "Only crash=0 has a mean turns", "!same in every"},
	"two cells that did not crash": {"on_error = 'count'\n" + solo + "[grid]\ncrash = [0, 1]\nstall = [0, 1]", "the same in the 2 cells that have one"},
	"nothing but crashes":          {"on_error = 'count'\n" + "games_per_cell = 20\ngame = 'pairs'\n[grid]\ncrash = 1", "No game gave a value", "!wider than"},
	"an agent that crashes": {"on_error = 'count'\n" + coin + "[agents]\nplayer = ['arc', 'v']\n[variants.v]\npolicy = 'arc'\nparams = { rate = 0.6, panic_at = 300000 }",
		"!won most often"},
	"short of the precision": {"precision = 0.001\nmax_games = 1000\ngame = 'coin'\n[grid]\nbonus = [0, 0.1]", "2 cells fell short"},
}

func TestSentences(t *testing.T) {
	for name, c := range sentences {
		t.Run(name, func(t *testing.T) {
			bench := testkit.NewBench(t)
			bench.Says(bench.Play("run", c[0]), c[1:]...)
		})
	}
}

func TestAnUnfinishedRunClaimsOnlyWhatWasPlayed(t *testing.T) {
	bench := testkit.NewBench(t)
	bench.Play("run", coin+"[grid]\nbonus = [0.3, 0.5]")
	bench.Workers = 0
	bench.Says(bench.Play("run", coin+"[grid]\nbonus = [0.5, 0]"), "in every cell played so far", "in 1 of 2 cells")
	bench.Says(bench.Play("run", coin+"[grid]\nbonus = [0.3, 0]"), "Nearest to fair", "!No cell is close")
}

func TestPrecisionNeedsAWinRate(t *testing.T) {
	_, err := testkit.NewBench(t).Try(t.Context(), "run", "game = 'solitaire'\nprecision = 0.01")
	if err == nil || !strings.Contains(err.Error(), "nobody wins this game") {
		t.Errorf("got %v", err)
	}
}
