package stats

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func near(t *testing.T, what string, got, want Interval, tolerance float64) {
	t.Helper()
	if !(math.Abs(got.Value-want.Value) <= tolerance && math.Abs(got.Low-want.Low) <= tolerance && math.Abs(got.High-want.High) <= tolerance) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestWilson(t *testing.T) {
	const z2 = 3.841458820694124
	near(t, "193 of 358", Wilson(193, 358, 0.95), Interval{0.539, 0.487, 0.590}, 0.0005)
	near(t, "0 of 20", Wilson(0, 20, 0.95), Interval{0, 0, z2 / (20 + z2)}, 1e-12)
	near(t, "20 of 20", Wilson(20, 20, 0.95), Interval{1, 20 / (20 + z2), 1}, 1e-12)
	near(t, "1 of 1", Wilson(1, 1, 0.95), Interval{1, 1 / (1 + z2), 1}, 1e-12)
	for wins := range int64(51) {
		p := float64(wins) / 50
		centre, half := p+z2/100, math.Sqrt(z2*(p*(1-p)/50+z2/10000))
		want := Interval{p, (centre - half) / (1 + z2/50), (centre + half) / (1 + z2/50)}
		near(t, "the closed form", Wilson(wins, 50, 0.95), want, 1e-12)
		near(t, "a score with no draws", ScoreInterval(scores(wins, 0, 50-wins), 0.95), want, 1e-7)
	}
}

func scores(wins, draws, losses int64) Sample {
	n := wins + draws + losses
	sum, squares := float64(wins)+float64(draws)/2, float64(wins)+float64(draws)/4
	return Sample{N: n, Mean: sum / float64(n), Spread: squares - sum*sum/float64(n)}
}

func TestAllDrawsKeepAWidth(t *testing.T) {
	// Half of what 0 of 20 leaves open for wins, and likewise for losses.
	half := Wilson(0, 20, 0.95).High / 2
	near(t, "20 draws", ScoreInterval(scores(0, 20, 0), 0.95), Interval{0.5, 0.5 - half, 0.5 + half}, 1e-9)
}

func TestMeanInterval(t *testing.T) {
	near(t, "t with 4 degrees of freedom", MeanInterval(Sample{N: 5, Mean: 3, Spread: 20}, 0.95), Interval{3, 3 - 2.776445, 3 + 2.776445}, 1e-6)
	near(t, "one value", MeanInterval(Sample{N: 1, Mean: 3}, 0.95), Interval{3, 3, 3}, 0)
	exact := distuv.StudentsT{Sigma: 1, Nu: 2000}.Quantile(0.975)
	near(t, "the expansion", MeanInterval(Sample{N: 2001, Spread: 2000 * 2001}, 0.95), Interval{0, -exact, exact}, 1e-6)
}

// binomial returns the probabilities of first, first+1, ... successes, leaving
// out tails of less than 1e-9.
func binomial(n int64, p float64) (first int64, probabilities []float64) {
	mean, reach := float64(n)*p, 6.5*math.Sqrt(float64(n)*p*(1-p))+10
	first = int64(max(0, mean-reach))
	for k := first; k <= min(n, int64(mean+reach)); k++ {
		probabilities = append(probabilities, distuv.Binomial{N: float64(n), P: p}.Prob(float64(k)))
	}
	return first, probabilities
}

// chance walks every path of wins from look to look, and returns the probability
// of stopping, by the cap, with a hit.
func chance(p float64, limit int64, judge func(wins, games int64) (stop, hit bool)) (total float64) {
	low, alive := int64(0), []float64{1}
	for games := int64(0); games < limit && len(alive) > 0; {
		next := min(limit, NextLook(games))
		first, step := binomial(next-games, p)
		spread := make([]float64, len(alive)+len(step))
		for i, a := range alive {
			for j, b := range step {
				spread[i+j] += a * b
			}
		}
		low, games = low+first, next
		for i, mass := range spread {
			if mass < 1e-13 {
				spread[i] = 0
			} else if stop, hit := judge(low+int64(i), games); stop || games == limit {
				spread[i] = 0
				if hit {
					total += mass
				}
			}
		}
		for len(spread) > 0 && spread[0] == 0 {
			low, spread = low+1, spread[1:]
		}
		for len(spread) > 0 && spread[len(spread)-1] == 0 {
			spread = spread[:len(spread)-1]
		}
		alive = spread
	}
	return total
}

// rates are densest near the ends, where coverage swings most.
func rates(fine, coarse float64) (all []float64) {
	for p := 0.005; p <= 0.5; p += map[bool]float64{true: fine, false: coarse}[p < 0.03] {
		all = append(all, p, 1-p)
	}
	return all
}

func TestWilsonCoversAtLeast92PercentFrom1000Games(t *testing.T) {
	least := 1.0
	for _, n := range []int64{1000, 1001, 1023, 1100, 1250, 1500, 2000, 5000, 10_000} {
		for _, p := range rates(0.00002, 0.002) {
			first, probabilities := binomial(n, p)
			coverage := 0.0
			for i, mass := range probabilities {
				if in := Wilson(first+int64(i), n, 0.95); in.Low <= p && p <= in.High {
					coverage += mass
				}
			}
			least = min(least, coverage)
			if coverage < 0.92 {
				t.Errorf("%d games at %.5f: coverage %.4f", n, p, coverage)
			}
		}
	}
	t.Logf("least coverage %.4f", least)
}

func TestScoreIntervalCoversWithDraws(t *testing.T) {
	const n = 1000
	for _, truth := range [][2]float64{{0.005, 0.99}, {0.01, 0.9}, {0.25, 0.5}, {0.002, 0.006}, {0.9, 0.09}, {0, 0.995}} {
		win, draw, coverage := truth[0], truth[1], 0.0
		firstDraws, byDraws := binomial(n, draw)
		for i, a := range byDraws {
			draws := firstDraws + int64(i)
			firstWins, byWins := int64(0), []float64{1}
			if win > 0 && draws < n {
				firstWins, byWins = binomial(n-draws, win/(1-draw))
			}
			for j, b := range byWins {
				wins := firstWins + int64(j)
				if in := ScoreInterval(scores(wins, draws, n-wins-draws), 0.95); in.Low <= win+draw/2 && win+draw/2 <= in.High {
					coverage += a * b
				}
			}
		}
		if coverage < 0.92 {
			t.Errorf("wins %v, draws %v: coverage %.4f", win, draw, coverage)
		}
	}
}

func TestWilsonCoversAtLeast92PercentWhenStoppedAtAPrecision(t *testing.T) {
	least := 1.0
	for _, precision := range []float64{0.03, 0.02, 0.015, 0.01, 0.0075, 0.006, 0.005, 0.004, 0.003, 0.002} {
		for _, p := range rates(0.0001, 0.02) {
			if p > 0.5 || precision < 0.005 && p > 0.05 {
				continue // the first by symmetry; the second is slow, and far from any edge
			}
			coverage := chance(p, 200_000, func(wins, games int64) (stop, hit bool) {
				in := Wilson(wins, games, 0.95)
				return in.Radius() <= precision, in.Low <= p && p <= in.High
			})
			least = min(least, coverage)
			if coverage < 0.92 {
				t.Errorf("precision %v at %.4f: coverage %.4f", precision, p, coverage)
			}
		}
	}
	t.Logf("least coverage %.4f", least)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		low, high        float64
		band, difference Verdict
	}{
		{-0.01, 0.01, Balanced, Equivalent}, {0.002, 0.009, Balanced, Equivalent}, {0.002, 0.02, Undecided, Better},
		{0.011, 0.02, TooHigh, Better}, {-0.05, -0.02, TooLow, Worse}, {0, 0.02, Undecided, Undecided},
	} {
		in := Interval{Low: c.low, High: c.high}
		if band, difference := in.Band(-0.01, 0.01), in.Difference(0.01); band != c.band || difference != c.difference {
			t.Errorf("%+v: got %s and %s", c, band, difference)
		}
	}
}
