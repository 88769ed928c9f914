//go:build full

package tune_test

import (
	"cmp"
	"fmt"
	"slices"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/testkit"
	"testing"
)

// A game that was played twice would be in two of the store's blocks.
func TestNoBudgetPlaysAStoredGameAgain(t *testing.T) {
	for _, brief := range []string{"maximize = 'score'", "across = 'tilt'"} {
		b := testkit.NewBench(t)
		for i, budget := range []int{2000, 3100, 9000, 21_000, 23_000} {
			b.Play("tune", fmt.Sprint(coin, "[grid]\nbonus = [-0.1, 0, 0.1]\ntilt = [0, 0.1]\n[tune]\n", brief, "\nbudget = ", budget))
			if i > 0 && b.Counts.Reused.Load() == 0 {
				t.Errorf("%s: a budget of %d reused nothing", brief, budget)
			}
		}
		stored, err := journal.Open(b.Dir)
		if err != nil {
			t.Fatal(err)
		}
		defer stored.Close()
		for _, key := range stored.Keys() {
			blocks := slices.SortedFunc(slices.Values(stored.Entries(key)), func(x, y journal.Entry) int { return cmp.Compare(x.After, y.After) })
			for i := 1; i < len(blocks); i++ {
				note := blocks[i].Last == 1
				if !note && blocks[i].After < blocks[i-1].Last {
					t.Errorf("%s: games %v and %v were both played", brief, blocks[i-1].Span, blocks[i].Span)
				}
			}
		}
	}
}

// Every setting scores 50%, just outside the goal, and the search names the luckiest.
func TestMetIsSeldomWrong(t *testing.T) {
	const runs = 40
	wrong, uncovered := 0, 0
	for seed := range runs {
		_, rows := tune(t, fmt.Sprintf("%sseed = %d\nconfidence = 0.8\n[grid]\nidle = { from = 1, to = 6 }\n[goals]\nscore = { min = 0.5001 }\n[tune]\nbudget = 1000", coin, seed))
		if rows[0]["verdict"] == "met" {
			wrong++
		}
		if slices.ContainsFunc(rows, func(r row) bool { return r.number("score_low") > 0.5 || r.number("score_high") < 0.5 }) {
			uncovered++
		}
	}
	if wrong > runs/10 || uncovered > runs/5 {
		t.Errorf("of %d runs, %d were wrongly met, and %d had a bound that missed", runs, wrong, uncovered)
	}
}

// No key changes the score, and one could be said to only if a bound missed it.
func TestAKeyIsSeldomWronglySaidToMatter(t *testing.T) {
	const runs = 30
	wrong := 0
	for seed := range runs {
		a, _ := tune(t, fmt.Sprintf("game = 'raffle'\nside = 'north'\nseed = %d\nconfidence = 0.8\n"+
			"[grid]\nstall = [0, 0.3, 0.6]\ngift = [0, 1]\n[goals]\nscore = { min = 0.1 }\n[tune]\nkeep = 1\nbudget = 20_000", seed))
		if slices.ContainsFunc(rowsOf(a, "slices.csv"), func(r row) bool { return r.number("score_low") > 0.25 || r.number("score_high") < 0.25 }) {
			wrong++
		}
	}
	if wrong > runs/5 {
		t.Errorf("%d of %d runs had a bound that missed", wrong, runs)
	}
}
