// Package diff says what moved between two runs. It plays no games, so it is no study, but it
// gives the same kind of answer.
//
// match.go pairs the cells of the runs, and measures.go chooses what to compare. change.go
// bounds each measure's change in each cell, whichever way forfeited and crashed games would
// have gone, and paired.go gives it the change in each deal that the runs share. check.go holds
// those bounds to what --check claims, and answer.go words them. roster.go joins the seatings
// of each matchup.
package diff

import (
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// Options say what to compare.
type Options struct {
	// Measures has names. Without any, the score and the metrics that the game leads
	// with are compared.
	Measures []string
	// Tolerances are each MEASURE=X. Such a measure is compared too, and passes the
	// check only if it is proved to have moved by less than X.
	Tolerances []string
	// Check says that somebody will act on the answer's CheckFailure. Without Measures,
	// all are then compared.
	Check bool
}

// A Diff is what moved between two runs. All the bounds that it shows hold at once, at
// the new run's confidence.
type Diff struct {
	Old, New *summary.Summary
	// Keys names the values on which cells were matched: those swept in either run.
	Keys []string
	// Fixed has the other settings that differ, as "name: old → new".
	Fixed []string
	// Pairs has the cells that both runs have.
	Pairs []Pair

	// Chosen has the measures that were asked for, or the default ones. Others has
	// the rest, which only a check compares.
	Chosen, Others []*Comparison
	// Ignored names the measures that are in neither. Unshared names those that a
	// check should have compared, but that only one of the runs has.
	Ignored, Unshared []string

	matchups []*matchupChange
}

// New compares two runs.
func New(before, after *summary.Summary, options Options) (*Diff, error) {
	if err := checkAlike(before.Experiment, after.Experiment); err != nil {
		return nil, err
	}
	d := &Diff{Old: before, New: after}
	d.match()
	if d.Pairs == nil {
		return nil, fmt.Errorf("the runs have no cell in common; cells are matched on %s, "+
			"so give both runs a value of each that they share", strings.Join(d.Keys, ", "))
	}
	if err := d.choose(options); err != nil {
		return nil, err
	}
	// The chosen measures get a share of the error, however many others there are.
	families := [][]*Comparison{d.Chosen}
	if d.Others != nil {
		families = append(families, d.Others)
	}
	shares := len(families)
	if d.hasMatchups() {
		shares++
		d.compareMatchups(stats.ErrorShare(after.Experiment.Confidence, shares))
	}
	for _, family := range families {
		alpha := stats.ErrorShare(after.Experiment.Confidence, shares*len(family)*len(d.Pairs))
		for _, c := range family {
			d.compare(c, alpha)
		}
	}
	return d, nil
}

// checkAlike refuses runs whose figures do not mean the same.
func checkAlike(old, e *experiment.Experiment) error {
	// An imported game is named after its file, and its sides are as somebody typed them.
	imported := old.Imported || e.Imported
	const sides = "the runs report different sides, %s and %s; %s"
	switch {
	case imported && !strings.EqualFold(old.SideName(), e.SideName()):
		return fmt.Errorf(sides, old.SideName(), e.SideName(), "import again with the other's as --side, which must be its name in the file")
	case imported:
		return nil
	case old.Game.Name != e.Game.Name:
		return fmt.Errorf("the runs are of different games, %s and %s", old.Game.Name, e.Game.Name)
	case old.SideName() != e.SideName():
		return fmt.Errorf(sides, old.SideName(), e.SideName(), "run one again with the other's side, which plays no more games")
	}
	return nil
}
