package run_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit"
)

const (
	coin    = "games_per_cell = 1000\ngame = 'coin'\n"
	raffle  = "games_per_cell = 1000\ngame = 'raffle'\n"
	solo    = "games_per_cell = 100\ngame = 'solitaire'\n"
	hands   = "games_per_cell = 1000\ngame = 'hands'\nvariants.paper = { policy = 'sign', params.sign = 1 }\n"
	arcs    = coin + "variants.a = { policy = 'arc', params.rate = 0.7 }\nvariants.b = { policy = 'arc', params.rate = 0.7 }\n"
	counted = "on_error = 'count'\n"
)

var files = map[string]string{
	"one cell":                coin,
	"one cell of draws":       coin + "grid.tilt = 1",
	"one cell of four seats":  raffle + "grid = { e = 0.75, s = 0 }",
	"one cell of two teams":   "games_per_cell = 1000\ngame = 'pairs'",
	"a nearest":               coin + "grid.bonus = [0.3, 0.06, 0.07, 0.4]",
	"a tie for the nearest":   coin + "grid.bonus = [-1, -0.6, 0.7]",
	"one seat alone is fair":  raffle + "zip = [['n', 'e', 's']]\ngrid = { n = [0.25, 0.3], e = [0.75, 0.25], s = [0, 0.25] }",
	"few games":               "games_per_cell = 2\ngame = 'coin'\ngrid.bonus = [-1, -0.6]",
	"always won":              coin + "grid.bonus = [0.5, 0.6]",
	"nearly always won":       coin + "grid.bonus = [0.49, 0.6]",
	"mirrors among others":    hands + "agents = { left = ['sign', 'paper'], right = ['sign', 'paper'] }",
	"only mirrors":            hands + "zip = [['left', 'right']]\nagents = { left = ['sign', 'paper'], right = ['sign', 'paper'] }",
	"sides that are unlike":   arcs + "agents.player = ['arc', 'a']",
	"one key matters":         coin + "grid = { idle = [1, 2], bonus = [0, 0.2] }",
	"two keys matter equally": coin + "grid.bonus = [0, 0.2]\nagents.player = 'v'\nvariants.v = { policy = 'arc', params.rate = [0.3, 0.5] }",
	"a key only crashes":      counted + "games_per_cell = 1000\ngame = 'pairs'\ngrid = { n = 0.5, e = 0, s = 0, crash = [0, 0.4], stall = [0, 1] }",
	"a crew":                  "games_per_cell = 1000\ngame = 'crew'\ngrid = { n = [0.1, 0.5], e = 0, s = 0 }",
	"nobody wins":             solo + "grid.length = [10, 30]",
	"one mean":                "games_per_cell = 1\ngame = 'solitaire'\ngrid.length = 40",
	"the same mean":           solo + "grid.stall = [0, 0.5, 1]",
	"one cell has a mean":     counted + solo + "grid.crash = [0, 1]",
	"nothing but crashes":     counted + "games_per_cell = 20\ngame = 'pairs'\ngrid.crash = 1",
	"short of the precision":  "precision = 0.001\nmax_games = 1000\ngame = 'coin'\ngrid.bonus = [0, 0.1]",
	"precise at the cap":      "precision = 0.035\nmax_games = 1000\ngame = 'coin'\ngrid.bonus = [0, 0.1]",
}

