package diff

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// A Change is one measure of one cell in both runs.
type Change struct {
	Pair          Pair
	measure       *Comparison
	Before, After stats.Interval
	// Bounds are those of After − Before, whichever way forfeited and crashed games would
	// have gone.
	Bounds stats.Interval
	// OldGames and NewGames count those that had a value.
	OldGames, NewGames int64
	// Hidden says that no move is shown, but that one would be if those games had gone
	// some way.
	Hidden bool
}

// Moved reports whether the change is more than chance explains.
func (c *Change) Moved() bool { return c.Verdict() != answer.NoChangeShown }

// Verdict returns "up", "down" or "no_change_shown".
func (c *Change) Verdict() stats.Verdict {
	switch {
	case c.Bounds.Proves(stats.Above(0)):
		return answer.Up
	case c.Bounds.Proves(stats.Below(0)):
		return answer.Down
	}
	return answer.NoChangeShown
}

// within says what is shown of the claim that the change is less than an amount.
func (c *Change) within(amount float64) stats.Proof {
	return stats.Claim{Min: -amount, Max: amount, Strict: true}.Judge(c.Bounds)
}

// compare fills in a comparison's changes, each with bounds at level alpha.
func (d *Diff) compare(c *Comparison, alpha float64) {
	for _, pair := range d.Pairs {
		before, after := evidence(d.Old, pair.Old, c.old), evidence(d.New, pair.New, c.new)
		change := &Change{Pair: pair, measure: c, OldGames: before.N, NewGames: after.N}
		fewest := min(before.N, after.N)
		switch {
		case before.Count()+after.Count() == 0: // the metric applies in neither run
			continue
		case fewest > 0 && before.HasLimits() && after.HasLimits():
			d.bound(change, []term{{pair, c.old, c.new}}, alpha, func(alpha float64) (bracket, bracket) {
				return newBracket(before, c.Scale.Rate && !d.Old.Sequential, alpha), newBracket(after, c.Scale.Rate && !d.New.Sequential, alpha)
			})
		case fewest > 1 && before.IsWhole() && after.IsWhole():
			change.Before = stats.MeanInterval(before.Sample, 1-alpha)
			change.After = stats.MeanInterval(after.Sample, 1-alpha)
			change.Bounds = stats.Shift(before.Sample, after.Sample, alpha)
			c.unlimited = true
		case fewest > 1:
			c.unbounded++
			continue
		default:
			c.scant++
			continue
		}
		c.Changes = append(c.Changes, change)
	}
	slices.SortStableFunc(c.Changes, byMove)
}

// byMove puts changes that moved first, and each kind by size.
func byMove(a, b *Change) int {
	switch {
	case a.Moved() == b.Moved():
		return cmp.Compare(math.Abs(b.Bounds.Value), math.Abs(a.Bounds.Value))
	case a.Moved():
		return -1
	}
	return 1
}

// evidence takes nil for an ending that the run cannot have.
func evidence(run *summary.Summary, row *summary.Row, s *goal.Subject) stats.Evidence {
	if s == nil {
		return stats.Evidence{Sample: stats.Sample{N: row.Games}, Max: 1}
	}
	return row.Evidence(run.Experiment, s.Measure, s.Side)
}

// A bracket bounds one run's figure twice: with its forfeited and crashed games at their
// least, and at their greatest.
type bracket struct {
	recorded  float64
	low, high stats.Interval
}

// newBracket needs evidence that has limits. Fixed is for a rate whose games did not stop early,
// which gets the narrower interval of a fixed sample.
func newBracket(e stats.Evidence, fixed bool, alpha float64) bracket {
	low, high := e.Bracket()
	if fixed {
		return bracket{e.Mean, stats.ScoreInterval(low, 1-alpha), stats.ScoreInterval(high, 1-alpha)}
	}
	return bracket{e.Mean, stats.Bounded(low, e.Min, e.Max, alpha), stats.Bounded(high, e.Min, e.Max, alpha)}
}

// bound keeps the narrower of two bounds at each end, which share alpha: those from each run's
// totals, and those from any deals that the runs share. The latter stand alone if they exclude the
// change between the totals.
func (d *Diff) bound(c *Change, terms []term, alpha float64, totals func(alpha float64) (before, after bracket)) {
	shared := d.shareDeals(terms)
	if shared.scores.N == 0 {
		c.boundTotals(totals(alpha))
		return
	}
	c.boundTotals(totals(alpha * (1 - pairedShare)))
	paired := newBracket(shared.scores, !d.Old.Sequential && !d.New.Sequential, alpha*pairedShare)
	low, high := 2*paired.low.Low-1, 2*paired.high.High-1
	if low <= c.Bounds.Value && c.Bounds.Value <= high {
		c.Bounds = c.Bounds.Clip(low, high)
	} else { // the luck of deals that only one run played has misled the totals
		before, after := shared.sample(shared.before), shared.sample(shared.after)
		c.Before = stats.ScoreInterval(before, 1-alpha)
		c.After = stats.ScoreInterval(after, 1-alpha)
		c.OldGames, c.NewGames = before.N, after.N
		c.Bounds = stats.Interval{Value: after.Mean - before.Mean, Low: low, High: high}
	}
	couldHide := !shared.scores.IsWhole() && (paired.low.High < 0.5 || paired.high.Low > 0.5)
	c.Hidden = !c.Moved() && (c.Hidden || couldHide)
}

func (c *Change) boundTotals(before, after bracket) {
	c.Before = stats.Interval{Value: before.recorded, Low: before.low.Low, High: before.high.High}
	c.After = stats.Interval{Value: after.recorded, Low: after.low.Low, High: after.high.High}
	least, greatest := stats.Change(before.high, after.low), stats.Change(before.low, after.high)
	c.Bounds = stats.Interval{Value: after.recorded - before.recorded, Low: least.Low, High: greatest.High}
	c.Hidden = !c.Moved() && (least.Proves(stats.Below(0)) || greatest.Proves(stats.Above(0)))
}
