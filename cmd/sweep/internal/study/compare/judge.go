package compare

import (
	"math"

	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// These verdicts are on an agent of which nothing more is proved.
const (
	// NotWorse, under accept = "not_worse", says that it is no more than the margin behind.
	NotWorse stats.Verdict = "not_worse"
	// NotBetter, under --check, says that it is less than the margin ahead.
	NotBetter stats.Verdict = "not_better"
)

// newGate returns nil without --check.
func (c *Comparison) newGate() *stats.Gate {
	if !c.study.Gate {
		return nil
	}
	margin := c.study.Margin
	toPass := stats.Interval{Low: 0, High: margin} // where each bound settles a pair
	if c.study.AcceptNotWorse {
		toPass = stats.Interval{Low: -margin, High: -margin}
	}
	toPass = c.oriented(toPass)
	return &stats.Gate{Above: toPass.Low, Below: toPass.High, Gap: margin}
}

// judge brings a pair up to its deals.
func (c *Comparison) judge(p *Pair) {
	d := p.difference
	evidence := d.Evidence()
	p.Deals = d.Deals
	p.Games = evidence.N
	p.LeftOut = evidence.Unknown
	p.Bounds = c.bound(p.gate, evidence)
	p.blocked = !p.known() || !c.settles(evidence.Possible())
	p.hopeless = p.blocked && !c.settles(evidence.Narrowest(c.alpha))
	p.Verdict = stats.Undecided
	p.Lead = nil
	if !p.known() {
		return
	}
	p.Verdict = c.verdict(p.Bounds)
	if d.Signs.Count() == p.Games && c.experiment.Repeatable() {
		ahead, behind := d.Signs.Above, d.Signs.Below
		if c.study.LowerIsBetter {
			ahead, behind = behind, ahead
		}
		p.Lead = &Lead{A: float64(ahead) / float64(p.Games), B: float64(behind) / float64(p.Games)}
	}
}

// bound takes all of a pair's evidence at its next look. Gate may be nil.
func (c *Comparison) bound(gate *stats.Gate, evidence stats.Evidence) stats.Interval {
	if gate == nil {
		return evidence.Bound(c.alpha)
	}
	gate.Add(evidence)
	return gate.Bound(c.alpha)
}

// oriented turns an interval so that more is better.
func (c *Comparison) oriented(in stats.Interval) stats.Interval {
	if c.study.LowerIsBetter {
		return in.Negated()
	}
	return in
}

// accepted says what is shown of the claim that --check makes of an agent, given its
// difference from the baseline.
func (c *Comparison) accepted(in stats.Interval) stats.Proof {
	if c.study.AcceptNotWorse && !c.best {
		return stats.AtLeast(-c.study.Margin).Judge(c.oriented(in))
	}
	if c.study.Gate && c.oriented(in).Proves(stats.Below(c.study.Margin)) {
		return stats.Disproved
	}
	return c.oriented(in).Difference(c.study.Margin).Proof(stats.Better)
}

// proof is [Comparison.accepted] for a pair. One that no deal gave a difference proves nothing.
func (c *Comparison) proof(p *Pair) stats.Proof {
	if !p.known() {
		return stats.Open
	}
	return c.accepted(p.Bounds)
}

func (c *Comparison) verdict(in stats.Interval) stats.Verdict {
	verdict := c.oriented(in).Difference(c.study.Margin)
	if verdict != stats.Undecided {
		return verdict
	}
	switch c.accepted(in) {
	case stats.Proved:
		return NotWorse
	case stats.Disproved:
		return NotBetter
	}
	return stats.Undecided
}

// settles reports whether some bounds tell all that was asked of a pair. Under "not_worse"
// it is not enough that an agent is worse, since that may be by less than the margin.
func (c *Comparison) settles(in stats.Interval) bool { return c.accepted(in) != stats.Open }

// conclude ends a pair's play, and lets go of its games. If it is undecided, it says how many
// deals would settle it, which is more than its contest has played.
func (c *Comparison) conclude(p *Pair, played int64) {
	evidence, gate := p.difference.Evidence(), p.gate
	p.difference = nil
	p.figures = nil
	p.gate = nil
	if p.Verdict != stats.Undecided || p.blocked {
		return
	}
	evidence.Null = p.Deals - evidence.Count()
	deals := evidence.GamesUntil(func(then stats.Evidence) bool { return c.verdict(c.bound(gate, then)) != stats.Undecided })
	if deals > 0 {
		p.Needed = max(deals, stats.NextLook(played))
	}
}

// standing describes one agent's own figure.
func (c *Comparison) standing(agent string, figure *study.Difference) *Standing {
	evidence, confidence := figure.Evidence(), c.experiment.Confidence
	if c.scale.Rate {
		return &Standing{Agent: agent, Games: evidence.N, Figure: stats.ScoreInterval(evidence.Sample, confidence)}
	}
	mean := stats.MeanInterval(evidence.Sample, confidence)
	return &Standing{Agent: agent, Games: evidence.N, Figure: mean.Clip(evidence.Min, evidence.Max)}
}

// merits returns the figures by which agents are ordered, where more is better. A deal in
// which an agent has no figure of its own counts at its worst, so that none gains by failing.
func (c *Comparison) merits(figures []*study.Difference) []float64 {
	merits := make([]float64, len(figures))
	for agent, figure := range figures {
		evidence := figure.Evidence()
		evidence.Unknown = figure.Deals - evidence.N
		if c.study.byWins() && !c.study.LowerIsBetter { // a forfeit is a loss, as in the standings
			evidence.Fall = 0
		}
		merits[agent] = c.oriented(evidence.Possible()).Low
		if evidence.N == 0 {
			merits[agent] = math.Inf(-1)
		}
	}
	return merits
}
