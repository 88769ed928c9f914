package diff_test

import (
	"fmt"
	"math"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit/decks"
)

func TestSharedDealsShowASmallMove(t *testing.T) {
	const small = "n = 0.275\ne = 0.225" // which wins one deal in 40 more, and loses none
	withoutDeals := func(s *summary.Summary) { s.Rows[0].Deals = tally.Deals{} }
	for name, c := range map[string]struct {
		change
		moved bool
	}{
		"the score":           {change{old: pairs, new: pairs + small, measures: score}, true},
		"the win rate":        {change{old: pairs, new: pairs + small, measures: []string{"win_rate"}}, true},
		"unequal games":       {change{old: "game = 'pairs'\ngames_per_cell = 3000", new: pairs + small, measures: score}, true},
		"another seed":        {change{old: "seed = 2\n" + pairs, new: pairs + small, measures: score}, false},
		"an older store":      {change{old: pairs, new: pairs + small, measures: score, edit: withoutDeals}, false},
		"as many forfeits":    {change{old: pairs, new: pairs + small, measures: score, edit: forfeit(50)}, false},
		"as many old crashes": {change{old: counted + "crash = 0.025", new: pairs + small, measures: score}, false},
	} {
		if got := c.diff(t).Chosen[0].Changes[0]; got.Moved() != c.moved {
			t.Errorf("%s: the change is %+v", name, got.Bounds)
		}
	}
}

func TestFurtherGamesInOneRunHideNoMoveThatTheSharedDealsShow(t *testing.T) {
	for seed := range 20 {
		file := fmt.Sprintf("game = 'pairs'\nseed = %d\ngames_per_cell = %%d\n[grid]\n", seed)
		c := change{old: fmt.Sprintf(file, 1000), new: fmt.Sprintf(file, 10_000) + "n = 0.275\ne = 0.225", measures: score}
		got := c.diff(t).Chosen[0].Changes[0]
		if seen := got.After.Value - got.Before.Value; got.Verdict() != answer.Up || math.Abs(seen-got.Bounds.Value) > 1e-9 || seen < got.Bounds.Low {
			t.Errorf("seed %d: from %v to %v is a change of %+v", seed, got.Before.Value, got.After.Value, got.Bounds)
		}
	}
}

// checkCoverage fails if bounds at 90% miss the true change in north's score at too many seeds.
func checkCoverage(t *testing.T, seeds int) {
	for _, c := range []struct {
		name, study, grid string
		games             int
		truth             float64
	}{
		{"deals flip both ways", "run", "n = 0.28\ns = 0.22", 500, 0},
		{"a few flip one way", "run", "n = 0.255\ne = 0.245", 500, 0.005},
		{"crashes hide the gains", "run", "s = 0.5\ncrash = 0.25", 100, 0.25},
		{"more games than are kept", "run", "n = 0.27", 2500, 0.02},
		{"cells stop early", "balance", "n = 0.35", 2000, 0.1},
	} {
		misses := 0
		for seed := range seeds {
			file := fmt.Sprintf("game = 'pairs'\non_error = 'count'\nseed = %d\nconfidence = 0.9\ngames_per_cell = %d\nmax_games = %[2]d\n[grid]\n", seed, c.games)
			bounds := change{study: c.study, old: file, new: file + c.grid, measures: score}.diff(t).Chosen[0].Changes[0].Bounds
			if c.truth < bounds.Low || c.truth > bounds.High {
				misses++
			}
		}
		t.Logf("%s: %d of %d miss", c.name, misses, seeds)
		// This allows two standard deviations over one in ten.
		if float64(misses) > 0.1*float64(seeds)+2*math.Sqrt(0.09*float64(seeds)) {
			t.Errorf("%s: too many miss", c.name)
		}
	}
}

func TestPairedBoundsHoldTheTruth(t *testing.T) { checkCoverage(t, 10) }

func TestARosterIsPairedAndDrawnByMatchup(t *testing.T) {
	const file = "games_per_cell = 2000\n" + decks.File + "['fire', 'oak', 'forest']\n"
	b := decks.NewBench(t)
	d, err := diff.New(b.Play("run", file).Cells.Summary, b.Play("run", file+"grid.ring = 3").Cells.Summary, diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	rows := d.Answer(false).Figures[0].Data.(*answer.Forest).Panels[0].Rows
	if len(rows) != 3 || rows[0].From != "fire against forest" {
		t.Fatalf("the rows are %+v", rows)
	}
	if in := rows[0].Interval; in.Low <= 0 || in.Low > 0.03 || in.High < 0.03 {
		t.Errorf("a gain of 3 points is %+v", in)
	}
}
