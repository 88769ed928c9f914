package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats"
)

// NotWorse is the verdict, under accept = "not_worse", on an agent that is proved to
// be no more than the margin behind, and nothing more.
const NotWorse stats.Verdict = "not_worse"

// evidence is what is known of a difference.
type evidence struct {
	sample  stats.Sample
	leftOut int64   // deals that could have gone either way
	reach   float64 // how far from 0 a deal's difference can be
	// fall and rise are how much forfeits may have added to its sum, and taken from it.
	fall, rise float64
	// assumed says that the reach rests on the values seen so far.
	assumed bool
}

func (a *arena) sample(s *series) stats.Sample {
	return s.moments.Sample(a.unit(s.a.measure) * float64(len(s.a.terms)))
}

func (a *arena) evidence(s *series) evidence {
	ev := evidence{sample: a.sample(s), leftOut: s.leftOut, reach: 1}
	if a.Measure.Stat == experiment.Mean {
		ev.reach, ev.assumed = a.metricReach(s)
	}
	if a.countsOwnEnding() {
		ev.fall, ev.rise = s.forfeitsB, s.forfeitsA
	}
	return ev
}

// countsOwnEnding reports whether the measure is an ending that a forfeited game never
// has, but might have had.
func (a *arena) countsOwnEnding() bool {
	return a.Measure.Stat == experiment.Ended && a.Measure.Index < a.Experiment.OwnEnds
}

// metricReach goes by the metric's limits. Where it has none, or they are far wider
// than its values, the extremes seen in either arm stand in for them.
func (a *arena) metricReach(s *series) (reach float64, assumed bool) {
	seen, limits := a.metricRange(s.a, s.b)
	if limits.Strict && (a.deals < a.patience || limits.OrSeen(seen.Low, seen.High).Strict) {
		return limits.Width(), false
	}
	if seen.Width() == 0 {
		return 1, true // it may yet turn out to count something rare
	}
	return seen.Width(), true
}

// bounds holds whichever way the deals that were left out would have gone: the lower
// bound takes each at its worst, and the upper at its best.
func (a *arena) bounds(ev evidence) stats.Interval {
	bound := func(unknown, shift float64) stats.Interval {
		sample := padded(ev.sample, ev.leftOut, unknown)
		return stats.Bounded(shifted(sample, shift), -ev.reach, ev.reach, a.alpha)
	}
	if ev.leftOut == 0 && ev.fall == 0 && ev.rise == 0 {
		return bound(0, 0)
	}
	return stats.Interval{Value: ev.sample.Mean, Low: bound(-ev.reach, -ev.fall).Low, High: bound(ev.reach, ev.rise).High}
}

// shifted describes values from -1 to 1 after some have moved one way, by a total of
// shift. It allows the most spread that this can add.
func shifted(s stats.Sample, shift float64) stats.Sample {
	if shift == 0 || s.N == 0 {
		return s
	}
	n := float64(s.N)
	mean := max(-1, min(1, s.Mean+shift/n))
	spread := s.Spread + 4*max(shift, -shift)
	return stats.Sample{N: s.N, Mean: mean, Spread: min(spread, n*(1-mean*mean))}
}

// difference judges a series of two arms.
func (a *arena) difference(nameA, nameB string, s *series) *Difference {
	ev := a.evidence(s)
	d := &Difference{
		A: nameA, B: nameB, Games: ev.sample.N, Deals: s.deals, LeftOut: s.leftOut,
		Interval: a.bounds(ev), Verdict: stats.Undecided, Assumed: ev.assumed,
		TooSoon: ev.assumed && a.deals < a.patience,
	}
	if d.known() && !d.TooSoon {
		d.Verdict = a.verdict(d.Interval)
	}
	if d.known() && s.signs.Count() == d.Games && a.Experiment.Repeatable() {
		d.Lead = &Lead{A: float64(s.signs.Above) / float64(d.Games), B: float64(s.signs.Below) / float64(d.Games)}
		if a.LowerIsBetter {
			d.Lead = d.Lead.reversed()
		}
	}
	a.weighForfeits(d, s, ev)
	return d
}

func (c *Comparison) verdict(in stats.Interval) stats.Verdict {
	verdict := c.oriented(in).Difference(c.Margin)
	if verdict == stats.Undecided && c.acceptsNotWorse() && c.accepts(in) {
		return NotWorse
	}
	return verdict
}

func (c *Comparison) acceptsNotWorse() bool { return c.AcceptNotWorse && !c.Best }

// accepts reports whether an agent that differs so from the baseline passes --check.
func (c *Comparison) accepts(in stats.Interval) bool {
	if c.acceptsNotWorse() {
		return c.oriented(in).Low >= -c.Margin
	}
	return c.oriented(in).Difference(c.Margin) == stats.Better
}

