// Package diff says what moved between two runs. It plays no games, so it is no
// study, but it gives the same kind of answer.
package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
)

// Options say what to compare.
type Options struct {
	// Measures has names. Without any, the score and the metrics that the game leads
	// with are compared.
	Measures []string
	// Tolerances are each MEASURE=X. Such a measure is compared too, and passes the
	// check only if it is proved to have moved by less than X.
	Tolerances []string
	// Check says that somebody will act on the answer's CheckFailure. If no measure
	// is named, all are then compared.
	Check bool
}

// A Diff is what moved between two runs. All the bounds that it shows hold at once, at
// the new run's confidence.
type Diff struct {
	Old, New *summary.Summary
	// Keys names the values on which cells were matched: those swept in either run.
	Keys []string
	// Fixed has the other settings that differ, as "name: old → new".
	Fixed            []string
	Matched          int
	OnlyOld, OnlyNew int

	// Chosen has the measures that were asked for, or the default ones. Others has
	// the rest, which only a check compares.
	Chosen, Others []*Comparison
	// Ignored names the measures that are in neither. Unshared names those that a
	// check should have compared, but that only one of the runs has.
	Ignored, Unshared []string
	// Unchecked has the ignored measures of a check that would have compared them all
	// but for its tolerances. They cannot fail it, but one that moved gets a warning.
	Unchecked []*Comparison
}

// New compares two runs.
func New(before, after *summary.Summary, options Options) (*Diff, error) {
	old, e := before.Experiment, after.Experiment
	// An imported game is named after its file, and its sides are as somebody typed them.
	imported := old.Imported || e.Imported
	if imported && !strings.EqualFold(old.SideName(), e.SideName()) {
		return nil, fmt.Errorf("the runs report different sides, %s and %s; import again with the other's as --side, which must be its name in the file", old.SideName(), e.SideName())
	}
	if !imported && old.Game.Name != e.Game.Name {
		return nil, fmt.Errorf("the runs are of different games, %s and %s", old.Game.Name, e.Game.Name)
	}
	if !imported && old.SideName() != e.SideName() {
		return nil, fmt.Errorf("the runs report different sides, %s and %s; run one again with the other's side, which plays no more games", old.SideName(), e.SideName())
	}
	d := &Diff{Old: before, New: after}
	if err := d.choose(options); err != nil {
		return nil, err
	}
	pairs := d.match()
	if len(pairs) == 0 {
		return nil, fmt.Errorf("the runs have no cell in common; cells are matched on %s, so give both runs a value of each that they share", strings.Join(d.Keys, ", "))
	}
	alpha := 1 - e.Confidence
	if d.Others != nil {
		alpha /= 2
	}
	for _, family := range [][]*Comparison{d.Chosen, d.Others, d.Unchecked} {
		for _, c := range family {
			d.compare(c, pairs, alpha/float64(len(pairs)*len(family)))
		}
	}
	return d, nil
}

// compare fills in a comparison's changes, each with bounds at level alpha.
func (d *Diff) compare(c *Comparison, pairs []Pair, alpha float64) {
	for _, pair := range pairs {
		before, after := c.read(d, pair)
		switch {
		case before.comparable() && after.comparable():
			c.Changes = append(c.Changes, newChange(pair, before, after, alpha))
		case before.sample.N+after.sample.N > 0 || before.leftOut() || after.leftOut():
			c.Skipped++
		}
	}
	slices.SortStableFunc(c.Changes, func(a, b Change) int {
		if a.Moved() != b.Moved() {
			if a.Moved() {
				return -1
			}
			return 1
		}
		return cmp.Compare(math.Abs(b.Value), math.Abs(a.Value))
	})
}