// sentences has all that a run says, besides the overview's warnings.
var sentences = []testkit.Sentence{
	{Pattern: `^In 1,000 games, \w+'s win rate is `, True: "one cell", False: "one cell of draws"},
	{Pattern: `^In 1,000 games, player's score is 50.0%`, True: "one cell of draws", False: "one cell"},
	{Pattern: `^In 1,000 games, the scores are .* for north, .* 0.0% \(0.0 to 0.4\) for west`, True: "one cell of four seats", False: "one cell of two teams"},
	{Pattern: `^In 2 cells, player won every game\.$`, True: "always won", False: "nearly always won"},

	{Pattern: `^Nearest to fair \(`, True: "a nearest", False: "a crew"},
	{Pattern: `^Nearest to fair \(50%\): bonus=[-.\d]+, where`, True: "a nearest", False: "a tie for the nearest"},
	{Pattern: `^Nearest to fair .* \(tied with 2 other cells\)`, True: "a tie for the nearest", False: "a nearest"},
	{Pattern: `^Nearest to fair \(25%\): n=0.3`, True: "one seat alone is fair", False: "one cell of four seats"},
	{Pattern: `^Nearest to fair \(50%\), mirror matches aside: left=sign, right=paper`, True: "mirrors among others", False: "only mirrors"},
	{Pattern: `^In each cell an agent plays itself`, True: "only mirrors", False: "mirrors among others"},
	{Pattern: `^In each cell an agent plays itself`, True: "only mirrors", False: "sides that are unlike"},

	{Pattern: `^\S+ matters most in these games: .* goes from [45]\S+ at bonus=0 to [67]\S+ at bonus=0.2`, True: "one key matters", False: "a nearest"},
	{Pattern: `^\S+ matters most`, True: "one key matters", False: "two keys matter equally"},
	{Pattern: `^\S+ matters most`, True: "one key matters", False: "a key only crashes"},

	{Pattern: `^north's win rate runs from .* with n=0.1, to .* with n=0.5`, True: "a crew", False: "one seat alone is fair"},
	{Pattern: `^The mean turns runs from .* with length=10, to .* with length=30`, True: "nobody wins", False: "the same mean"},
	{Pattern: `^The mean turns is 40 in 1 game\.`, True: "one mean", False: "nobody wins"},
	{Pattern: `^The mean turns is .* \(tied with 2 other cells\)\.$`, True: "the same mean", False: "one cell has a mean"},
	{Pattern: `^The mean turns is .*, with crash=0\.$`, True: "one cell has a mean", False: "nobody wins"},
	{Pattern: `^No game gave a value for `, True: "nothing but crashes", False: "one cell has a mean"},

	{Pattern: `^At the cap of 1,000 games, 2 cells fell short`, True: "short of the precision", False: "precise at the cap"},
	{Pattern: `^In \d cells? the win rate's interval is wider than`, True: "few games", False: "one cell"},
	{Pattern: `^In \d cells? the win rate's interval is wider than`, True: "few games", False: "nothing but crashes"},
}

func TestEverySentenceHasACaseInWhichItIsFalse(t *testing.T) {
	cases := map[string]*answer.Answer{}
	for name, file := range files {
		cases[name] = testkit.NewBench(t).Play("run", file)
	}
	testkit.CheckSentences(t, cases, sentences, testkit.OverviewSentences...)
}

func TestChanceAloneMakesNoKeyMatter(t *testing.T) {
	// Each arc starts elsewhere, so the cells differ by chance, and all are truly at 50%.
	const file = "games_per_cell = 100\ngame = 'coin'\ngrid.idle = [1, 2]\nagents.player = 'v'\n" +
		"variants.v = { policy = 'arc', params.from = { from = 0, to = 0.9, step = 0.1 } }"
	const runs = 40
	said := 0
	for seed := range runs {
		findings := testkit.NewBench(t).Play("run", fmt.Sprintf("seed = %d\n%s", seed, file)).Findings
		if slices.ContainsFunc(findings, func(s string) bool { return strings.Contains(s, "matters most") }) {
			said++
		}
	}
	t.Logf("a key mattered in %d of %d runs", said, runs)
	if said > runs/20 {
		t.Fail()
	}
}

func TestAMeansIntervalKeepsToItsLimits(t *testing.T) {
	b := testkit.NewBench(t)
	b.Says(b.Play("run", "games_per_cell = 3\nseed = 2\ngame = 'solitaire'\n"), "(0 to 40) in 3 games")
}

func TestGoldenAnswers(t *testing.T) {
	for name, file := range map[string]string{
		"grid":  coin + "grid = { bonus = [-0.1, 0, 0.49], tilt = [0, 0.2] }",
		"seats": counted + raffle + "grid = { n = [0.25, 0.4], crash = 0.002 }",
	} {
		testkit.Golden(t, name, testkit.NewBench(t).Play("run", file))
	}
}

func TestPrecisionNeedsAWinRate(t *testing.T) {
	_, err := testkit.NewBench(t).Try(t.Context(), "run", "game = 'solitaire'\nprecision = 0.01")
	if err == nil || !strings.Contains(err.Error(), "nobody wins this game") {
		t.Errorf("got %v", err)
	}
}
