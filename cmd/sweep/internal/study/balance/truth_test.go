package balance_test

import (
	"fmt"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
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
	// The mean prize is 20, but the first 20 games usually have none.
	wrongRuns(t, "game = 'solitaire'\nmax_games = 5000\n[grid]\nluck = 0.02\n[goals]\nprize = { min = 5 }", []bool{true}, 1)
}

func TestARoutEndsAtAnEarlyLook(t *testing.T) {
	b := play(t, "[grid]\nbonus = [-0.45, 0.45]")
	for _, row := range b.Rows {
		if verdict := b.Cells[row.Index].Verdict; row.Games > 100 || verdict != stats.TooLow && verdict != stats.TooHigh {
			t.Errorf("%s after %d games", verdict, row.Games)
		}
	}
}

func TestRequireIsNotJudgedOnAFewGames(t *testing.T) {
	b := play(t, "[grid]\ntilt = 0.01\n[balance]\ntolerance = 0.45\nrequire = 'end_edge == 0'")
	if b.Cells[0].Verdict != answer.Rejected || b.Rows[0].Games != 1000 {
		t.Errorf("%s after %d games", b.Cells[0].Verdict, b.Rows[0].Games)
	}
}
