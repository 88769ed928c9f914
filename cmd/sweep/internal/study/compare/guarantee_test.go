package compare_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"sweep/cmd/sweep/internal/study/compare"
	"sweep/stats"
)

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
variants.b = { policy = "arc", params = { rate = 0.3, from = %v } }`, seed, from)).Differences()[0]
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
		wrong        func(*compare.Difference) bool
	}{
		{"just past the margin", "better", 0.1001, func(d *compare.Difference) bool { return d.Verdict == stats.Equivalent || d.Verdict == stats.Worse }},
		{"just behind", "better", -0.0001, func(d *compare.Difference) bool { return d.Verdict == stats.Better }},
		{"just too far behind", "not_worse", -0.1001, func(d *compare.Difference) bool { return d.Low >= -0.1 }},
		{"just near enough", "not_worse", -0.0999, func(d *compare.Difference) bool { return d.High < -0.1 }},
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

// bids compares an agent with these parameters to a plain bidder, by points.
func bids(t *testing.T, game, options, params string) *compare.Difference {
	t.Helper()
	return compared(newBench(t), fmt.Sprintf(`game = %q
%s
agents.me = ["a", "bidder"]
variants.a = { policy = "bidder", params = { %s } }
compare = { metric = "me_points", margin = 0.5, baseline = "bidder" }`, game, options, params)).Differences()[0]
}

func TestASteadyLeadInAMetricIsProved(t *testing.T) {
	d := bids(t, "solo", "max_games = 100", "skill = 30")
	if d.Verdict != stats.Better || d.Value != 30 || d.Low < 15 || *d.Lead != (compare.Lead{A: 1}) || !d.Assumed {
		t.Errorf("with no limits: %+v", d)
	}
	d = bids(t, "limited", "", "skill = 30")
	if d.Verdict != stats.Better || d.Games > 50 || d.Assumed {
		t.Errorf("with limits: %+v", d)
	}
}

func TestAMetricThatIsNeverNegativeHasNoNegativeBound(t *testing.T) {
	c := compared(newBench(t), "game = 'solo'\nmax_games = 2\n"+bidders+"agents.me = ['bidder', 'up']\ncompare.metric = 'me_points'")
	if s := c.Contests[0].Standings[1]; s.Low != 0 || s.High <= 2*s.Value {
		t.Errorf("%+v", s)
	}
}

// The agent is 30 ahead in 99 deals of 100, and 70 behind on average.
func TestRareLargeLossesAreWaitedFor(t *testing.T) {
	for seed := range runs {
		if d := bids(t, "solo", fmt.Sprintf("seed = %d\nmax_games = 2000", seed), "skill = 30, rare = 10"); d.Verdict == stats.Better || d.Verdict == stats.Equivalent {
			t.Errorf("seed %d: %+v", seed, d)
		}
	}
}

// The agent plays as the baseline does, but for crashing in the games that it would lose.
func TestCrashesInLostGamesFavourNoVerdict(t *testing.T) {
	const file = `game = "solo"
