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
// it has a tolerance, that it shows no move. [Diff.doubt] adds what could not be compared.
func (d *Diff) check(check *answer.Check) {
	for _, c := range d.all() {
		unproved := fmt.Sprintf("%s is not proved to have moved by less than %s", c.Phrase, c.Scale.Amount(c.allowed()))
		for _, change := range c.Changes {
			switch {
			case c.Tolerance == 0 && change.Moved():
				check.Add(stats.Disproved, c.Phrase+c.moved())
			case c.allowed() > 0:
				check.Add(change.within(c.allowed()), unproved)
			default:
				check.Add(stats.Proved, "") // all that is asked of this metric is that it shows no move
			}
		}
		if c.Changes == nil && slices.Contains(d.Chosen, c) {
			check.Add(stats.Open, c.Phrase+" could not be compared in any cell")
		}
	}
}

// doubt warns of what should have been compared and was not. No check passes on that.
func (d *Diff) doubt(a *answer.Answer) {
	doubt := func(format, what, cure string) {
		if what != "" {
			cause := fmt.Sprintf(format, what)
			a.Warnf("%s. %s.", words.Capital(cause), cure)
			a.Check.Add(stats.Open, cause)
		}
	}
	if onlyOld, onlyNew := len(d.Old.Rows)-len(d.Pairs), len(d.New.Rows)-len(d.Pairs); onlyOld+onlyNew > 0 {
		counts := fmt.Sprintf("%s in the old run, and %s in the new", words.Count(onlyOld), words.Count(onlyNew))
		doubt("cells that only one run has could not be compared: %s", counts, "Give both runs the same cells")
	}
	doubt("only one run has %s", words.List(d.Unshared), "Name the measures that matter with --metric")
	doubt("a run has too few values, so %s could not be compared",
		d.listEach(func(c *Comparison) string { return c.inCells("", c.scant) }),
		"Play more games, or name other measures with --metric")
	doubt("a forfeited or crashed game could have had any value, so %s could not be compared",
		d.listEach(func(c *Comparison) string { return c.inCells("", c.unbounded) }),
		"Declare limits, or name other measures with --metric")
	doubt("forfeits or crashes could be hiding a move in %s",
		d.listEach(func(c *Comparison) string { return c.inCells("", c.count(c.hides)) }),
		"Mend their cause, or allow for them with --tolerance")
}
