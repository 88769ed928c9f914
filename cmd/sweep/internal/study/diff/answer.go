package diff

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/table"
	"sweep/cmd/sweep/internal/words"
	"sweep/sim"
)

// briefRows is how many changes a terminal shows of each measure.
const briefRows = 30

// Answer describes what moved. Unfinished says that either run is.
func (d *Diff) Answer(unfinished bool) *answer.Answer {
	e := d.New.Experiment
	a := &answer.Answer{Study: "diff", Experiment: e, Unfinished: unfinished, Title: "What moved: " + e.Heading(), Subtitle: words.Plural(d.Matched, "cell") + " in both runs"}
	if d.Keys != nil {
		a.Subtitle += ", matched on " + strings.Join(d.Keys, ", ")
	}
	if d.Fixed != nil {
		a.Subtitle += "; " + strings.Join(d.Fixed, "; ")
	}
	if d.OnlyOld+d.OnlyNew > 0 {
		a.Warnf("Not compared: %s only in the old run, and %s only in the new.", words.Plural(d.OnlyOld, "cell"), words.Count(d.OnlyNew))
	}
	if unfinished {
		a.Warnf("A run is unfinished, so only its stored games are compared.")
	}
	for rest := d.Changes; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(c Change) bool { return c.Measure != rest[0].Measure })
		if n < 0 {
			n = len(rest)
		}
		d.addChanges(a, rest[:n])
		rest = rest[n:]
	}
	a.Findings = append(a.Findings, fmt.Sprintf("The bounds allow for all %s, with %s confidence.", words.Plural(len(d.Changes), "comparison"), words.Percent(e.Confidence)))
	a.Tables = []answer.Table{{Field: "changes", Table: d.table()}}
	return a
}

// addChanges takes the changes in one measure.
func (d *Diff) addChanges(a *answer.Answer, changes []Change) {
	e, measure := d.New.Experiment, changes[0].Measure
	label, scale := e.MeasureLabel(e.Side, measure), measure.Scale()
	moved := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.Moved() })
	if len(moved) == 0 {
		largest := "The largest change"
		if scale.Rate {
			largest += " in points"
		}
		a.Findings = append(a.Findings, fmt.Sprintf("The %s is not shown to have moved in any cell. %s is %s.",
			label, largest, scale.Difference(changes[0].Interval)))
		return
	}
	a.Findings = append(a.Findings, fmt.Sprintf("The %s moved in %s of %s.", label, words.Count(len(moved)), words.Plural(len(changes), "cell")))
	a.CheckFailure = "some cells moved"
	a.Brief = append(a.Brief, answer.Plain(d.section(label, moved, briefRows)))
	a.Sections = append(a.Sections, d.section(label, moved, len(moved)))
}

func (d *Diff) section(label string, moved []Change, limit int) answer.Section {
	scale := moved[0].Measure.Scale()
	g := &answer.Grid{Header: slices.Concat(d.Keys, []string{"old games", "old", "new games", "new", scale.Heading("change")}), Text: len(d.Keys)}
	for _, c := range moved[:min(limit, len(moved))] {
		var row []string
		for _, value := range c.Values {
			row = append(row, value.String())
		}
		g.Rows = append(g.Rows, append(row, words.Count(c.Old.Games), scale.Short(c.Before), words.Count(c.New.Games), scale.Short(c.After), scale.Difference(c.Interval)))
	}
	s := answer.Section{Heading: "The " + label + ", largest change first", Grid: g}
	if more := len(moved) - limit; more > 0 {
		s.Notes = []string{fmt.Sprintf("And %s more; --format csv has them all.", words.Count(more))}
	}
	return s
}

// table returns a row for each matched cell and measure.
func (d *Diff) table() *table.Table {
	e := d.New.Experiment
	t := &table.Table{Columns: slices.Concat(d.Keys, []string{
		"side", "metric", "old_cell", "new_cell", "old_games", "new_games", "old", "new", "difference", "difference_low", "difference_high", "verdict",
	})}
	t.Rows = func(yield func([]sim.Value) bool) {
		for _, c := range d.Changes {
			if !yield(append(slices.Clip(c.Values),
				sim.TextValue(e.SideName()), sim.TextValue(e.MeasureName(c.Measure)), sim.IntValue(c.Old.Cell.Number), sim.IntValue(c.New.Cell.Number),
				table.Count(c.Old.Games), table.Count(c.New.Games), table.Statistic(c.Before.Value), table.Statistic(c.After.Value),
				table.Statistic(c.Value), table.Statistic(c.Low), table.Statistic(c.High), sim.TextValue(string(c.Verdict())),
			)) {
				return
			}
		}
	}
	return t
}
