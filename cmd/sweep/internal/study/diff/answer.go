package diff

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// briefRows is how many changes a terminal shows of each measure.
const briefRows = 30

// A writer builds the answer.
type writer struct {
	*Diff
	a        *answer.Answer
	failures []string // of the check
}

// Answer describes what moved. Unfinished says that either run is.
func (d *Diff) Answer(unfinished bool) *answer.Answer {
	e := d.New.Experiment
	a := &answer.Answer{Study: "diff", Experiment: e, Unfinished: unfinished, Title: "What moved: " + e.Heading(), Subtitle: d.subtitle()}
	w := &writer{Diff: d, a: a}
	for _, c := range d.Chosen {
		w.chosen(c)
	}
	w.others()
	w.gaps()
	w.unchecked()
	w.coarse()
	w.scope()
	a.Check = answer.Check{Claims: 1, Failures: w.failures}
	a.Tables = []answer.Table{{File: "diff.csv", Field: "changes", Table: d.table()}}
	a.Figures = d.figures()
	return a
}

func (d *Diff) subtitle() string {
	subtitle := words.Plural(d.Matched, "cell") + " in both runs"
	if d.Keys != nil {
		subtitle += ", matched on " + strings.Join(d.Keys, ", ")
	}
	return strings.Join(append([]string{subtitle}, d.Fixed...), "; ")
}

func (w *writer) findf(format string, args ...any) {
	w.a.Findings = append(w.a.Findings, fmt.Sprintf(format, args...))
}

func (w *writer) failf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func (c *Comparison) where(test func(*Change) bool) []Change {
	return slices.DeleteFunc(slices.Clone(c.Changes), func(change Change) bool { return !test(&change) })
}

// chosen says what became of a measure that was asked for.
func (w *writer) chosen(c *Comparison) {
	moved := c.where((*Change).Moved)
	switch {
	case len(c.Changes) == 0:
		w.findf("The %s could not be compared in any cell.", c.Label)
		if c.Skipped == 0 {
			w.failf("no game had a %s", c.Label)
		}
		return
	case len(moved) == 0:
		largest := "The largest change"
		if c.Scale.Rate {
			largest += " in points"
		}
		w.findf("The %s is not shown to have moved in any cell. %s is %s.", c.Label, largest, c.Scale.Difference(c.Changes[0].Interval))
	default:
		w.findMoved(c, moved)
	}
	if c.Tolerance > 0 {
		w.tolerance(c)
	} else if len(moved) > 0 {
		w.failf("the %s moved", c.Label)
	}
}

func (w *writer) findMoved(c *Comparison, moved []Change) {
	w.findf("The %s moved in %s of %s.", c.Label, words.Count(len(moved)), words.Plural(len(c.Changes), "cell"))
	w.list("The "+c.Label+", largest change first", c, moved)
}

func (w *writer) tolerance(c *Comparison) {
	amount := c.Scale.Amount(c.Tolerance)
	unproved := c.where(func(change *Change) bool { return !change.Within(c.Tolerance) })
	if len(unproved) == 0 {
		w.findf("It is proved to have moved by less than %s in every cell that was compared.", amount)
		return
	}
	beyond := c.where(func(change *Change) bool { return change.Low >= c.Tolerance || change.High <= -c.Tolerance })
	cells := words.Plural(len(c.Changes), "cell")
	if len(beyond) > 0 {
		w.findf("In %s of %s it is proved to have moved by %s or more.", words.Count(len(beyond)), cells, amount)
	}
	if open := len(unproved) - len(beyond); open > 0 {
		w.findf("In %s of %s the games leave open whether it moved by less than %s.", words.Count(open), cells, amount)
	}
	w.failf("the %s is not proved to have moved by less than %s", c.Label, amount)
	unlisted := slices.DeleteFunc(unproved, func(change Change) bool { return change.Moved() })
	if len(unlisted) > 0 {
		w.list("The "+c.Label+", where the bounds are too wide for the tolerance", c, unlisted)
	}
}

// others names only those of the remaining measures that moved.
func (w *writer) others() {
	var still []string
	for _, c := range w.Others {
		if moved := c.where((*Change).Moved); len(moved) > 0 {
			w.findMoved(c, moved)
			w.failf("the %s moved", c.Label)
		} else if len(c.Changes) > 0 {
			still = append(still, "the "+c.Label)
		}
	}
	if still != nil {
		w.findf("Also compared, and not shown to have moved: %s.", words.List(still))
	}
}

// gaps warns of all that should have been compared and was not. No check passes on that.
func (w *writer) gaps() {
	a := w.a
	if a.Unfinished {
		a.Warnf("A run is unfinished, so only its stored games are compared.")
		w.failf("a run is unfinished")
	}
	if w.OnlyOld+w.OnlyNew > 0 {
		a.Warnf("Not compared: %s played only in the old run, and %s only in the new.", words.Plural(w.OnlyOld, "cell"), words.Count(w.OnlyNew))
		w.failf("%s in only one run", words.Plural(w.OnlyOld+w.OnlyNew, "cell"))
	}
	if w.Unshared != nil {
		a.Warnf("Not compared, since only one run has it: %s. Name the measures that matter with --metric.", words.List(w.Unshared))
		w.failf("only one run has %s", words.List(w.Unshared))
	}
	var skipped, hidden []string
	for _, c := range slices.Concat(w.Chosen, w.Others) {
		if c.Skipped > 0 {
			skipped = append(skipped, fmt.Sprintf("the %s in %s", c.Label, words.Plural(c.Skipped, "cell")))
		}
		if n := len(c.where(func(change *Change) bool { return change.Hidden })); n > 0 && c.Tolerance == 0 {
			hidden = append(hidden, fmt.Sprintf("the %s in %s", c.Label, words.Plural(n, "cell")))
		}
	}
	if skipped != nil {
		a.Warnf("Not compared, since a run has too few values: %s.", words.List(skipped))
		w.failf("some cells have too few values to compare")
	}
	if hidden != nil {
		a.Warnf("Games that crashed or were forfeited could be hiding a move in %s.", words.List(hidden))
		w.failf("games that were left out could be hiding a move")
	}
}

