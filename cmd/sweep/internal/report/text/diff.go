package text

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/study"
)

// Diff describes what moved between two runs, in at most limit rows a measure.
func Diff(d *study.Diff, limit int) *Document {
	e := d.New.Experiment
	doc := &Document{Title: "What moved: " + e.Heading(), Subtitle: Plural(d.Matched, "cell") + " in both runs"}
	if d.Keys != nil {
		doc.Subtitle += ", matched on " + strings.Join(d.Keys, ", ")
	}
	if d.Fixed != nil {
		doc.Subtitle += "; " + strings.Join(d.Fixed, "; ")
	}
	if d.OnlyOld+d.OnlyNew > 0 {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf("Not compared: %s only in the old run, and %s only in the new.", Plural(d.OnlyOld, "cell"), Count(d.OnlyNew)))
	}
	if d.Old.Incomplete || d.New.Incomplete {
		doc.Warnings = append(doc.Warnings, "A run is unfinished, so only its stored games are compared.")
	}
	for rest := d.Changes; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(c study.Change) bool { return c.Measure != rest[0].Measure })
		if n < 0 {
			n = len(rest)
		}
		doc.addChanges(d, rest[:n], limit)
		rest = rest[n:]
	}
	doc.Answer = append(doc.Answer, fmt.Sprintf("The bounds allow for all %s, with %s confidence.", Plural(len(d.Changes), "comparison"), Percent(e.Confidence)))
	return doc
}

func (doc *Document) addChanges(d *study.Diff, changes []study.Change, limit int) {
	e, measure := d.New.Experiment, changes[0].Measure
	label, scale := MeasureLabel(e, e.Side, measure), ScaleOf(measure)
	moved := slices.DeleteFunc(slices.Clone(changes), func(c study.Change) bool { return !c.Moved() })
	if len(moved) == 0 {
		doc.Answer = append(doc.Answer, fmt.Sprintf("The %s is not shown to have moved in any cell. The largest change%s is %s.",
			label, strings.Replace(scale.points(), " ", " in ", 1), scale.Difference(changes[0].Interval)))
		return
	}
	doc.Answer = append(doc.Answer, fmt.Sprintf("The %s moved in %s of %s.", label, Count(len(moved)), Plural(len(changes), "cell")))
	g := &Grid{Header: slices.Concat(d.Keys, []string{"old games", "old", "new games", "new", "change" + strings.Replace(scale.points(), " ", ", ", 1)}), Text: len(d.Keys)}
	for _, c := range moved[:min(limit, len(moved))] {
		var row []string
		for _, value := range c.Values {
			row = append(row, value.String())
		}
		g.Rows = append(g.Rows, append(row, Count(c.Old.Games), scale.Short(c.Before), Count(c.New.Games), scale.Short(c.After), scale.Difference(c.Interval)))
	}
	s := Section{Heading: "The " + label + ", largest change first", Grid: g}
	if more := len(moved) - limit; more > 0 {
		s.Notes = []string{fmt.Sprintf("And %s more; --format csv has them all.", Count(more))}
	}
	doc.Sections = append(doc.Sections, s)
}
