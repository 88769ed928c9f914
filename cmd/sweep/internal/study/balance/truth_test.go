//go:build full

package balance_test

import (
	"fmt"
	"testing"

	"sweep/cmd/sweep/internal/study/balance"
	"sweep/stats"
)

// wrongRuns counts the runs in which any cell's verdict contradicts the truth. The
// first cells lie a hair from a limit, and may stay undecided. The clear ones that
// follow must be decided.
func wrongRuns(t *testing.T, file string, good []bool, clear int) {
	t.Helper()
	const runs = 60
	wrong := 0
	for seed := range runs {
		b := judge(t, fmt.Sprintf("seed = %d\nconfidence = 0.9\n%s", seed, file))
		if !agrees(b, good, clear) {
			wrong++
		}
	}
	t.Logf("%d of %d runs had a wrong verdict", wrong, runs)
	if wrong > runs/10 {
		t.Fail()
	}
}

func agrees(b *balance.Balance, good []bool, clear int) bool {
	for i, cell := range b.Cells {
		if cell.Verdict == stats.Undecided {
			if i >= len(good)-clear {
				return false
			}
		} else if good[i] != (cell.Verdict == stats.Balanced) {
			return false
		}
	}
	return true
}

func TestGoalsKeepTheirErrorRateAtTheirLimits(t *testing.T) {
	wrongRuns(t, `game = "raffle"
side = "north"
max_games = 3000
zip = [["n", "stall", "length"]]
[grid]
n      = [0.399, 0.401, 0.3,   0.3,   0.3,   0.3,   0.3,  0.3]
stall  = [0.05,  0.05,  0.099, 0.101, 0.05,  0.05,  0.05, 0.2]
length = [20,    20,    20,    20,    15.04, 14.96, 20,   20]
[goals]
score = { min = 0.2, max = 0.4 }
end_timeout = { max = 0.1 }
turns = { min = 15, max = 25 }`, []bool{true, false, true, false, true, false, true, false}, 2)
}

func TestEverySeatKeepsTheErrorRate(t *testing.T) {
	// North, whose results are reported, is exactly fair in all of them.
	wrongRuns(t, `game = "raffle"
max_games = 3000
zip = [["e", "s"]]
[grid]
e = [0.329, 0.331, 0.29,  0.29,  0.25, 0.45]
s = [0.21,  0.21,  0.289, 0.291, 0.25, 0.15]
[balance]
tolerance = 0.08`, []bool{true, false, true, false, true, false}, 2)
}

func TestCrashesInTheLostGamesProveNothing(t *testing.T) {
	// Without its crashes north would seem to win 41.4%, 44.3% and 52.6%.
	wrongRuns(t, `game = "raffle"
side = "north"
on_error = "count"
max_games = 2000
zip = [["n", "crash"]]
[grid]
n     = [0.399, 0.399, 0.5]
crash = [0.035, 0.1,   0.05]
e = 0
s = 0
[goals]
score = { min = 0.4 }`, []bool{false, false, true}, 1)
}

func TestARareHugeValueIsWaitedFor(t *testing.T) {
	// The mean is 0.8, but the first 20 games are usually all 0.
	wrongRuns(t, "game = 'solitaire'\nmax_games = 5000\n[grid]\nlength = 0.8\n[goals]\nturns = { min = 0.2 }", []bool{true}, 1)
}

func TestAMetricWithNoLimitsIsNeverProved(t *testing.T) {
	// The mean prize is 2, though most runs see none.
	wrongRuns(t, "game = 'solitaire'\nmax_games = 200\n[grid]\nluck = 0.002\n[goals]\nprize = { max = 1 }", []bool{false}, 0)
}

func TestRequireKeepsTheErrorRateAtItsLimit(t *testing.T) {
	wrongRuns(t, `game = "coin"
max_games = 3000
grid.tilt = [0.199, 0.201, 0.21, 0.1, 0.3]
balance = { tolerance = 0.1, require = "end_edge / games <= 0.2" }`, []bool{true, false, false, true, false}, 2)
}

func TestBalanceKeepsItsGuaranteeAtTheEdgesOfTheBand(t *testing.T) {
	const runs = 100
	truths := []stats.Verdict{stats.TooLow, stats.Balanced, stats.Balanced, stats.TooHigh, stats.Balanced, stats.TooHigh}
	wrong := 0
	for seed := range runs {
		// The first four lie a hundredth of a point from an edge; the others are clear.
		r := play(t, fmt.Sprintf("seed = %d\nmax_games = 50_000\n[grid]\nbonus = [-0.0201, -0.0199, 0.0199, 0.0201, 0, 0.04]", seed))
		for i, cell := range r.Cells {
			if cell.Verdict != truths[i] && (cell.Verdict != stats.Undecided || i >= 4) {
				wrong++
				break
			}
		}
	}
	t.Logf("%d of %d runs had a wrong verdict", wrong, runs)
	if wrong > runs/20 {
		t.Fail()
	}
}
