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
	if s.N == 0 {
		return Interval{s.Mean, low, high}
	}
	n, goal := float64(s.N), math.Log(2/alpha)
	variance := s.Spread / n
	return Interval{
		Value: s.Mean,
		Low:   low + leastMean(n, s.Mean-low, variance, goal),
		High:  high - leastMean(n, high-s.Mean, variance, goal),
	}
}

// A wager is one of the bets that [Bounded] mixes.
type wager struct{ stake, logWeight float64 }

// wagers halve their stakes. The boldest settles a rout in a few games, and the
// last ten, with little weight, serve runs of many millions.
var wagers = func() (all [20]wager) {
	for i := range all {
		weight := 0.093
		if i >= 10 {
			weight = 0.007
		}
		all[i] = wager{stake: math.Ldexp(0.9, -i), logWeight: math.Log(weight)}
	}
	return all
}()

// leastMean returns the lower bound on the mean of n values, none of them negative:
// the mean against which the log of wealth reaches goal.
func leastMean(n, mean, variance, goal float64) float64 {
	if mean <= 0 {
		return 0
	}
	// The values themselves are not kept. Of all with this mean and variance, those
	// that are either 0 or one other number pay least, since the third derivative of
	// the logarithm is positive. For wins and losses alone that is exact.
	zeros := n * variance / (variance + mean*mean)
	other := mean + variance/mean

	// The log of wealth rises with u = log(mean/μ) and is convex in it. So after its
	// first step Newton's method closes in from the side of the wider interval.
	u := math.Sqrt(2*goal*variance/n)/mean + goal/n
	const largest = 100 // a bound of mean/e¹⁰⁰ is as good as 0
	for range 50 {
		if u > largest {
			return 0
		}
		wealth, slope := logWealth(zeros, n-zeros, other/mean*math.Exp(u))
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
func logWealth(lost, won, odds float64) (wealth, slope float64) {
	var logs [len(wagers)]float64
	greatest := math.Inf(-1)
	for i, w := range &wagers {
		logs[i] = w.logWeight + lost*math.Log1p(-w.stake) + won*math.Log1p(w.stake*(odds-1))
		greatest = max(greatest, logs[i])
	}
	var sum float64
	for i, w := range &wagers {
		share := math.Exp(logs[i] - greatest)
		sum += share
		slope += share * won * w.stake * odds / (1 + w.stake*(odds-1))
	}
	return greatest + math.Log(sum), slope / sum
}
