package stats

import "math"

// NextLook returns the first count above games at which play may stop early:
// 1, 2, 3, 5 and 7 thousand, and then 1, 1.5, 2, 3, 4, 5 and 7 times each
// further power of ten. Fixed counts keep results free of workers and timing.
func NextLook(games int64) int64 {
	for tenth := int64(100); ; tenth *= 10 {
		for _, step := range [...]int64{10, 15, 20, 30, 40, 50, 70} {
			if look := step * tenth; look > games && look != 1500 && look != 4000 {
				return look
			}
		}
	}
}

// A bet stakes a fixed fraction of its wealth on each observation.
type bet struct{ stake, cost, logWeight float64 }

// bets halve their stakes. Most of the weight is on those that suit gaps from
// a few tenths of a point up; the rest serves runs of many millions of games.
var bets = func() (all [16]bet) {
	for i := range all {
		stake, weight := math.Ldexp(0.5, -i), 0.115
		if i >= 8 {
			weight = 0.01
		}
		all[i] = bet{stake: stake, cost: -math.Log1p(-stake) - stake, logWeight: math.Log(weight)}
	}
	return all
}()

// Sequence returns a sample's mean with bounds that hold at every look at once:
// the chance that they ever miss the true mean is at most alpha, however play
// is stopped. The values must be independent, and all lie within a span of the
// given width. The bounds are not clipped to that span.
//
// It is an empirical Bernstein confidence sequence. Let y = (x − μ)/width, so
// y ≥ −1. For 0 ≤ λ < 1, with ψ = −log(1−λ) − λ, exp(λy − ψy²) ≤ 1 + λy. If μ
// is the true mean, the running product of the left side is thus a
// supermartingale, as is a weighted mean of these over several λ; by Ville's
// inequality it ever reaches 2/alpha with probability at most alpha/2. The
// bound is where it does so, and the other bound is its mirror image.
func Sequence(s Sample, width, alpha float64) Interval {
	if width <= 0 {
		return Interval{s.Mean, s.Mean, s.Mean}
	}
	n, spread, goal := float64(s.N), s.Spread/(width*width), math.Log(2/alpha)
	rejects := func(gap float64) bool {
		wealth := 0.0
		for _, b := range &bets {
			wealth += math.Exp(min(1, b.logWeight+b.stake*n*gap-b.cost*(spread+n*gap*gap)-goal))
		}
		return wealth >= 1
	}
	// With stakes of at most a half, wealth grows with the gap all the way to 1.
	near, far := 0.0, 1.0
	for range 32 {
		if mid := (near + far) / 2; rejects(mid) {
			far = mid
		} else {
			near = mid
		}
	}
	return Interval{s.Mean, s.Mean - far*width, s.Mean + far*width}
}

// Clip returns the interval with its bounds kept from low to high.
func (in Interval) Clip(low, high float64) Interval {
	return Interval{in.Value, max(in.Low, low), min(in.High, high)}
}

// GamesToReach estimates how many observations like those in s would bring the
// radius of their [Sequence] down to radius. It returns 0 if no feasible number
// would.
func GamesToReach(s Sample, width, alpha, radius float64) int64 {
	for n := NextLook(s.N); s.N > 0 && n <= 1e12; n = NextLook(n) {
		grown := Sample{N: n, Mean: s.Mean, Spread: s.Spread * float64(n) / float64(s.N)}
		if Sequence(grown, width, alpha).Radius() <= radius {
			return n
		}
	}
	return 0
}
