package diff

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// largestUnseen is the move in a rate that a check must rule out, if it is given no tolerance.
// Otherwise too few games would pass any change.
const largestUnseen = 0.1

// allowed returns the amount by less than which the measure must be proved to have moved, or
// 0 for a metric that has no tolerance.
func (c *Comparison) allowed() float64 {
	if c.Tolerance == 0 && c.Scale.Rate {
		return largestUnseen
	}
	return c.Tolerance
}

// tooWide reports whether a change fails the check only for want of narrower bounds.
func (c *Comparison) tooWide(change *Change) bool {
	failsAnyway := c.Tolerance == 0 && (change.Moved() || change.Hidden)
	return c.allowed() > 0 && !failsAnyway && change.within(c.allowed()) == stats.Open
}

// hides reports whether forfeits and crashes could be hiding a move that would fail the check.
func (c *Comparison) hides(change *Change) bool { return c.Tolerance == 0 && change.Hidden }

// check claims of each measure in each cell that it kept within what is allowed, and unless
// it has a tolerance, that it shows no move.
func (d *Diff) check(check *answer.Check) {
	for _, c := range slices.Concat(d.Chosen, d.Others) {
		unproved := fmt.Sprintf("the %s is not proved to have moved by less than %s", c.Label, c.Scale.Amount(c.allowed()))
		for _, change := range c.Changes {
			switch {
			case c.Tolerance == 0 && change.Moved():
				check.Add(stats.Disproved, "the "+c.Label+" moved")
			case c.hides(change):
				check.Add(stats.Open, "forfeits or crashes could be hiding a move")
			case c.allowed() > 0:
				check.Add(change.within(c.allowed()), unproved)
			default:
				check.Add(stats.Proved, "") // all that is asked of this metric is that it shows no move
			}
		}
		if c.scant+c.unbounded > 0 || c.Changes == nil && slices.Contains(d.Chosen, c) {
			check.Add(stats.Open, "the "+c.Label+" could not be compared in every cell")
		}
	}
	if onlyOld, onlyNew := d.unmatched(); onlyOld+onlyNew > 0 {
		check.Add(stats.Open, words.Plural(onlyOld+onlyNew, "cell")+" in only one run")
	}
	if d.Unshared != nil {
		check.Add(stats.Open, "only one run has "+words.List(d.Unshared))
	}
}
