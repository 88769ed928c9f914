package diff

import (
	"cmp"
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// drawnChanges is how many cells a figure has room for.
const drawnChanges = 30

// figures draws each measure that was asked for, with the cells that moved first.
func (d *Diff) figures() (figures []answer.Figure) {
	for _, c := range d.Chosen {
		if len(c.Changes) == 0 {
			continue
		}
		var panel answer.ForestPanel
		for _, change := range study.First(c.Changes, drawnChanges) {
			remark := c.Scale.Difference(change.Bounds) + ", " + words.Verdict(change.Verdict())
			panel.Rows = append(panel.Rows, answer.ForestRow{From: d.label(change.Pair), Interval: change.Bounds, Remark: remark})
		}
		figure := answer.Figure{
			Name: "change_" + c.Name, Title: "change in " + c.Phrase,
			Details: []string{d.guarantee().String()},
			Alt:     fmt.Sprintf("Forest plot of the change in %s in %s.", c.Phrase, words.Plural(len(panel.Rows), "cell")),
			Data:    &answer.Forest{Scale: c.Scale, Axis: c.Scale.Heading("new less old"), Panels: []answer.ForestPanel{panel}},
		}
		if len(c.Changes) > drawnChanges {
			figure.Omitted = fmt.Sprintf("Shows the first %d of %s.", drawnChanges, words.Plural(len(c.Changes), "cell"))
		}
		figures = append(figures, figure)
	}
	return figures
}

// label names a cell by the values on which it was matched.
func (d *Diff) label(pair Pair) string {
	var parts []string
	for i, key := range d.Keys {
		parts = append(parts, key+"="+pair.Values[i].String())
	}
	return cmp.Or(strings.Join(parts, ", "), "the one cell")
}
