package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// chanceOfAtMost sums the binomial chances of 0 to wins.
func chanceOfAtMost(wins, games int, rate float64) (sum float64) {
	chance := math.Pow(1-rate, float64(games))
	for k := range wins + 1 {
		sum += chance
		chance *= float64(games-k) / float64(k+1) * rate / (1 - rate)
	}
	return sum
}

func winsOf(wins, games int64) Sample {
	mean := float64(wins) / float64(max(1, games))
	return Sample{N: games, Mean: mean, Spread: float64(wins) * (1 - mean)}
}

func TestBoundsOnFewGamesLeaveExactlyTheirTails(t *testing.T) {
	const tail = 1e-4
	for _, c := range []struct{ wins, games int }{{81, 263}, {15, 148}, {1, 29}, {3, 100_000}} {
		got := tailInterval(winsOf(int64(c.wins), int64(c.games)), 2*tail)
		above, below := 1-chanceOfAtMost(c.wins-1, c.games, got.Low), chanceOfAtMost(c.wins, c.games, got.High)
		if math.Abs(above/tail-1) > 1e-4 || math.Abs(below/tail-1) > 1e-4 {
			t.Errorf("%d of %d: %+v leaves %g and %g", c.wins, c.games, got, above, below)
		}
	}
}

func TestBoundsBarelyMoveWhereTheMethodChanges(t *testing.T) {
	for _, games := range []int64{2500, 1e6, 1e10} {
		at := func(wins float64) Interval {
			mean := wins / float64(games)
			return tailInterval(Sample{N: games, Mean: mean, Spread: wins * (1 - mean)}, 0.0001)
		}
		exact, normal := at(plentyOfGames-0.001), at(plentyOfGames+0.001)
		if gap := max(math.Abs(exact.Low-normal.Low), math.Abs(exact.High-normal.High)); !(gap < 0.03*normal.Radius()) {
			t.Errorf("%d games: %+v and then %+v", games, exact, normal)
		}
	}
}

func TestALiftHoldsWhicheverWayUnknownGamesWent(t *testing.T) {
	const unknown, alpha = 6, 0.01
	whole := func(s Sample) Evidence { return Evidence{Sample: s, Max: 1} }
	pool := func(with, without Sample) (p PooledLift) {
		p.Add(with, without)
		p.Add(winsOf(90, 100), winsOf(10, 50))
		return p
	}
	with, without := winsOf(15, 20), winsOf(80, 200)
	plain := Lift(Evidence{Sample: with, Unknown: unknown, Max: 1}, Evidence{Sample: without, Unknown: unknown, Max: 1}, alpha)
	pooled := pool(with, without).Bound(unknown, alpha)
	for had := range int64(unknown + 1) {
		for wonWith := range had + 1 {
			for wonWithout := range unknown - had + 1 {
				with, without := winsOf(15+wonWith, 20+had), winsOf(80+wonWithout, 200+unknown-had)
				for bracketed, known := range map[Interval]Interval{
					plain: Lift(whole(with), whole(without), alpha), pooled: pool(with, without).Bound(0, alpha),
				} {
					if !known.Proves(Within(bracketed.Low, bracketed.High)) {
						t.Fatalf("%+v against %+v gives %+v, outside %+v", with, without, known, bracketed)
					}
				}
			}
		}
	}
}

// In each stratum the value costs 10 points, but it is far commoner in the strong ones.
func TestAPooledLiftKeepsItsErrorRate(t *testing.T) {
	const runs, games, alpha, truth = 300, 2400, 0.2, -0.1
	r := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{2, 8, 1200} {
		missed := 0
		for range runs {
			var lift PooledLift
			for stratum := range games / size {
				strength := 0.25 + 0.6*float64(stratum%2)
				var wins, count [2]int64
				for range size {
					has := 0
					if r.Float64() < strength {
						has = 1
					}
					count[has]++
					if r.Float64() < strength+truth*float64(has) {
						wins[has]++
					}
				}
				lift.Add(winsOf(wins[1], count[1]), winsOf(wins[0], count[0]))
			}
			in := lift.Bound(0, alpha)
			if in.Low > truth || in.High < truth {
				missed++
			}
			if in.Radius() > 0.09 {
				t.Fatalf("strata of %d give %+v, which is too wide to be of use", size, in)
			}
		}
		if missed > alpha*runs {
			t.Errorf("with strata of %d, the bounds missed in %d of %d runs", size, missed, runs)
		}
	}
}
