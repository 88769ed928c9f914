package run_test

import (
	"math"
	"testing"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/testkit"
)

func play(t *testing.T, file string) *summary.Summary {
	t.Helper()
	return testkit.NewBench(t).Play("run", "game = 'coin'\n"+file).Cells.Summary
}

func TestPrecisionStopsAtTheFirstLookThatIsNarrowEnough(t *testing.T) {
	r := play(t, "precision = 0.01\nmax_games = 9000\n[grid]\nbonus = [0.5, 0.4, 0]")
	// ±0.01 takes about 380 games at 100%, 3,700 at 90% and 9,600 at 50%.
	for i, want := range []int64{1000, 5000, 9000} {
		if got := r.Rows[i].Games; got != want {
			t.Errorf("cell %d played %d games, want %d", i+1, got, want)
		}
	}
}

func TestEffectsFindTheKnobsAndTheirDirections(t *testing.T) {
	r := play(t, "side = 'house'\n[grid]\nidle = [1, 2]\nbonus = [0.1, -0.1]\n[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.3, 0.7]")
	for i, want := range []struct {
		name      string
		share     float64
		direction summary.Direction
	}{{"v.rate", 0.8, summary.Down}, {"bonus", 0.2, summary.Down}, {"idle", 0, summary.Flat}} {
		if got := r.Effects[i]; got.Key.Name != want.name || math.Abs(got.Alone-want.share) > 0.03 || got.Direction != want.direction {
			t.Errorf("got %s %v %s, want %v", got.Key.Name, got.Alone, got.Direction, want)
		}
	}
}
