package stats

import "math"

// A Gate bounds a mean so as to prove soon that it is above one value, or else below another.
// Its bets are those of [Bounded], but each is sized to the variance and the mean of the values
// before it. A stake that rests only on the past keeps a bet fair, so the bounds hold at every look.
type Gate struct {
	// Above is the value that the lower bound is to pass, and Below the one for the upper.
	Above, Below float64
	// Gap is how far from either the truth is taken to be, until the values show that it is further.
	Gap float64

	seen Evidence
	// The rounds of the lower bound are measured up from Min, and the others down from Max.
	lower, upper []round
}

// A round is the values between two looks, none of them negative, and the stake on each.
type round struct {
	Sample
	stake float64
}

const (
	// caution shrinks the stake that is best for the whole gap. That costs little there, and
	// saves much where the truth lies between the two values.
	caution = 0.82
	// doubt is how many standard errors of a lead may be luck.
	doubt = 1.5
	// plainShare is the part of the error that goes to [Bounded], which serves where a bet is ill sized.
	plainShare = 0.02
)

// Add takes all of the evidence so far, at a look.
func (g *Gate) Add(total Evidence) {
	added := total.less(g.seen)
	if total.HasLimits() && added.Count() > 0 {
		low, high := added.Bracket()
		low.Mean -= total.Min
		high.Mean = total.Max - high.Mean
		g.lower = append(g.lower, round{low, g.stake(g.seen.Mean-g.Above, total)})
		g.upper = append(g.upper, round{high, g.stake(g.Below-g.seen.Mean, total)})
	}
	g.seen = total
}

// stake sizes a bet against a value, which the mean so far has passed by some lead.
func (g *Gate) stake(lead float64, limits Evidence) float64 {
	reach, n := (limits.Max-limits.Min)/2, float64(g.seen.N+1)
	// One made-up value of the most variance stands in for what is not yet seen.
	variance := (g.seen.Spread + reach*reach) / n
	gap := max(caution*g.Gap, lead-doubt*math.Sqrt(variance/n))
	return min(0.5, gap*reach/(variance+gap*gap))
}

// Bound is like [Evidence.Bound], but each of its two bounds alone may miss with chance alpha.
func (g *Gate) Bound(alpha float64) Interval {
	e := g.seen
	in := e.Bound(2 * plainShare * alpha)
	if e.HasLimits() {
		goal := -math.Log((1 - plainShare) * alpha)
		in.Low = max(in.Low, e.Min+beatenMean(g.lower, e.Mean-e.Min, goal))
		in.High = min(in.High, e.Max-beatenMean(g.upper, e.Max-e.Mean, goal))
	}
	return in
}

// beatenMean returns the highest mean, up to a limit, against which the log of wealth has
// reached goal. Wealth falls as the mean rises, so bisection finds it.
func beatenMean(rounds []round, limit, goal float64) float64 {
	beaten := 0.0
	for range 40 {
		mean := (beaten + limit) / 2
		var wealth float64
		for _, r := range rounds {
			zeros, other := leastPaying(float64(r.N), r.Mean, r.Spread/float64(r.N))
			wealth += zeros*math.Log1p(-r.stake) + (float64(r.N)-zeros)*math.Log1p(r.stake*(other/mean-1))
		}
		if wealth >= goal {
			beaten = mean
		} else {
			limit = mean
		}
	}
	return beaten
}

// less returns the evidence that has come since some earlier evidence of the same mean.
func (e Evidence) less(earlier Evidence) Evidence {
	added := e
	added.Sample = Sample{N: e.N - earlier.N}
	if added.N > 0 {
		added.Mean = (e.Mean*float64(e.N) - earlier.Mean*float64(earlier.N)) / float64(added.N)
		added.Spread = max(0, e.Spread-earlier.with(added.N, added.Mean).Spread)
	}
	added.Unknown -= earlier.Unknown
	added.Fall -= earlier.Fall
	added.Rise -= earlier.Rise
	return added
}
