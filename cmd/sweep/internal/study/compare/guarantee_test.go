package compare_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"sweep/cmd/sweep/internal/study/compare"
	"sweep/stats"
)

// bids compares an agent with these parameters to a plain bidder, by points.
func bids(t *testing.T, game, options, params string) *compare.Pair {
	t.Helper()
	return compared(newBench(t), fmt.Sprintf(`game = %q
%s
agents.me = ["a", "bidder"]
variants.a = { policy = "bidder", params = { %s } }
compare = { metric = "me_points", margin = 0.5, baseline = "bidder" }`, game, options, params)).Pairs()[0]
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
	for seed := range 25 {
		// With a skill of 6 it wins 6 points less often, which is outside the margin.
		a := newBench(t).Play("compare", fmt.Sprintf(file, seed, 6))
		if a.CheckFailure() == "" {
			t.Errorf("seed %d: %q", seed, a.Findings)
		}
		d := compared(newBench(t), fmt.Sprintf(file, seed, 0)).Pairs()[0]
		if d.Verdict != stats.Undecided || d.LeftOut != d.Deals-d.Games || d.Bounds.Low > -0.15 || d.Bounds.High < 0.15 {
			t.Errorf("seed %d: %+v", seed, d)
		}
	}
	if d := compared(newBench(t), fmt.Sprintf(file, 1, -45)).Pairs()[0]; d.Verdict != compare.NotWorse && d.Verdict != stats.Better {
		t.Errorf("a lead that the crashes cannot undo: %+v", d)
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
	if whole := compared(newBench(t), fmt.Sprintf(file, "0.75, 0, 0.25, 0.5")); !reflect.DeepEqual(resumed.Pairs(), whole.Pairs()) {
		t.Error("the answer depends on what was stored")
	}
}

// The deals past 10,000 are stored as sums, and the earlier ones one by one.
func TestTheShareOfDealsAheadIsRightInLongRuns(t *testing.T) {
	d := duel(t, 1, 0.5, 0.25, "max_games = 30_000\n[compare]\nmargin = 0")
	if d.Games != 30_000 || math.Abs(d.Lead.A-0.25) > 0.01 || math.Abs(d.Lead.A-d.Lead.B-d.Bounds.Value) > 1e-12 {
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
		if d := compared(newBench(t), file+c.rest).Pairs()[0]; math.Abs(d.Bounds.Value-c.want) > 1e-9 {
			t.Errorf("%s: %+v, want %v", name, d, c.want)
		}
	}
}

func TestPartnersShareTheirWins(t *testing.T) {
	c := compared(newBench(t), `game = "bridge"
agents = { north = "a", south = "a" }
variants.a = { policy = "bidder", params.skill = 5 }
compare.rotate = true`)
	if d := c.Pairs()[0]; d.A != "a" || d.Bounds.Value != 1 || c.Contests[0].Standings[0].Figure.Value != 1 {
		t.Errorf("%+v", d)
	}
}

func TestASteadyLeadInAMetricIsProvedOnlyWithinLimits(t *testing.T) {
	d := bids(t, "limited", "", "skill = 30")
	if d.Verdict != stats.Better || d.Games > 50 || d.Bounds.Value != 30 || *d.Lead != (compare.Lead{A: 1}) {
		t.Errorf("with limits: %+v", d)
	}
	// Limits count however much wider they are than the values.
	if d := bids(t, "risky", "max_games = 1000", "skill = 30"); d.Verdict != stats.Undecided || d.Needed <= 1000 {
		t.Errorf("with wide limits: %+v", d)
	}
	if d := bids(t, "solo", "", "skill = 30"); d.Verdict != stats.Undecided || d.Deals != 20 {
		t.Errorf("with no limits: %+v", d)
	}
}

func TestAStandingKeepsToTheMetricsLimits(t *testing.T) {
	c := compared(newBench(t), "game = 'limited'\nmax_games = 2\n"+bidders+"agents.me = ['bidder', 'up']\ncompare.metric = 'me_points'")
	if s := c.Contests[0].Standings[1].Figure; s.Low != 0 || s.High <= 2*s.Value {
		t.Errorf("%+v", s)
	}
}

func TestANullForOneAgentFavoursNoVerdict(t *testing.T) {
	// In the deals that both have, the agent is a point ahead. The other half are unknown,
	// so no number of deals could settle it, and it stops long before the cap.
	d := bids(t, "limited", "", "skill = 1, above = 50")
	if d.Verdict != stats.Undecided || d.Bounds.Value != 1 || d.Needed != 0 || d.LeftOut != d.Deals-d.Games || d.Deals > 200 {
		t.Errorf("%+v", d)
	}
}
