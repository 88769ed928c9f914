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
func duel(t *testing.T, seed int, rate, from float64, extra string) *compare.Pair {
	return play(t, fmt.Sprintf(`seed = %d
%s
[agents]
player = ["a", "b"]
[variants]
a = { policy = "arc", params.rate = %v }
b = { policy = "arc", params.from = %v }`, seed, extra, rate, from)).Pairs()[0]
}

func TestTheSamePolicyDiffersByExactlyZero(t *testing.T) {
	if d := duel(t, 1, 0.5, 0, ""); d.Bounds.Value != 0 || d.Verdict != stats.Equivalent || d.Bounds.Low >= 0 {
		t.Errorf("%+v", d)
	}
}

func TestAComparisonAtItsCapSaysWhatWouldSettleIt(t *testing.T) {
	d := duel(t, 1, 0.505, 0.25, "max_games = 1500")
	if d.Verdict != stats.Undecided || d.Games != 1500 || d.Needed <= 1500 {
		t.Errorf("%+v", d)
	}
}

func TestBaseline(t *testing.T) {
	r := play(t, "[agents]\nplayer = ['arc', 'v']\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.4, 0.6, 0.502]\n[compare]\nbaseline = 'ARC'")
	var got []string
	for _, d := range r.Pairs() {
		got = append(got, fmt.Sprint(d.A, " ", d.Verdict, " ", d.B))
	}
	if want := []string{"v(rate=0.4) worse arc", "v(rate=0.6) better arc", "v(rate=0.502) equivalent arc"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if r.Summary.Row(1).Games > 500 || r.Summary.Row(0).Games != r.Summary.Row(3).Games || r.Summary.Row(3).Games <= 1000 {
		t.Error("each agent should stop with its own comparison")
	}
}

const signs = "game = 'hands'\n[agents]\nleft = 'v'\nright = 'v'\n[variants.v]\npolicy = 'sign'\nparams.sign = [0, 1, 2]\n"

func TestBothSeatsCancelTheSeatAndTheCrossTableShowsACycle(t *testing.T) {
	r := compared(testkit.NewBench(t), signs)
	cross := r.CrossTables[0]
	if mirror := cross.Scores[0][0]; mirror.Figure.Value != 0.5 || r.Summary.Row(0).Score.Value < 0.55 || mirror.Games != r.Summary.Row(0).Games {
		t.Errorf("rock scores %+v against itself from both seats, and %v from the favoured one", mirror, r.Summary.Row(0).Score.Value)
	}
	for _, weight := range slices.Concat(cross.RowMix, cross.ColumnMix) {
		if math.Abs(weight-1./3) > 1e-6 {
			t.Errorf("mixes %v and %v", cross.RowMix, cross.ColumnMix)
		}
	}
}

func TestTwoAgentsOfASymmetricGameAreComparedHeadToHead(t *testing.T) {
	r := compared(testkit.NewBench(t), "game = 'hands'\n[agents]\nright = 'paper'\n[variants.paper]\npolicy = 'sign'\nparams.sign = 1\n[compare]\nbaseline = 'sign'")
	// Paper wins four deals in five from both seats, and the others are split.
	if d := r.Pairs()[0]; d.A != "paper" || d.Verdict != stats.Better || d.Bounds.Low > 0.8 || d.Bounds.High < 0.8 {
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
	if len(c.Standings) != 100 || c.Standings[0].Agent != "star" || c.Standings[0].Games != 10_000 || math.Abs(c.Standings[0].Figure.Value-0.53) > 0.02 || !c.Pairs[0].Fresh || len(c.Pairs) != 100 {
		t.Errorf("final %+v, with %d differences", c.Standings[0], len(c.Pairs))
	}
	t.Logf("%d games", b.Counts.Played.Load())
	if b.Counts.Played.Load() > 100*200_000/20 {
		t.Error("it played over 5% of what the cap allows")
	}
}

func TestLowerIsBetterInAMetric(t *testing.T) {
	d := compared(newBench(t), "game = 'limited'\n"+bidders+"agents.me = ['up', 'bidder']\ncompare = { metric = 'me_points', lower_is_better = true }").Pairs()[0]
	if d.Verdict != stats.Worse || d.Bounds.Low > 30 || d.Bounds.High < 30 || *d.Lead != (compare.Lead{B: 1}) {
		t.Errorf("up has 30 more points a game, but got %+v", d)
	}
}

func TestASidesMetricFollowsItsAgentToTheOtherSeat(t *testing.T) {
	const agents = "agents = { one = ['up', 'down'], two = ['up', 'down'] }\n"
	for _, metric := range []string{"one_points", "two_points"} {
		file := "game = 'pair'\n" + bidders + agents + "compare.metric = '" + metric + "'"
		pairs := compared(newBench(t), file).Pairs()
		if len(pairs) != 4 || slices.ContainsFunc(pairs, func(p *compare.Pair) bool { return p.Bounds.Value != 60 || p.Verdict != stats.Better }) {
			t.Errorf("%s: %d pairs, the first %+v", metric, len(pairs), pairs[0])
		}
		s, q, err := testkit.Load(host, "compare", study.Source{Path: "test.toml", Text: file})
		if err != nil {
			t.Fatal(err)
		}
		if plan, _ := s.Plan(q); len(plan.Proves) != 2 {
			t.Errorf("%s: both sides' points need limits, but the plan proves %v", metric, plan.Proves)
		}
	}
}

func TestGoldenAnswers(t *testing.T) {
	const rivals = "max_games = 2000\ngames_per_cell = 500\nagents = { player = ['arc', 'good', 'near', 'zero'], house = ['arc', 'all'] }\ncompare.side = 'player'"
	testkit.Golden(t, "compare", newBench(t).Play("compare", arcs+rivals))
	testkit.Golden(t, "best", newBench(t, "best").Play("compare", arcs+rivals))
}
