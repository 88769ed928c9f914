package compare_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/compare"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
)

func compared(b *testkit.Bench, file string) (c *compare.Comparison) {
	b.Helper()
	err := b.With(b.Context(), "compare", file, func(s study.Study, games *study.Evaluator) (err error) {
		c, err = s.(*compare.Study).Compare(b.Context(), games)
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return c
}

func play(t *testing.T, file string) *compare.Comparison {
	t.Helper()
	return compared(testkit.NewBench(t), "game = 'coin'\n"+file)
}

// duel compares an agent that wins on [0, rate) with one that wins on half of
// the circle, starting at from.
func duel(t *testing.T, seed int, rate, from float64, extra string) *compare.Difference {
	return play(t, fmt.Sprintf(`seed = %d
%s
[agents]
player = ["a", "b"]
[variants]
a = { policy = "arc", params.rate = %v }
b = { policy = "arc", params.from = %v }`, seed, extra, rate, from)).Differences()[0]
}

const runs = 100

func TestEqualAgentsRarelyHaveAWinner(t *testing.T) {
	for _, options := range []string{"", "max_games = 50_000\n[compare]\nmetric = 'payout'"} {
		winners := 0
		for seed := range runs {
			if v := duel(t, seed, 0.5, 0.25, options).Verdict; v == stats.Better || v == stats.Worse {
				winners++
			}
		}
		if t.Logf("%q: a winner in %d of %d runs", options, winners, runs); winners > runs/20 {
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
			if deals = append(deals, d.Games); d.Verdict == stats.Better {
				found++
			}
		}
		slices.Sort(deals)
		if t.Logf("%s: found in %d of %d runs, in a median of %d deals", c.name, found, runs, deals[runs/2]); found < runs*95/100 || deals[runs/2] > c.median {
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

func TestTheSamePolicyDiffersByExactlyZero(t *testing.T) {
	if d := duel(t, 1, 0.5, 0, ""); d.Value != 0 || d.Verdict != stats.Equivalent || d.Low >= 0 {
		t.Errorf("%+v", d)
	}
}

func TestAComparisonAtItsCapSaysWhatWouldSettleIt(t *testing.T) {
	d := duel(t, 1, 0.505, 0.25, "max_games = 1500")
	if d.Verdict != stats.Undecided || d.Games != 1500 || d.Needed <= 1500 {
		t.Errorf("%+v", d)
	}
}

func TestLowerIsBetterInAMetric(t *testing.T) {
	d := duel(t, 1, 0.7, 0, "[compare]\nmetric = 'payout'\nlower_is_better = true")
	if d.Verdict != stats.Worse || d.Low > 2 || d.High < 2 {
		t.Errorf("a pays 2 more a game, but got %+v", d)
	}
}

func TestBaseline(t *testing.T) {
	r := play(t, "[agents]\nplayer = ['arc', 'v']\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.4, 0.6, 0.502]\n[compare]\nbaseline = 'ARC'")
	var got []string
	for _, d := range r.Differences() {
		got = append(got, fmt.Sprint(d.A, " ", d.Verdict, " ", d.B))
	}
	if want := []string{"v(rate=0.4) worse arc", "v(rate=0.6) better arc", "v(rate=0.502) equivalent arc"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if r.Row(1).Games > 500 || r.Row(0).Games != r.Row(3).Games || r.Row(3).Games <= 1000 {
		t.Error("each agent should stop with its own comparison")
	}
}

const signs = "game = 'hands'\n[agents]\nleft = 'v'\nright = 'v'\n[variants.v]\npolicy = 'sign'\nparams.sign = [0, 1, 2]\n"

func TestBothSeatsCancelTheSeatAndTheCrossTableShowsACycle(t *testing.T) {
	r := compared(testkit.NewBench(t), signs)
	cross := r.CrossTables[0]
	if mirror := cross.Scores[0][0]; mirror.Value != 0.5 || r.Row(0).Score.Value < 0.55 || mirror.Games != r.Row(0).Games {
		t.Errorf("rock scores %+v against itself from both seats, and %v from the favoured one", mirror, r.Row(0).Score.Value)
	}
	for _, weight := range slices.Concat(cross.RowMix, cross.ColumnMix) {
		if math.Abs(weight-1./3) > 1e-6 {
			t.Errorf("mixes %v and %v", cross.RowMix, cross.ColumnMix)
		}
	}
}

func TestASidesMetricFollowsItsAgentToTheOtherSeat(t *testing.T) {
	for _, metric := range []string{"left_sign", "right_sign"} {
		for _, c := range compared(testkit.NewBench(t), signs+"[compare]\nmetric = '"+metric+"'").Contests {
			if d := c.Between("v(sign=2)", "v(sign=0)"); d.Value != 2 || d.Verdict != stats.Better {
				t.Errorf("%s on side %d: %+v", metric, c.Side, d)
			}
		}
	}
}

func TestTwoAgentsOfASymmetricGameAreComparedHeadToHead(t *testing.T) {
	r := compared(testkit.NewBench(t), "game = 'hands'\n[agents]\nright = 'paper'\n[variants.paper]\npolicy = 'sign'\nparams.sign = 1\n[compare]\nbaseline = 'sign'")
	// Paper wins four deals in five from both seats, and the others are split.
	if d := r.Differences()[0]; d.A != "paper" || d.Verdict != stats.Better || d.Low > 0.8 || d.High < 0.8 {
		t.Errorf("%+v", d)
	}
}

func TestComparisonsThatWouldMisleadAreRefused(t *testing.T) {
	const agents = "[grid]\nidle = [1, 2]\n[agents]\nplayer = ['arc', 'v']\nhouse = ['arc', 'v']\n[variants.v]\npolicy = 'arc'\n[compare]\n"
	for file, says := range map[string]string{
		agents + "metric = 'spins'": `add side = "player"`,
		"where = \"idle == 1 or player == 'v'\"\n" + agents + "side = 'player'\nbaseline = 'arc'": "does not play there",
	} {
		if _, err := testkit.NewBench(t).Try(t.Context(), "compare", "game = 'coin'\n"+file); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func TestBestPicksFromAHundredAndMeasuresOnUnusedDeals(t *testing.T) {
	b := testkit.NewBench(t)
	b.Switches = []string{"best"}
	r := compared(b, `game = "coin"
[agents]
player = ["v", "star"]
[variants]
v = { policy = "arc", params = { rate = { from = 0.3, to = 0.5, step = 0.02 }, from = { from = 0.1, to = 0.9, step = 0.1 } } }
star = { policy = "arc", params.rate = 0.53 }`)
	c := r.Contests[0]
	if len(c.Standings) != 100 || c.Final.Agent != "star" || c.Final.Games != 10_000 || math.Abs(c.Final.Value-0.53) > 0.02 || !c.Differences[0].Fresh || len(c.Differences) != 100 {
		t.Errorf("final %+v, with %d differences", c.Final, len(c.Differences))
	}
	if t.Logf("%d games", b.Counts.Played.Load()); b.Counts.Played.Load() > 100*200_000/20 {
		t.Error("it played over 5% of what the cap allows")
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
		chosen, final = chosen+c.Standings[0].Value/runs, final+c.Final.Value/runs
	}
	if standardError := 0.5 / math.Sqrt(1000*runs); math.Abs(final-0.5) > 4*standardError || chosen < 0.5+4*standardError {
		t.Errorf("the winner averages %v when chosen and %v afterwards; the truth is 0.5", chosen, final)
	}
}
