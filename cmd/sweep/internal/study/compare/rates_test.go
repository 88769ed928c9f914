//go:build full

package compare_test

import (
	"fmt"
	"math"
	"slices"
	"sweep/cmd/sweep/internal/study/compare"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
	"testing"
)

const runs = 100

func TestEqualAgentsRarelyHaveAWinner(t *testing.T) {
	for name, compare := range map[string]func(seed int) *compare.Pair{
		"by score": func(seed int) *compare.Pair { return duel(t, seed, 0.5, 0.25, "") },
		// What the agent gains in 99 deals of 100, it loses in the other.
		"by a metric": func(seed int) *compare.Pair {
			return bids(t, "risky", fmt.Sprintf("seed = %d\nmax_games = 50_000", seed), "skill = 101, rare = 10")
		},
	} {
		winners := 0
		for seed := range runs {
			if v := compare(seed).Verdict; v == stats.Better || v == stats.Worse {
				winners++
			}
		}
		t.Logf("%s: a winner in %d of %d runs", name, winners, runs)
		if winners > runs/20 {
			t.Fail()
		}
	}
}

func TestAGapOfThreePointsIsFound(t *testing.T) {
	for _, c := range []struct {
		name   string
		from   float64
		median int64
	}{{"agreeing on half of the deals", 0.265, 25_000}, {"agreeing on 90%", 0.065, 12_500}} {
		var deals []int64
		found := 0
		for seed := range runs {
			d := duel(t, seed, 0.53, c.from, "")
			deals = append(deals, d.Games)
			if d.Verdict == stats.Better {
				found++
			}
		}
		slices.Sort(deals)
		t.Logf("%s: found in %d of %d runs, in a median of %d deals", c.name, found, runs, deals[runs/2])
		if found < runs*95/100 || deals[runs/2] > c.median {
			t.Fail()
		}
	}
}

func TestAGapFromRareDisagreementsIsNotEquivalent(t *testing.T) {
	for seed := range runs {
		if d := duel(t, seed, 0.52, 0, ""); d.Verdict != stats.Better {
			t.Errorf("seed %d: %+v", seed, d)
		}
	}
}

// Among many equal agents the leader is merely lucky. Its figure on the deals
// that chose it is too high; its final one must not be.
func TestBestDoesNotFlatterItsWinner(t *testing.T) {
	var chosen, final float64
	for seed := range runs {
		b := testkit.NewBench(t)
		b.Switches = []string{"best"}
		c := compared(b, fmt.Sprintf("game = 'coin'\nseed = %d\nmax_games = 1000\n[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.from = { from = 0, to = 0.9, step = 0.1 }", seed)).Contests[0]
		chosen += c.Chosen.Figure.Value / runs
		final += c.Standings[0].Figure.Value / runs
	}
	if standardError := 0.5 / math.Sqrt(1000*runs); math.Abs(final-0.5) > 4*standardError || chosen < 0.5+4*standardError {
		t.Errorf("the winner averages %v when chosen and %v afterwards; the truth is 0.5", chosen, final)
	}
}

func TestARoutIsProvedWithinAHundredGames(t *testing.T) {
	// The arcs overlap as those of independent agents would, and then as little as they can.
	for _, from := range []float64{0.665, 0.7} {
		proved := 0
		for seed := range runs {
			b := newBench(t)
			d := compared(b, fmt.Sprintf(`game = "coin"
seed = %d
agents.player = ["a", "b"]
variants.a = { policy = "arc", params.rate = 0.95 }
variants.b = { policy = "arc", params = { rate = 0.3, from = %v } }`, seed, from)).Pairs()[0]
			if d.Verdict == stats.Better && b.Counts.Played.Load() <= 100 {
				proved++
			}
		}
		t.Logf("from %v: proved within 100 games in %d of %d runs", from, proved, runs)
		if proved < runs*95/100 {
			t.Fail()
		}
	}
}

// The margin is 10 points, and each case has a verdict that would be just wrong.
func TestEarlyLooksKeepTheErrorRateAtEveryEdge(t *testing.T) {
	const options = "max_games = 3000\n[compare]\nmargin = 0.1\nbaseline = 'b'\n"
	for _, c := range []struct {
		name, accept string
		gap          float64
		wrong        func(*compare.Pair) bool
	}{
		{"just past the margin", "better", 0.1001, func(d *compare.Pair) bool { return d.Verdict == stats.Equivalent || d.Verdict == stats.Worse }},
		{"just behind", "better", -0.0001, func(d *compare.Pair) bool { return d.Verdict == stats.Better }},
		{"just too far behind", "not_worse", -0.1001, func(d *compare.Pair) bool { return d.Bounds.Low >= -0.1 }},
		{"just near enough", "not_worse", -0.0999, func(d *compare.Pair) bool { return d.Bounds.High < -0.1 }},
	} {
		wrong := 0
		for seed := range runs {
			if c.wrong(duel(t, seed, 0.5+c.gap, 0.25, options+"accept = '"+c.accept+"'")) {
				wrong++
			}
		}
		t.Logf("%s: wrong in %d of %d runs", c.name, wrong, runs)
		if wrong > runs/20 {
			t.Fail()
		}
	}
}

// The agent is 30 ahead in 99 deals of 100, and 70 behind on average.
func TestRareLargeLossesAreWaitedFor(t *testing.T) {
	for seed := range runs {
		if d := bids(t, "risky", fmt.Sprintf("seed = %d\nmax_games = 2000", seed), "skill = 30, rare = 10"); d.Verdict == stats.Better || d.Verdict == stats.Equivalent {
			t.Errorf("seed %d: %+v", seed, d)
		}
	}
}

func TestEveryRivalThatCouldBeBetterIsCounted(t *testing.T) {
	b := newBench(t, "best")
	contest := compared(b, field(100, 4000, 0.03)).Contests[0]
	threats := 0
	for _, rival := range contest.Standings[1:] {
		p := rival.Beside
		if p == nil || p.Bounds.High > 0.03 {
			threats++
		}
		if p != nil && p.Needed != 0 && p.Needed <= 4000 {
			t.Errorf("%+v", p)
		}
	}
	wantSaid(t, b.Play("compare", field(100, 4000, 0.03)),
		fmt.Sprintf(`At the cap of 4,000 deals, %d comparisons stayed undecided`, threats),
		`, over 2,000 deals`, `!more, in`, `Shows 21 of \d+ differences`)
}
