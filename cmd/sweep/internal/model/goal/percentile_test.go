package goal_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
	"sweep/stats"
)

// marathon declares no limits. Most games last from base − 2 to base + 2 turns, and the rest 110.
// Its ticks are spread evenly from 1 to 100,000, where many values share a bin.
func marathon(t *testing.T) *testkit.Bench {
	info := sim.Info{
		Name: "marathon", Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"over"},
		Metrics: []sim.Metric{{Name: "turns"}, {Name: "ticks"}, {Name: "ticks_p5"}},
		Params: []sim.Param{
			sim.Int("base", 20, 3, 100, ""), sim.Number("long", 0, 0, 1, "the share of games that last 110 turns"),
			sim.Number("crash", 0, 0, 1, "the share of those that crash"), sim.Text("a.deck", "", "with slow here, no game is long"),
			sim.Text("b.deck", "", ""),
		},
	}
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: []*sim.Binding{sim.Bind(sim.Game[int, int]{
		Info: info, Source: fstest.MapFS{}, Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
		New: func(v sim.Values) (sim.Loop[int, int], error) {
			base, long, crash := v.Int("base"), v.Float("long"), v.Float("crash")
			if v["a.deck"].String() == "slow" {
				long = 0
			}
			return func(p *sim.Play[int, int]) sim.Result {
				happens := func(share float64) bool { return float64(p.Rand.IntN(1e6)) < share*1e6 }
				p.Metrics[0] = int64(base - 2 + p.Rand.IntN(5))
				p.Metrics[1] = int64(1 + p.Rand.IntN(100_000))
				if happens(long) {
					p.Metrics[0] = 110
					if happens(crash) {
						panic("too long")
					}
				}
				return sim.Result{Winners: sim.Only(p.Rand.IntN(2))}
			}, nil
		},
	})}}
	return b
}

const (
	race     = "game = 'marathon'\non_error = 'count'\n"
	shortly  = "goals.turns_p95.max = 30\n"
	twoDecks = "roster = { key = 'deck', names = ['slow', 'fast'] }\nmax_games = 20_000\n"
)

func judged(a *answer.Answer, alpha float64) goal.Result {
	e := a.Experiment
	return goal.JudgeAll(e, a.Cells.Rows[0], goal.For(e, &e.Cells[0]), alpha)[0]
}

func TestAPercentileTellsApartRulesWithOneMean(t *testing.T) {
	for file, passes := range map[string]bool{
		shortly: true,
		shortly + "grid = { base = 14, long = 0.0625 }":                                  false,
		"goals.turns_p95.max = 22":                                                       true,
		"goals.turns_p95.max = 21.9":                                                     false,
		"goals.TURNS_median = { min = 20, max = 20.5 }":                                  true,
		"goals.turns_p1.min = 18":                                                        true,
		"goals.turns_p1.min = 18.1":                                                      false,
		"goals.ticks_median = { min = 48_000, max = 52_000 }":                            true,
		shortly + "max_games = 20_000\ngrid = { long = 0.03, crash = 1 }":                true,
		shortly + "max_games = 20_000\ngrid = { long = 0.07, crash = 1 }":                false,
		"goals.turns_p5.min = 18\nmax_games = 20_000\ngrid = { long = 0.07, crash = 1 }": false,
		// One seating has all of a matchup's long games.
		shortly + twoDecks + "grid.long = 0.07": true,
		shortly + twoDecks + "grid.long = 0.13": false,
	} {
		a := marathon(t).Play("balance", race+file)
		if got := a.CheckFailure() == ""; got != passes {
			t.Errorf("%s\nthe check's passing is %v: %q", file, got, a.Findings)
		}
	}
}

func TestOneBoundOfAPercentileCanMissAGoal(t *testing.T) {
	r := judged(marathon(t).Play("run", race+"games_per_cell = 60\ngoals.turns_p99.max = 30\ngrid.long = 0.5"), 0.05)
	if r.Verdict != stats.TooHigh || !r.Unbounded || r.Value != 110 {
		t.Errorf("the result is %+v", r)
	}
}

func TestAPercentileKeepsItsErrorRate(t *testing.T) {
	const runs, alpha = 40, 0.2
	var wronglyMet, wronglyMissed, outside int
	for seed := range runs {
		file := fmt.Sprintf("%sseed = %d\nconfidence = %v\nmax_games = 20_000\n", race, seed, 1-alpha)
		if judged(marathon(t).Play("balance", file+shortly+"grid.long = 0.0505"), alpha).Verdict == stats.Balanced {
			wronglyMet++
		}
		if judged(marathon(t).Play("balance", file+shortly+"grid.long = 0.0495"), alpha).Missed() {
			wronglyMissed++
		}
		r := judged(marathon(t).Play("balance", file+"goals.ticks_p90.max = 90_000"), alpha)
		if r.Low > 90_000 || r.High < 90_000 {
			outside++
		}
	}
	t.Logf("in %d runs, %d were wrongly met, %d wrongly missed, and %d had the truth outside", runs, wronglyMet, wronglyMissed, outside)
	if max(2*wronglyMet, 2*wronglyMissed, outside) > alpha*runs {
		t.Fail()
	}
}

func TestTuneTakesPercentiles(t *testing.T) {
	const space = race + "tune.budget = 60_000\ngrid.base = { from = 5, to = 60 }\n"
	for brief, want := range map[string]string{
		"goals.turns_p95 = { min = 29.5, max = 30.5 }":         "base = 28",
		"tune.maximize = 'turns_p5'\ngoals.turns_p95.max = 40": "base = 38",
	} {
		a := marathon(t).Play("tune", space+brief)
		if tuned := a.Texts["tuned.toml"]; !strings.Contains(tuned, want) || a.CheckFailure() != "" {
			t.Errorf("%s\nthe findings are %q, with\n%s", brief, a.Findings, tuned)
		}
	}
}

func TestPercentilesAreNamedWithCare(t *testing.T) {
	b := marathon(t)
	e := b.Play("run", race+"games_per_cell = 1\ngoals.ticks_p5.max = 3").Experiment
	if got := e.MeasureLabel(0, e.Goals[0].Measure); got != "mean ticks_p5" {
		t.Errorf("a metric with a percentile's name became the %s", got)
	}
	for _, c := range []struct{ study, file, want string }{
		{"run", "goals.turns_p100.max = 3", "_p1 to _p99"},
		{"run", "goals.turns_p0.max = 3", "_p1 to _p99"},
		{"run", "goals.score_p95.max = 0.5", "a metric's name"},
		{"run", "goals.turns_p50.max = 3\ngoals.turns_median.min = 1", "turns_median has a goal already"},
		{"compare", "compare.metric = 'turns_p95'", "no percentile"},
	} {
		if _, err := b.Try(t.Context(), c.study, race+c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\nthe error is %v, want %q", c.file, err, c.want)
		}
	}
}
