package study_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/cointest"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

func play(t *testing.T, purpose experiment.Purpose, file string) *study.Results {
	t.Helper()
	return cointest.NewBench(t).Play(purpose, "game = 'coin'\n"+file)
}

func TestPrecisionStopsAtTheFirstLookThatIsNarrowEnough(t *testing.T) {
	r := play(t, experiment.ForRun, "precision = 0.01\nmax_games = 9000\n[grid]\nbonus = [0.5, 0.4, 0]")
	// ±0.01 takes about 380 games at 100%, 3,700 at 90% and 9,600 at 50%.
	for i, want := range []int64{1000, 5000, 9000} {
		if got := r.Rows[i].Games; got != want {
			t.Errorf("cell %d played %d games, want %d", i+1, got, want)
		}
	}
}

func TestBalanceKeepsItsGuaranteeAtTheEdgesOfTheBand(t *testing.T) {
	const runs = 100
	truths := []stats.Verdict{stats.TooLow, stats.Balanced, stats.Balanced, stats.TooHigh, stats.Balanced, stats.TooHigh}
	wrong := 0
	for seed := range runs {
		// The first four lie a hundredth of a point from an edge; the others are clear.
		r := play(t, experiment.ForBalance, fmt.Sprintf("seed = %d\nmax_games = 50_000\n[grid]\nbonus = [-0.0201, -0.0199, 0.0199, 0.0201, 0, 0.04]", seed))
		for i, cell := range r.Balance.Cells {
			if cell.Verdict != truths[i] && (cell.Verdict != stats.Undecided || i >= 4) {
				wrong++
				break
			}
		}
	}
	if t.Logf("%d of %d runs had a wrong verdict", wrong, runs); wrong > runs/20 {
		t.Fail()
	}
}

func verdicts(r *study.Results) (all []stats.Verdict) {
	for _, cell := range r.Balance.Cells {
		all = append(all, cell.Verdict)
	}
	return all
}

func TestBalanceAcross(t *testing.T) {
	r := play(t, experiment.ForBalance, `max_games = 30_000
[agents]
player = "v"
[grid]
bonus = [0, 0.04]
[variants.v]
policy = "arc"
params.rate = [0.36, 0.43, 0.48, 0.53, 0.56]
[balance]
tolerance = 0.1
across = ["bonus"]`)
	want := []stats.Verdict{stats.TooLow, study.Rejected, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Undecided, stats.Undecided}
	if got := verdicts(r); !slices.Equal(got, want) {
		t.Errorf("verdicts %v, want %v", got, want)
	}
	settings := r.Balance.Settings
	if settings[0].Label != "player=v(rate=0.48)" || settings[3].Verdict != stats.Undecided || settings[3].Worst.Index != 9 || settings[4].Worst.Index != 0 {
		t.Errorf("ranked %+v first, and %+v fourth", settings[0], settings[3])
	}
	if r.Row(1).Games != r.Row(0).Games || r.Row(1).Games == 30_000 {
		t.Error("a setting played on after it was ruled out")
	}
}

func TestRequireRulesOutFairnessByDraws(t *testing.T) {
	r := play(t, experiment.ForBalance, "[grid]\ntilt = [0.1, 1]\n[balance]\nrequire = 'end_edge / games <= 0.2'")
	if got := verdicts(r); !slices.Equal(got, []stats.Verdict{stats.Balanced, study.Rejected}) {
		t.Errorf("verdicts %v", got)
	}
}

func TestEffectsFindTheKnobsAndTheirDirections(t *testing.T) {
	r := play(t, experiment.ForRun, "side = 'house'\n[grid]\nidle = [1, 2]\nbonus = [0.1, -0.1]\n[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.3, 0.7]")
	for i, want := range []struct {
		name      string
		share     float64
		direction study.Direction
	}{{"v.rate", 0.8, study.Down}, {"bonus", 0.2, study.Down}, {"idle", 0, study.Flat}} {
		if got := r.Effects[i]; got.Dimension.Name != want.name || math.Abs(got.Alone-want.share) > 0.03 || got.Direction != want.direction {
			t.Errorf("got %s %v %s, want %v", got.Dimension.Name, got.Alone, got.Direction, want)
		}
	}
}

func TestDiffFindsWhatMovedAndAllowsForManyCells(t *testing.T) {
	const file = "seed = %d\ngames_per_cell = 2000\n[grid]\nbonus = { from = -0.2, to = 0.2, step = 0.01 }\n"
	alarms := 0
	for seed := range 40 {
		d, err := study.NewDiff(play(t, experiment.ForRun, fmt.Sprintf(file, seed)), play(t, experiment.ForRun, fmt.Sprintf(file, seed+100)), nil)
		if err != nil {
			t.Fatal(err)
		}
		if d.Changes[0].Moved() {
			alarms++
		}
	}
	if alarms > 2 {
		t.Errorf("%d of 40 diffs of unchanged rules found a change", alarms)
	}
	// Draws pull a score towards a half, so the further cells move most.
	d, err := study.NewDiff(play(t, experiment.ForRun, "[grid]\nbonus = [0, 0.2, -0.4, 0.1]"), play(t, experiment.ForRun, "[grid]\ntilt = 0.5\nbonus = [-0.4, 0, 0.2]"), nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range d.Changes {
		got = append(got, fmt.Sprintf("%v%s", c.Values, c.Verdict()))
	}
	if !slices.Equal(got, []string{"[-0.4]up", "[0.2]down", "[0]no_change_shown"}) || d.OnlyOld != 1 || d.Fixed[0] != "tilt: 0 → 0.5" {
		t.Errorf("changes %q, fixed %q", got, d.Fixed)
	}
}

func TestDiffMatchesAgentsByTheirVariantAndParameters(t *testing.T) {
	const file = "games_per_cell = 10\n[agents]\nplayer = ['arc', 'v']\n[variants.v]\npolicy = 'arc'\n"
	d, err := study.NewDiff(play(t, experiment.ForRun, file+"params.rate = [0.1, 0.2]"), play(t, experiment.ForRun, "seed = 2\n"+file+"params = { rate = 0.2, from = 0.5 }"), nil)
	if err != nil || d.Matched != 2 || !slices.Equal(d.Keys, []string{"player", "v.rate"}) || !slices.Equal(d.Fixed, []string{"seed: 1 → 2", "v.from: 0 → 0.5"}) {
		t.Errorf("got %+v, %v", d, err)
	}
}