// passes reports whether --check can pass a difference.
func (c *Comparison) passes(d *Difference) bool {
	return d.Verdict != stats.Undecided && c.accepts(d.Interval) && !d.OnForfeits
}

// weighForfeits finds whether an agent would still pass had every forfeited game gone
// against it. A forfeit is a loss like any other in the verdict, but a baseline or an
// opponent that breaks down shows nothing of the agent.
func (a *arena) weighForfeits(d *Difference, s *series, ev evidence) {
	forfeited := s.forfeitsA + s.forfeitsB
	if forfeited == 0 || !a.byWins() || a.Baseline == "" || a.Best || !a.passes(d) {
		return
	}
	ev.fall, ev.rise = forfeited, forfeited
	d.OnForfeits = !a.accepts(a.bounds(ev))
	worst := a.oriented(d.Interval).Value - forfeited/float64(d.Games)
	d.mayOutgrowForfeits = worst > 0 || a.acceptsNotWorse() && worst > -a.Margin
}

// settled reports whether more deals could tell nothing that was asked.
func (c *Comparison) settled(d *Difference) bool {
	switch {
	case d.Verdict == stats.Undecided:
		return false
	case d.Verdict == stats.Worse && c.acceptsNotWorse():
		return c.oriented(d.Interval).High < -c.Margin
	case d.OnForfeits:
		return !d.mayOutgrowForfeits
	}
	return true
}

// estimateNeed says how many deals would settle d, if they went as those so far have.
// That is always more than were played, and 0 if no feasible number would.
func (a *arena) estimateNeed(d *Difference, s *series) {
	if d.Verdict != stats.Undecided || !d.known() {
		return
	}
	const feasible = 1e12
	now, played := a.evidence(s), a.deals
	if d.TooSoon {
		played = a.patience - 1
	}
	for deals := stats.NextLook(played); deals <= feasible; deals = stats.NextLook(deals) {
		if a.verdict(a.bounds(now.grown(deals, s.deals))) != stats.Undecided {
			d.Needed = deals
			return
		}
	}
}

// grown returns the evidence that so many deals would give, from that of fewer.
func (ev evidence) grown(deals, from int64) evidence {
	factor := float64(deals) / float64(from)
	ev.sample.N = int64(float64(ev.sample.N)*factor + 0.5)
	ev.sample.Spread *= factor
	ev.leftOut = int64(float64(ev.leftOut) * factor)
	ev.fall *= factor
	ev.rise *= factor
	return ev
}

// oriented turns an interval so that more is better.
func (s *Study) oriented(in stats.Interval) stats.Interval {
	if s.LowerIsBetter {
		return in.Negated()
	}
	return in
}

// standing describes a series of one arm.
func (a *arena) standing(agent string, s *series) *Standing {
	sample, confidence := a.sample(s), a.Experiment.Confidence
	standing := &Standing{Agent: agent, Games: sample.N}
	if s.a.measure.Stat != experiment.Mean {
		standing.Interval = stats.ScoreInterval(sample, confidence)
		return standing
	}
	standing.Interval = stats.MeanInterval(sample, confidence)
	switch seen, limits := a.metricRange(s.a); {
	case sample.N == 0:
	case limits.Strict:
		standing.Interval = standing.Clip(limits.Low, limits.High)
	case seen.Low >= 0: // as in a summary, it is taken to be a count or a size
		standing.Low = max(0, standing.Low)
	}
	return standing
}

// merits returns the figures by which agents are ordered, where more is better. A deal
// in which an agent has no figure counts as the worst that any agent could have.
func (a *arena) merits(own []*series) []float64 {
	var arms []*arm
	for _, s := range own {
		arms = append(arms, s.a)
	}
	possible := stats.Interval{High: 1}
	if a.Measure.Stat == experiment.Mean {
		seen, _ := a.metricRange(arms...)
		possible = stats.Interval{Low: seen.Low, High: seen.High}
	}
	worst := a.oriented(possible).Low
	merits := slices.Repeat([]float64{worst}, len(own))
	for agent, s := range own {
		sample := a.sample(s)
		if sample.N == 0 {
			continue
		}
		if a.LowerIsBetter && a.countsOwnEnding() {
			sample.Mean += s.forfeitsA / float64(sample.N)
		}
		if a.LowerIsBetter {
			sample.Mean = -sample.Mean
		}
		merits[agent] = padded(sample, s.leftOut, worst).Mean
	}
	return merits
}

func padded(s stats.Sample, n int64, value float64) stats.Sample {
	low, _ := stats.Evidence{Sample: s, Unknown: n, Min: value, Max: value}.Bracket()
	return low
}
