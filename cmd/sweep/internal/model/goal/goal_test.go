package goal_test

import (
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
)

func TestEachGoalGetsItsOwnVerdict(t *testing.T) {
	// The score is 50%, a fifth of the games time out, and turns average 10.
	a := testkit.NewBench(t).Play("run", `game = "pairs"
games_per_cell = 20_000
[grid]
stall = 0.2
length = 10
[goals]
score = { min = 0.45, max = 0.55 }
end_timeout = { max = 0.1 }
turns = { min = 12 }
win_rate = { min = 0.5 }`)
	e := a.Experiment
	results := goal.JudgeAll(e, a.Cells.Rows[0], goal.For(e, &e.Cells[0]), 0.05)
	truths := []float64{0.5, 0.2, 10, 0.5}
	for i, want := range []stats.Verdict{stats.Balanced, stats.TooHigh, stats.TooLow, stats.Undecided} {
		if r := results[i]; r.Verdict != want || r.Low > truths[i] || r.High < truths[i] {
			t.Errorf("%s: %+v, want %s about %v", r.Label(e), r, want, truths[i])
		}
	}
	if got := results.MissedValue(e).String(); got != "end_timeout;turns" || results.Verdict() != goal.Missed {
		t.Errorf("missed %q, verdict %s", got, results.Verdict())
	}
	var columns []string
	for _, s := range goal.Subjects(e) {
		columns = append(columns, s.Columns(e)[1])
	}
	if want := []string{"score_low", "share_timeout_low", "turns_low", "win_rate_low"}; !slices.Equal(columns, want) {
		t.Errorf("columns %v, want %v", columns, want)
	}
}

func TestBadGoalsAreExplained(t *testing.T) {
	for goals, want := range map[string]string{
		"":                                  "this lists no goal",
		"spin = { max = 3 }":                `did you mean "spins"?`,
		"spins = 3":                         "give a min, a max or both",
		"spins = { most = 3 }":              "the choices are min, max",
		"spins = { max = '3' }":             "use a number, without quotes",
		"spins = { min = 3, max = 3 }":      "min must be less than max",
		"end_edge = { max = 10 }":           "10% is written 0.1",
		"spins.min = 1\nspins_mean.max = 3": "spins has a goal already",
		"seed = 3":                          "move this line above the first [table]",
		"score.max = 0.5\n[balance]\ntarget = 0.4": "cannot go with [goals]",
	} {
		_, _, err := testkit.Load(testkit.Host, "run", study.Source{Path: "test.toml", Text: "game = 'coin'\n[goals]\n" + goals})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", goals, err, want)
		}
	}
}
