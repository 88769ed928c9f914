// Package diff says what moved between two runs. It plays no games, so it is no
// study, but it gives the same kind of answer.
package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/summary"
	"sweep/sim"
	"sweep/stats"
)

// A Diff is what moved between two runs.
type Diff struct {
	Old, New *summary.Summary
	// Keys names the values on which cells were matched: those swept in either run.
	Keys []string
	// Fixed has the other settings that differ, as "name: old → new".
	Fixed []string
	// Changes has every matched cell in every measure: by measure, then those
	// that moved, then by size.
	Changes          []Change
	Matched          int
	OnlyOld, OnlyNew int
}

// A Change is one measure of one cell in both runs. All intervals of the changes
// hold at once, at the new run's confidence.
type Change struct {
	Values         []sim.Value // by key
	Measure        experiment.Measure
	Old, New       *summary.Row
	Before, After  stats.Interval
	stats.Interval // of After − Before
}

// Moved reports whether the change is more than chance explains.
func (c *Change) Moved() bool { return c.Low > 0 || c.High < 0 }

// Verdict returns "up", "down" or "no_change_shown".
func (c *Change) Verdict() stats.Verdict {
	switch {
	case c.Low > 0:
		return "up"
	case c.High < 0:
		return "down"
	}
	return "no_change_shown"
}

// New compares the named measures: by default, the score and the metrics
// that the game leads with.
func New(before, after *summary.Summary, names []string) (*Diff, error) {
	old, e := before.Experiment, after.Experiment
	if old.Game.Name != e.Game.Name {
		return nil, fmt.Errorf("the runs are of different games, %s and %s", old.Game.Name, e.Game.Name)
	}
	if old.SideName() != e.SideName() {
		return nil, fmt.Errorf("the runs report different sides, %s and %s; run one again with the other's side, which plays no more games", old.SideName(), e.SideName())
	}
	if names == nil {
		names = []string{"score"}
		for _, m := range e.Game.Metrics {
			if m.Lead && old.Game.MetricIndex(m.Name) >= 0 {
				names = append(names, m.Name)
			}
		}
	}
	d := &Diff{Old: before, New: after}
	pairs, values := d.match()
	if len(pairs) == 0 {
		return nil, fmt.Errorf("the runs have no cell in common; cells are matched on %s, so give both runs a value of each that they share", strings.Join(d.Keys, ", "))
	}
	alpha := (1 - e.Confidence) / float64(len(pairs)*len(names))
	for _, name := range names {
		was, inOld := old.FindMeasure(name)
		is, inNew := e.FindMeasure(name)
		if !inOld || !inNew {
			known, _ := e.Measures()
			return nil, fmt.Errorf("the runs do not both have %q; %s", name, config.Suggest(name, known))
		}
		var changes []Change
		for i, pair := range pairs {
			a, okA := bounds(before, pair[0], was, alpha)
			b, okB := bounds(after, pair[1], is, alpha)
			if okA && okB {
				changes = append(changes, Change{values[i], is, pair[0], pair[1], a, b, stats.Change(a, b)})
			}
		}
		size := func(c Change) float64 { return math.Abs(c.Value) }
		slices.SortStableFunc(changes, func(a, b Change) int {
			if a.Moved() && !b.Moved() {
				return -1
			}
			if b.Moved() && !a.Moved() {
				return 1
			}
			return cmp.Compare(size(b), size(a))
		})
		d.Changes = append(d.Changes, changes...)
	}
	return d, nil
}

// bounds returns a row's interval at level alpha. Where the score decided when
// the cell stopped, it takes the wider bounds that allow for that.
func bounds(s *summary.Summary, row *summary.Row, m experiment.Measure, alpha float64) (stats.Interval, bool) {
	if s.Sequential && m.Stat == experiment.Score {
		return stats.Sequence(row.Scores, 1, alpha).Clip(0, 1), true
	}
	in, ok := row.Measure(m, 1-alpha)
	return in, ok && (m.Stat != experiment.Mean || row.Metrics[m.Index].N > 1)
}
