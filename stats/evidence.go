package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Evidence is all that is known of one mean, with what is not known of it. It is the one
// place where games that crashed or were forfeited enter a bound.
type Evidence struct {
	// Sample describes the values that were recorded.
	Sample
	// Unknown counts further values that are missing, and could have been anything.
	Unknown int64
	// Null counts the games to which the measure did not apply. They are no part of the
	// mean, but each value takes so many more games.
	Null int64
	// Fall and Rise are the most by which the sum of the recorded values may be too high,
	// and too low. A forfeit is recorded as a loss, but might have gone either way.
	Fall, Rise float64
	// Min and Max enclose every value. They are infinite where nothing is known to.
	Min, Max float64
}

// HasLimits reports whether the values have limits. Without them no sample bounds their
// mean, since a rare value can be as large as it likes.
func (e Evidence) HasLimits() bool { return !math.IsInf(e.Max-e.Min, 0) }

// IsWhole reports whether every value is known.
func (e Evidence) IsWhole() bool { return e.Unknown == 0 && e.Fall == 0 && e.Rise == 0 }

// Bracket describes all of the values twice: with those that are not known at their least,
// and at their greatest. A lower bound from the one and an upper bound from the other hold
// whichever way those would have gone. It needs limits unless the evidence is whole.
func (e Evidence) Bracket() (low, high Sample) {
	low = e.shifted(e.Sample.with(e.Unknown, e.Min), -e.Fall)
	high = e.shifted(e.Sample.with(e.Unknown, e.Max), e.Rise)
	return low, high
}

// with returns a sample with n more values, all the same.
func (s Sample) with(n int64, value float64) Sample {
	if n == 0 {
		return s
	}
	added := float64(n) / float64(s.N+n) // their share of the whole
	gap := value - s.Mean
	return Sample{N: s.N + n, Mean: s.Mean + gap*added, Spread: s.Spread + gap*gap*float64(s.N)*added}
}

// shifted describes a sample after some of its values have moved one way, by a total of
// shift. It allows the most spread that this can add: a value that moves by d adds at most
// 2·d·(Max − Min) to the squared distances from the old mean.
func (e Evidence) shifted(s Sample, shift float64) Sample {
	if shift == 0 || s.N == 0 {
		return s
	}
	n := float64(s.N)
	mean := max(e.Min, min(e.Max, s.Mean+shift/n))
	spread := s.Spread + 2*math.Abs(shift)*(e.Max-e.Min)
	return Sample{N: s.N, Mean: mean, Spread: min(spread, n*(mean-e.Min)*(e.Max-mean))}
}

// Bound returns the recorded mean, with bounds on the true one that hold at every look, and
// whichever way the values that are not known would have gone. The chance that they ever
// miss is at most alpha. Without limits they are infinite.
func (e Evidence) Bound(alpha float64) Interval { return e.bound(alpha, wagers, wagers) }

// BoundFor is [Evidence.Bound] for a claim that was fixed before the games. If that is a band
// around a rate, most of the weight goes to the bets that soonest prove a rate in its middle.
func (e Evidence) BoundFor(c Claim, alpha float64) Interval {
	isBandAroundRate := e.Min == 0 && e.Max == 1 && 0 < c.Min && c.Min < c.Max && c.Max < 1
	if !isBandAroundRate {
		return e.Bound(alpha)
	}
	half := (c.Max - c.Min) / 2
	return e.bound(alpha, aimedAt(half/(1-c.Min)), aimedAt(half/c.Max))
}

func (e Evidence) bound(alpha float64, lower, upper []wager) Interval {
	if !e.HasLimits() {
		return Interval{e.Mean, math.Inf(-1), math.Inf(1)}
	}
	low, high := e.Bracket()
	in := bounded(low, e.Min, e.Max, alpha, lower, upper)
	if high != low {
		in.High = bounded(high, e.Min, e.Max, alpha, lower, upper).High
	}
	in.Value = e.Mean
	return in
}

// Possible returns where the mean of these very values may lie, with nothing allowed for
// chance. More games like them narrow a [Evidence.Bound] to no less than this.
func (e Evidence) Possible() Interval {
	if !e.HasLimits() && !e.IsWhole() {
		return Interval{e.Mean, math.Inf(-1), math.Inf(1)}
	}
	low, high := e.Bracket()
	return Interval{e.Mean, low.Mean, high.Mean}
}

// Narrowest returns the best that any number of further values could make of a
// [Evidence.Bound], unless something of chance alpha has happened: its Low can never be higher,
// nor its High lower. They may cross. What this interval does not prove is not worth playing for.
func (e Evidence) Narrowest(alpha float64) Interval {
	if !e.HasLimits() {
		return e.Bound(alpha)
	}
	low, high := e.Bracket()
	return Interval{e.Mean, Bounded(low, e.Min, e.Max, alpha).High, Bounded(high, e.Min, e.Max, alpha).Low}
}

// Count returns the number of values, known or not.
func (e Evidence) Count() int64 { return e.N + e.Unknown }

// Grown returns the evidence of so many values, if they went as these have.
func (e Evidence) Grown(count int64) Evidence {
	times := float64(count) / float64(e.Count())
	e.N = int64(math.Round(float64(e.N) * times))
	e.Unknown = count - e.N
	e.Spread *= times
	e.Fall *= times
	e.Rise *= times
	return e
}

// mostGames is more than any run can play in one cell.
const mostGames = 1_000_000_000_000

// GamesUntil returns the first look at which the evidence would be enough, if further games
// went as these have. It asks at each look in turn, and returns 0 if no feasible number would do.
func (e Evidence) GamesUntil(enough func(Evidence) bool) int64 {
	if e.N == 0 {
		return 0
	}
	played := e.Count() + e.Null
	for games := NextLook(played); games <= mostGames; games = NextLook(games) {
		values := math.Round(float64(games) * float64(e.Count()) / float64(played))
		if enough(e.Grown(int64(values))) {
			return games
		}
	}
	return 0
}

// GamesToProve is [Evidence.GamesUntil] the first look at which [Evidence.BoundFor] proves a claim.
func (e Evidence) GamesToProve(c Claim, alpha float64) int64 {
	return e.GamesUntil(func(then Evidence) bool { return then.BoundFor(c, alpha).Proves(c) })
}

// ChanceToProve estimates the chance that [Evidence.BoundFor] proves a claim once there are so
// many values. It serves to choose what to play, and is no guarantee.
func (e Evidence) ChanceToProve(c Claim, alpha float64, count int64) float64 {
	if e.N == 0 || !e.HasLimits() {
		return 0
	}
	then := e.Grown(count).BoundFor(c, alpha)
	drift := distuv.Normal{Sigma: max(1e-12, e.SD()*math.Sqrt(1/float64(e.Count())-1/float64(count)))}
	return max(0, drift.CDF(c.Max-then.High)-drift.CDF(c.Min-then.Low))
}

// ErrorShare returns the alpha for each of some bounds that are to hold at once.
func ErrorShare(confidence float64, bounds int) float64 {
	return (1 - confidence) / float64(max(1, bounds))
}
