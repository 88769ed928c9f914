package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Interval is an estimate with its bounds.
type Interval struct{ Value, Low, High float64 }

// Radius returns the distance from the estimate to its further bound.
func (in Interval) Radius() float64 { return max(in.High-in.Value, in.Value-in.Low) }

func normalZ(confidence float64) float64 { return -distuv.UnitNormal.Quantile((1 - confidence) / 2) }

// Wilson returns the rate wins/games with Wilson's score interval: the rates μ
// for which (rate − μ)² ≤ z²·μ(1−μ)/games.
func Wilson(wins, games int64, confidence float64) Interval {
	if games == 0 {
		return Interval{High: 1}
	}
	return scoreInterval(float64(wins)/float64(games), 0, games, confidence)
}

// ScoreInterval returns the mean of scores from 0 to 1, with Wilson's interval
// extended to draws. It equals [Wilson] when there are none, and keeps a width
// when there is nothing else.
func ScoreInterval(s Sample, confidence float64) Interval {
	if s.N == 0 {
		return Interval{High: 1}
	}
	return scoreInterval(s.Mean, max(0, s.Mean*(1-s.Mean)-s.Spread/float64(s.N)), s.N, confidence)
}

// scoreInterval tests each mean μ against the variance that the sample would
// have if wins (above the estimate m) or losses (below it) were mixed in until
// its mean was μ. With slack the mean of x(1−x), which only draws add to, that
// variance is (1−μ)(μ − slack/(1−m)) above m, and its mirror image below.
func scoreInterval(m, slack float64, n int64, confidence float64) Interval {
	z := normalZ(confidence)
	k := z * z / float64(n)
	upper := func(m float64) float64 {
		if m >= 1 {
			return 1
		}
		// The larger root t = μ−m of t² = k(1−m−t)(t + m − slack/(1−m)).
		room, excess := 1-m, max(0, m-slack/(1-m))
		b := k * (room - excess)
		return min(1, m+(b+math.Sqrt(b*b+4*(1+k)*k*room*excess))/(2*(1+k)))
	}
	return Interval{Value: m, Low: min(m, 1-upper(1-m)), High: upper(m)}
}

// MeanInterval returns a sample's mean with Student's t interval. One value
// gives an interval of no width.
func MeanInterval(s Sample, confidence float64) Interval {
	if s.N < 2 {
		return Interval{s.Mean, s.Mean, s.Mean}
	}
	radius := studentT(s.N-1, confidence) * s.SD() / math.Sqrt(float64(s.N))
	return Interval{s.Mean, s.Mean - radius, s.Mean + radius}
}

// knownT has the results of studentT by their arguments. A quantile is slow to
// find, and every cell of a run asks for the same few.
var knownT sync.Map

// studentT returns the t quantile behind a two-sided interval.
func studentT(freedom int64, confidence float64) float64 {
	df := float64(freedom)
	if df >= 2000 {
		// Here the first-order expansion is exact to six decimals at the usual levels.
		z := normalZ(confidence)
		return z + (z*z*z+z)/(4*df)
	}
	arguments := [2]float64{df, confidence}
	if t, ok := knownT.Load(arguments); ok {
		return t.(float64)
	}
	t := -distuv.StudentsT{Sigma: 1, Nu: df}.Quantile((1 - confidence) / 2)
	knownT.Store(arguments, t)
	return t
}

// Change returns after − before for independent estimates, by adding the
// distances to their bounds in squares, as in Newcombe's hybrid score method.
func Change(before, after Interval) Interval {
	d := after.Value - before.Value
	return Interval{
		Value: d,
		Low:   d - math.Hypot(after.Value-after.Low, before.High-before.Value),
		High:  d + math.Hypot(after.High-after.Value, before.Value-before.Low),
	}
}

// Negated returns the interval of the estimate's negative.
func (in Interval) Negated() Interval { return Interval{-in.Value, -in.High, -in.Low} }

// Clip returns the interval with its bounds kept from low to high.
func (in Interval) Clip(low, high float64) Interval {
	return Interval{in.Value, max(in.Low, low), min(in.High, high)}
}
