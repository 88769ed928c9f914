package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func sampleOf(values []float64) Sample {
	s := Sample{N: int64(len(values))}
	for _, x := range values {
		s.Mean += x / float64(len(values))
	}
	for _, x := range values {
		s.Spread += (x - s.Mean) * (x - s.Mean)
	}
	return s
}

// wealthAgainst plays out the bets on values from 0 up, one at a time.
func wealthAgainst(mean float64, values []float64) (wealth float64) {
	for _, w := range wagers {
		own := math.Exp(w.logWeight)
		for _, x := range values {
			own *= 1 - w.stake + w.stake*x/mean
		}
		wealth += own
	}
	return wealth
}

func TestBoundedRulesOutOnlyWhatTheBetsDo(t *testing.T) {
	if start := wealthAgainst(1, nil); math.Abs(start-1) > 1e-12 {
		t.Fatalf("the weights add up to %v", start)
	}
	const alpha = 0.05
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 2000 {
		winsAndLosses, skew := trial%2 == 0, math.Exp(4*random.Float64()-2)
		values := make([]float64, 1+random.IntN(300))
		for i := range values {
			values[i] = math.Pow(random.Float64(), skew)
			if winsAndLosses {
				values[i] = math.Round(values[i])
			}
		}
		s := sampleOf(values)
		in := Bounded(s, 0, 1, alpha)
		if !(0 <= in.Low && in.Low <= s.Mean && min(1, s.Mean) <= in.High && in.High <= 1) {
			t.Fatalf("%+v gives %+v", s, in)
		}
		if in.Low == 0 {
			continue
		}
		ratio := wealthAgainst(in.Low, values) / (2 / alpha)
		if ratio < 1-1e-6 || winsAndLosses && ratio > 1+1e-6 {
			t.Fatalf("%+v: at the bound %v, wealth is %v times what is needed", s, in.Low, ratio)
		}
	}
}

func TestBoundedIsSymmetricAndScales(t *testing.T) {
	unit := Bounded(Sample{N: 80, Mean: 0.7, Spread: 9}, 0, 1, 0.05)
	turned := Bounded(Sample{N: 80, Mean: 5 - 7, Spread: 900}, -5, 5, 0.05)
	near(t, "5 − 10x", turned, Interval{-2, 5 - 10*unit.High, 5 - 10*unit.Low}, 1e-9)
	near(t, "no values", Bounded(Sample{}, -1, 1, 0.05), Interval{0, -1, 1}, 0)
	near(t, "no room", Bounded(Sample{N: 5, Mean: 3}, 3, 3, 0.05), Interval{3, 3, 3}, 0)
}

// Bounds that hold at every look must be wider than Wilson's, which hold at one, but not by much.
func TestBoundedStaysNarrowInLongRuns(t *testing.T) {
	for n := int64(1000); n <= 1e10; n = NextLook(n) {
		for _, p := range []float64{0.5, 0.1, 0.001} {
			s := Sample{N: n, Mean: p, Spread: float64(n) * p * (1 - p)}
			ratio := Bounded(s, 0, 1, 1e-4).Radius() / Wilson(int64(float64(n)*p), n, 1-1e-4).Radius()
			if !(ratio < 1.5) {
				t.Errorf("%d games at %v: it is %v times as wide", n, p, ratio)
			}
		}
	}
}

func BenchmarkBounded(b *testing.B) {
	s := Sample{N: 3000, Mean: 0.4, Spread: 700}
	for b.Loop() {
		Bounded(s, 0, 1, 1e-4)
	}
}

// This sums the chance of every run of wins and losses, with a look every ten games.
func TestBoundedMissesAtNoLookMoreOftenThanAlpha(t *testing.T) {
	for p, claim := range map[float64]Claim{0.005: {}, 0.1: {}, 0.48: {}, 0.97: {}, 0.4: Within(0.4, 0.6), 0.2: Within(0.1, 0.2)} {
		unmissed, missed := []float64{1}, 0.0 // the first by wins
		for games := int64(1); games <= 1000; games++ {
			unmissed = append(unmissed, 0)
			for wins := games; wins > 0; wins-- {
				unmissed[wins] = unmissed[wins]*(1-p) + unmissed[wins-1]*p
			}
			unmissed[0] *= 1 - p
			for wins := int64(0); wins <= games && games%10 == 0; wins++ {
				if unmissed[wins] < 1e-12 { // counted as a miss, to save working it out
					missed, unmissed[wins] = missed+unmissed[wins], 0
				} else if in := (Evidence{Sample: scores(wins, 0, games-wins), Max: 1}).BoundFor(claim, 0.05); p < in.Low || p > in.High {
					missed, unmissed[wins] = missed+unmissed[wins], 0
				}
			}
		}
		t.Logf("at %v the bounds ever miss with probability %.4f", p, missed)
		if missed > 0.05 {
			t.Fail()
		}
	}
}
