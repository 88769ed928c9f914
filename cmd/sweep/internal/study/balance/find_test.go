package balance_test

import (
	"fmt"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
)

// Of these 41 settings, those with a bonus from -0.05 to 0.05 are fair.
const ramp = "max_games = 20_000\nbalance.tolerance = 0.05\ngrid.bonus = { from = -0.4, to = 0.4, step = 0.02 }\n"

func TestFindProvesFairSettingsForAFractionOfTheGames(t *testing.T) {
	whole := play(t, ramp).Summary.Games()
	for _, wanted := range []int{1, 3} {
		b := play(t, fmt.Sprint(ramp, "balance.find = ", wanted))
		proved := 0
		for i, cell := range b.Cells {
			if cell.Verdict != stats.Balanced {
				continue
			}
			proved++
			if i < 18 || i > 22 {
				t.Errorf("cell %d is not fair", i+1)
			}
		}
		if games := b.Summary.Games(); proved < wanted || games > whole*int64(wanted)/4 {
			t.Errorf("it proved %d of %d in %d games; judging them all takes %d", proved, wanted, games, whole)
		}
	}
}

func TestFindPassesTheCheckOnlyWithEnoughSettings(t *testing.T) {
	const file = wide + "max_games = 2000\ngrid.bonus = [0.3, 0, 0.101]\nbalance.find = "
	for wanted, passes := range map[string]bool{"1": true, "2": false, "4": false} {
		a := testkit.NewBench(t).Play("balance", file+wanted)
		warnsOfCap := strings.Contains(strings.Join(a.WarningTexts("out"), " "), "At the cap")
		if (a.CheckFailure() == "") != passes || warnsOfCap == passes {
			t.Errorf("find = %s: %q, %q", wanted, a.CheckFailure(), a.WarningTexts("out"))
		}
	}
}

func TestFindGivesTheSameAnswerOnAnyWorkersAndFromTheStore(t *testing.T) {
	const file = coin + ramp + "balance.find = 1"
	one, many := testkit.NewBench(t), testkit.NewBench(t)
	one.Workers, many.Workers = 1, 7
	want := fmt.Sprint(one.Play("balance", file).Findings)
	one.Workers = 0
	for _, b := range []*testkit.Bench{one, many} {
		if got := fmt.Sprint(b.Play("balance", file).Findings); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