// unchecked warns of the moves that a check with tolerances lets pass.
func (w *writer) unchecked() {
	var moves []string
	for _, c := range w.Unchecked {
		if moved := c.where((*Change).Moved); len(moved) > 0 {
			moves = append(moves, fmt.Sprintf("%s in %s", c.Name, words.Plural(len(moved), "cell")))
		}
	}
	if moves != nil {
		w.a.Warnf("These moved too, but are no part of the check: %s. To hold one, give it a --tolerance.", words.List(moves))
	}
}

// coarse warns where a study stopped a cell so soon that even a large move in a rate
// would not show.
func (w *writer) coarse() {
	const large = 0.1
	if !w.Old.Sequential && !w.New.Sequential {
		return
	}
	cells := map[int]bool{}
	for _, c := range w.Chosen {
		for _, change := range c.Changes {
			if c.Scale.Rate && c.Tolerance == 0 && !change.Moved() && change.Radius() > large {
				cells[change.New.Index] = true
			}
		}
	}
	if len(cells) > 0 {
		w.a.Warnf("In %s a move of %s might not show, since a run stopped as soon as it had its own answer. `sweep run` plays every cell in full.",
			words.Plural(len(cells), "cell"), words.Rates.Amount(large))
	}
}

// scope says what the bounds cover, and what was not looked at.
func (w *writer) scope() {
	comparisons := 0
	for _, c := range slices.Concat(w.Chosen, w.Others) {
		comparisons += len(c.Changes)
	}
	confidence := words.Percent(w.New.Experiment.Confidence)
	switch {
	case comparisons == 1:
		w.findf("The bounds hold with %s confidence.", confidence)
	case comparisons > 1:
		w.findf("The bounds allow for all %s, with %s confidence.", words.Plural(comparisons, "comparison"), confidence)
	}
	switch {
	case w.Unchecked != nil:
		w.findf("Not checked: %s. With no --tolerance, --check takes in every measure.", words.List(w.Ignored))
	case w.Ignored != nil:
		w.findf("Not looked at: %s. --metric chooses others, and --check alone compares them all.", words.List(w.Ignored))
	}
}

func (w *writer) list(heading string, c *Comparison, changes []Change) {
	w.a.Brief = append(w.a.Brief, answer.Plain(w.section(heading, c, changes, briefRows)))
	w.a.Sections = append(w.a.Sections, w.section(heading, c, changes, len(changes)))
}

func (d *Diff) section(heading string, c *Comparison, changes []Change, limit int) answer.Section {
	g := &answer.Grid{Header: slices.Concat(d.Keys, []string{"old games", "old", "new games", "new", c.Scale.Heading("change")}), Text: len(d.Keys)}
	for _, change := range changes[:min(limit, len(changes))] {
		var row []string
		for _, value := range change.Values {
			row = append(row, value.String())
		}
		g.Rows = append(g.Rows, append(row,
			words.Count(change.OldGames), c.Scale.Short(change.Before),
			words.Count(change.NewGames), c.Scale.Short(change.After), c.Scale.Difference(change.Interval)))
	}
	s := answer.Section{Heading: heading, Grid: g}
	if more := len(changes) - limit; more > 0 {
		s.Notes = []string{fmt.Sprintf("And %s more; %s has them all.", words.Count(more), words.Shell("--metric", c.Name, "--format", "csv"))}
	}
	return s
}

// table returns a row for each matched cell and chosen measure.
func (d *Diff) table() *table.Table {
	columns := slices.Concat(d.Keys, []string{
		"side", "metric", "old_cell", "new_cell", "old_games", "new_games", "old", "new", "difference", "difference_low", "difference_high", "verdict",
	})
	tolerant := slices.ContainsFunc(d.Chosen, func(c *Comparison) bool { return c.Tolerance > 0 })
	if tolerant {
		columns = append(columns, d.New.Experiment.FreeColumn("within_tolerance"))
	}
	rows := func(yield func([]sim.Value) bool) {
		for _, c := range d.Chosen {
			for _, change := range c.Changes {
				if !yield(c.row(&change)[:len(columns)]) {
					return
				}
			}
		}
	}
	return &table.Table{Columns: columns, Rows: rows}
}

// row ends with within_tolerance, which is blank for a measure that has none.
func (c *Comparison) row(change *Change) []sim.Value {
	var within sim.Value
	if c.Tolerance > 0 {
		within = sim.BoolValue(change.Within(c.Tolerance))
	}
	return append(slices.Clip(change.Values),
		sim.TextValue(c.Side), sim.TextValue(c.Name), sim.IntValue(change.Old.Cell.Number), sim.IntValue(change.New.Cell.Number),
		table.Count(change.OldGames), table.Count(change.NewGames), table.Statistic(change.Before.Value), table.Statistic(change.After.Value),
		table.Statistic(change.Value), table.Statistic(change.Low), table.Statistic(change.High), sim.TextValue(string(change.Verdict())), within)
}
