package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sweep/stats"
)

// described is the plain way to make a Sample.
func described(values ...float64) stats.Sample {
	s := stats.Sample{N: int64(len(values))}
	for _, x := range values {
		s.Mean += x / float64(len(values))
	}
	for _, x := range values {
		s.Spread += (x - s.Mean) * (x - s.Mean)
	}
	return s
}

// winsOf describes so many ones among zeros.
func winsOf(wins, games int64) stats.Sample {
	mean := float64(wins) / float64(max(1, games))
	return stats.Sample{N: games, Mean: mean, Spread: float64(wins) * (1 - mean)}
}

func TestBracketPutsUnknownValuesAtEachLimit(t *testing.T) {
	low, high := stats.Evidence{Sample: described(1, 2, 6), Unknown: 2, Min: -1, Max: 10}.Bracket()
	for got, want := range map[stats.Sample]stats.Sample{low: described(1, 2, 6, -1, -1), high: described(1, 2, 6, 10, 10)} {
		if got.N != want.N || math.Abs(got.Mean-want.Mean) > 1e-12 || math.Abs(got.Spread-want.Spread) > 1e-9 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestBoundsEncloseThoseOfEveryWayThatFailedGamesCouldHaveGone(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var recorded, truth []float64
		e := stats.Evidence{Max: 1}
		rate, failing := rng.Float64(), rng.Float64()/4
		for range 20 + rng.IntN(200) {
			value := []float64{0, 0.5}[rng.IntN(2)]
			if rng.Float64() < rate {
				value = 1
			}
			truth = append(truth, value)
			switch chance := rng.Float64(); {
			case chance < failing/2: // a crash
				e.Unknown++
			case chance < failing: // a forfeit, by either side
				recorded = append(recorded, float64(rng.IntN(2)))
				e.Fall++
				e.Rise++
			default:
				recorded = append(recorded, value)
			}
		}
		e.Sample = described(recorded...)
		whole := described(truth...)
		got, want, possible := e.Bound(0.05), stats.Bounded(whole, 0, 1, 0.05), e.Possible()
		const rounding = 1e-6
		if got.Low > want.Low+rounding || got.High < want.High-rounding || got.Value != e.Mean {
			t.Errorf("%+v gives %+v, and the whole truth %+v", e, got, want)
		}
		if possible.Low > whole.Mean+rounding || possible.High < whole.Mean-rounding {
			t.Errorf("%+v allows %+v, but the mean is %v", e, possible, whole.Mean)
		}
	}
}

// Half of the lost games crash, which leaves a recorded rate of 75% where the truth is 60%.
func TestBoundsCoverTheTruthAtEveryLook(t *testing.T) {
	const runs, alpha, truth = 400, 0.1, 0.6
	for name, crashing := range map[string]float64{"whole": 0, "lost games crash": 0.2} {
		rng, missed, gaveUp := rand.New(rand.NewPCG(3, 4)), 0, 0
		for range runs {
			var wins, crashes, games int64
			everMissed, everGaveUp := false, false
			for _, look := range looks(stats.NextLook, 2000) {
				for ; games < look; games++ {
					if x := rng.Float64(); x < truth {
						wins++
					} else if x < truth+crashing {
						crashes++
					}
				}
				e := stats.Evidence{Sample: winsOf(wins, games-crashes), Unknown: crashes, Max: 1}
				in, narrowest := e.Bound(alpha), e.Narrowest(alpha)
				everMissed = everMissed || in.Low > truth || in.High < truth
				// With enough games the bounds come to truth and truth + crashing.
				everGaveUp = everGaveUp || narrowest.Low < truth || narrowest.High > truth+crashing
			}
			if everMissed {
				missed++
			}
			if everGaveUp {
				gaveUp++
			}
		}
		t.Logf("%s: of %d runs, the bounds ever missed in %d, and the narrowest in %d", name, runs, missed, gaveUp)
		if max(missed, gaveUp) > alpha*runs {
			t.Fail()
		}
	}
}

func TestNarrowestShowsWhatNoMoreGamesCanProve(t *testing.T) {
	e := stats.Evidence{Sample: winsOf(400, 800), Unknown: 200, Max: 1} // from 40% to 60%
	narrowest := e.Narrowest(0.05)
	if narrowest.Proves(stats.Above(0.5)) || narrowest.Proves(stats.Below(0.5)) || !narrowest.Proves(stats.Above(0.39)) {
		t.Errorf("%+v", narrowest)
	}
}

func TestNothingIsProvedOfAMeanWithNoLimits(t *testing.T) {
	e := stats.Evidence{Sample: stats.Sample{N: 1e9, Mean: 5}, Min: 0, Max: math.Inf(1)}
	if in := e.Bound(0.5); stats.Within(-1e9, 1e9).Judge(in) != stats.Open || in.Value != 5 {
		t.Errorf("%+v", in)
	}
	if in := e.Possible(); in.Low != 5 || in.High != 5 {
		t.Errorf("the values themselves have a mean of 5, not %+v", in)
	}
	e.Unknown = 1
	if in := e.Possible(); !math.IsInf(in.High, 1) {
		t.Errorf("one unknown value could be anything, but got %+v", in)
	}
}

func TestGamesToProveIsTheFirstLookThatWouldSettle(t *testing.T) {
	above := func(in stats.Interval) bool { return in.Proves(stats.Above(0.5)) }
	got := stats.Evidence{Sample: winsOf(52, 100), Max: 1}.GamesToProve(stats.Above(0.5), 0.05)
	for _, look := range looks(stats.NextLook, got) {
		if look >= 100 && above(stats.Bounded(winsOf(look*52/100, look), 0, 1, 0.05)) != (look == got) {
			t.Errorf("it gives %d, but see %d", got, look)
		}
	}
	if got <= 100 {
		t.Errorf("it gives %d", got)
	}
	// With a value in one game of a hundred, the same values take a hundred times the games.
	if sparse := (stats.Evidence{Sample: winsOf(52, 100), Null: 9900, Max: 1}).GamesToProve(stats.Above(0.5), 0.05); sparse != 100*got {
		t.Errorf("it gives %d with nulls, and %d without", sparse, got)
	}
	for _, e := range []stats.Evidence{{Sample: winsOf(50, 100), Max: 1}, {Sample: winsOf(52, 100), Unknown: 10, Max: 1}, {Max: 1}} {
		if got := e.GamesToProve(stats.Above(0.5), 0.05); got != 0 {
			t.Errorf("no number of games settles %+v, but got %d", e, got)
		}
	}
}

func TestClaimsAreJudgedAtTheirEnds(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, c := range []struct {
		claim     stats.Claim
		low, high float64
		want      stats.Proof
	}{
		{stats.Within(1, 2), 1, 2, stats.Proved},
		{stats.Within(1, 2), 0.9, 2, stats.Open},
		{stats.Within(1, 2), 2, 3, stats.Open},
		{stats.Within(1, 2), 2.1, 3, stats.Disproved},
		{stats.Within(1, 2), -inf, 0.9, stats.Disproved},
		{stats.Within(1, 2), nan, nan, stats.Open},
		{stats.AtLeast(0), 0, inf, stats.Proved},
		{stats.AtLeast(0), -1, 0, stats.Open},
		{stats.Above(0), 0, 1, stats.Open},
		{stats.Above(0), 0.1, inf, stats.Proved},
		{stats.Above(0), -1, 0, stats.Disproved},
		{stats.Above(0), -inf, inf, stats.Open},
		{stats.Above(0), nan, nan, stats.Open},
		{stats.Below(0), -inf, -0.1, stats.Proved},
		{stats.Below(0), -1, 0, stats.Open},
		{stats.Below(0), 0, 1, stats.Disproved},
	} {
		if got := c.claim.Judge(stats.Interval{Low: c.low, High: c.high}); got != c.want {
			t.Errorf("%+v from %v to %v: got %v, want %v", c.claim, c.low, c.high, got, c.want)
		}
	}
}

func TestSeveralClaimsAreProvedOnlyIfEachIs(t *testing.T) {
	got := []stats.Proof{
		stats.All(), stats.All(stats.Proved, stats.Proved), stats.All(stats.Proved, stats.Open), stats.All(stats.Open, stats.Disproved),
	}
	if want := []stats.Proof{stats.Open, stats.Proved, stats.Open, stats.Disproved}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The value is 1,000 in one game of 50, and the small sample mostly lacks it.
func TestShiftRarelyShowsAChangeThatIsNotThere(t *testing.T) {
	const runs, alpha = 1000, 0.05
	rng := rand.New(rand.NewPCG(5, 6))
	sample := func(games int64, chance float64) stats.Sample {
		var hits int64
		for range games {
			if rng.Float64() < chance {
				hits++
			}
		}
		s := winsOf(hits, games)
		return stats.Sample{N: games, Mean: 1000 * s.Mean, Spread: 1e6 * s.Spread}
	}
	for _, games := range []int64{2, 20, 1000} {
		shown := 0
		for range runs {
			if in := stats.Shift(sample(games, 0.02), sample(1000, 0.02), alpha); in.Low > 0 || in.High < 0 {
				shown++
			}
		}
		if shown > 1.3*alpha*runs { // two standard errors over
			t.Errorf("with %d games against 1,000, it showed a change in %d of %d runs", games, shown, runs)
		}
	}
	if in := stats.Shift(sample(1000, 0.02), sample(1000, 0.1), alpha); in.Low <= 0 || in.Low > 80 || in.High < 80 {
		t.Errorf("the mean rose by 80, but got %+v", in)
	}
}

func TestGamesToProveABandAreCountedWithItsOwnBound(t *testing.T) {
	const alpha = 0.05
	band, fair := stats.Within(0.48, 0.52), stats.Evidence{Sample: winsOf(50, 100), Max: 1}
	games := fair.GamesToProve(band, alpha)
	if then := fair.Grown(games); !then.BoundFor(band, alpha).Proves(band) || then.Bound(alpha).Proves(band) {
		t.Errorf("%d games should be enough for the band's bound, and too few for the plain one", games)
	}
}