seed = %d
on_error = "count"
max_games = 1000
agents.me = ["a", "bidder"]
variants.a = { policy = "bidder", params = { skill = %d, then = "crash", above = 80 } }
compare = { baseline = "bidder", margin = 0.05, accept = "not_worse" }`
	for seed := range runs / 4 {
		// With a skill of 6 it wins 6 points less often, which is outside the margin.
		a := newBench(t).Play("compare", fmt.Sprintf(file, seed, 6))
		if a.CheckFailure() == "" {
			t.Errorf("seed %d: %q", seed, a.Findings)
		}
		d := compared(newBench(t), fmt.Sprintf(file, seed, 0)).Differences()[0]
		if d.Verdict != stats.Undecided || d.LeftOut != d.Deals-d.Games || d.Low > -0.15 || d.High < 0.15 {
			t.Errorf("seed %d: %+v", seed, d)
		}
	}
	if d := compared(newBench(t), fmt.Sprintf(file, 1, -45)).Differences()[0]; d.Verdict != compare.NotWorse && d.Verdict != stats.Better {
		t.Errorf("a lead that the crashes cannot undo: %+v", d)
	}
}

func TestANullForOneAgentFavoursNoVerdict(t *testing.T) {
	// In the deals that both have, the agent is a point ahead. The other half are unknown.
	if d := bids(t, "solo", "max_games = 3000", "skill = 1, above = 50"); d.Verdict != stats.Undecided || d.Value != 1 || d.Needed != 0 || d.LeftOut < 1400 {
		t.Errorf("%+v", d)
	}
}

func TestAddingAnAgentPlaysOnlyItsGames(t *testing.T) {
	const file = "game = 'coin'\nmax_games = 3000\nagents.player = 'v'\nvariants.v = { policy = 'arc', params.from = [%s] }"
	b := newBench(t)
	compared(b, fmt.Sprintf(file, "0, 0.25, 0.5"))
	resumed := compared(b, fmt.Sprintf(file, "0.75, 0, 0.25, 0.5"))
	if played, reused := b.Counts.Played.Load(), b.Counts.Reused.Load(); played != 3000 || reused != 9000 {
		t.Errorf("it played %d games, and reused %d", played, reused)
	}
	if whole := compared(newBench(t), fmt.Sprintf(file, "0.75, 0, 0.25, 0.5")); !reflect.DeepEqual(resumed.Differences(), whole.Differences()) {
		t.Error("the answer depends on what was stored")
	}
}

// The deals past 10,000 are stored as sums, and the earlier ones one by one.
func TestTheShareOfDealsAheadIsRightInLongRuns(t *testing.T) {
	d := duel(t, 1, 0.5, 0.25, "max_games = 30_000\n[compare]\nmargin = 0")
	if d.Games != 30_000 || math.Abs(d.Lead.A-0.25) > 0.01 || math.Abs(d.Lead.A-d.Lead.B-d.Value) > 1e-12 {
		t.Errorf("%+v, %+v", d, d.Lead)
	}
}

func TestRotatingCancelsTheSeat(t *testing.T) {
	const file = `game = "trio"
grid.start = 10
variants.a = { policy = "bidder", params.skill = 5 }
`
	// The first seat always wins, unless an agent with a skill of 20 sits elsewhere.
	strong := "variants.b = { policy = 'bidder', params.skill = 20 }\n"
	for name, c := range map[string]struct {
		rest string
		want float64
	}{
		"in its own seat":     {strong + "agents.one = ['b', 'a']", 0},
		"from every seat":     {strong + "agents.one = ['b', 'a']\ncompare.rotate = true", 2. / 3},
		"head to head":        {strong + "agents.one = 'b'\ncompare.rotate = true", 1},
		"one against two":     {"agents.two = 'a'\ncompare = { rotate = true, baseline = 'bidder' }", 0},
		"in its own points":   {strong + "agents.two = ['b', 'a']\ncompare = { rotate = true, metric = 'three_points' }", 15},
		"in the other points": {strong + "agents.two = ['b', 'a']\ncompare = { metric = 'three_points' }", 0},
	} {
		if d := compared(newBench(t), file+c.rest).Differences()[0]; math.Abs(d.Value-c.want) > 1e-9 {
			t.Errorf("%s: %+v, want %v", name, d, c.want)
		}
	}
}

func TestPartnersShareTheirWins(t *testing.T) {
	c := compared(newBench(t), `game = "bridge"
agents = { north = "a", south = "a" }
variants.a = { policy = "bidder", params.skill = 5 }
compare.rotate = true`)
	if d := c.Differences()[0]; d.A != "a" || d.Value != 1 || c.Contests[0].Standings[0].Value != 1 {
		t.Errorf("%+v", d)
	}
}
