package stats

import "math"

// Bounded returns the mean of independent values that lie from low to high, with
// bounds that hold at every look at once: the chance that they ever miss the true
// mean is at most alpha, however play is stopped. The bounds lie from low to high.
//
// To test a mean μ, a gambler stakes a fraction λ of their wealth on each value x,
// which multiplies it by 1 − λ + λ(x − low)/(μ − low). If μ is the true mean the bet
// is fair, and so is a weighted mean of such bets; by Ville's inequality its wealth
// ever reaches 2/alpha with probability at most alpha/2. The lower bound is the μ at
// which it does so, and the upper bound is its mirror image. See Waudby-Smith and
// Ramdas, "Estimating means of bounded random variables by betting" (2024).
func Bounded(s Sample, low, high, alpha float64) Interval {
	return bounded(s, low, high, alpha, wagers, wagers)
}

// bounded takes the wagers of the lower bound, and those of the upper.
func bounded(s Sample, low, high, alpha float64, lower, upper []wager) Interval {
	if s.N == 0 {
		return Interval{s.Mean, low, high}
	}
	n, goal := float64(s.N), math.Log(2/alpha)
	variance := s.Spread / n
	return Interval{
		Value: s.Mean,
		Low:   low + leastMean(lower, n, s.Mean-low, variance, goal),
		High:  high - leastMean(upper, n, high-s.Mean, variance, goal),
	}
}

// A wager is one of the bets that [Bounded] mixes.
type wager struct{ stake, logWeight float64 }

// wagers halve their stakes. The boldest settles a rout in a few games, and the
// last ten, with little weight, serve runs of many millions.
var wagers = func() []wager {
	all := make([]wager, 20)
	for i := range all {
		weight := 0.093
		if i >= 10 {
			weight = 0.007
		}
		all[i] = wager{stake: math.Ldexp(0.9, -i), logWeight: math.Log(weight)}
	}
	return all
}()

// aimedWeight is the weight of a wager that is sized to a claim.
const aimedWeight = 0.6

// aimedAt returns the usual wagers, and a weighty one with some stake.
func aimedAt(stake float64) []wager {
	all := []wager{{stake: min(stake, wagers[0].stake), logWeight: math.Log(aimedWeight)}}
	for _, w := range wagers {
		all = append(all, wager{w.stake, w.logWeight + math.Log(1-aimedWeight)})
	}
	return all
}

// leastPaying describes, of all sets of n values with some mean and variance and none negative,
// the one that pays least. The values themselves are not kept, so this stands in for them. Some
// are 0 and the rest are one other number, since the third derivative of the logarithm is
// positive. For wins and losses alone that is exact.
func leastPaying(n, mean, variance float64) (zeros, other float64) {
	if mean <= 0 {
		return n, 0
	}
	return n * variance / (variance + mean*mean), mean + variance/mean
}

// leastMean returns the lower bound on the mean of n values, none of them negative:
// the mean against which the log of wealth reaches goal.
func leastMean(wagers []wager, n, mean, variance, goal float64) float64 {
	if mean <= 0 {
		return 0
	}
	zeros, other := leastPaying(n, mean, variance)

	// The log of wealth rises with u = log(mean/μ) and is convex in it. So after its
	// first step Newton's method closes in from the side of the wider interval.
	u := math.Sqrt(2*goal*variance/n)/mean + goal/n
	const largest = 100 // a bound of mean/e¹⁰⁰ is as good as 0
	for range 50 {
		if u > largest {
			return 0
		}
		wealth, slope := logWealth(wagers, zeros, n-zeros, other/mean*math.Exp(u))
		step := (wealth - goal) / slope
		u -= step
		if math.Abs(step) < 1e-7*u {
			break
		}
	}
	return mean * math.Exp(-u)
}

// logWealth returns the log of the wagers' mean wealth, and its derivative by the log
// of odds, after some bets that lose their stake and some that return it odds times.
func logWealth(wagers []wager, lost, won, odds float64) (wealth, slope float64) {
	logs := make([]float64, len(wagers), 32) // a constant size keeps it off the heap
	greatest := math.Inf(-1)
	for i, w := range wagers {
		logs[i] = w.logWeight + lost*math.Log1p(-w.stake) + won*math.Log1p(w.stake*(odds-1))
		greatest = max(greatest, logs[i])
	}
	var sum float64
	for i, w := range wagers {
		share := math.Exp(logs[i] - greatest)
		sum += share
		slope += share * won * w.stake * odds / (1 + w.stake*(odds-1))
	}
	return greatest + math.Log(sum), slope / sum
}
