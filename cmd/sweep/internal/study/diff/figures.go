package diff

import (
	"cmp"
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// drawnChanges is how many cells or matchups a figure has room for.
const drawnChanges = 30

// figures draws each measure that was asked for, with the cells that moved first. A roster's
// score is drawn by matchup.
func (d *Diff) figures() (figures []answer.Figure) {
	for _, c := range d.Chosen {
		var rows []answer.ForestRow
		if d.matchups != nil && c.Name == "score" {
			for _, m := range study.First(d.rankedMatchups(), drawnChanges) {
				rows = append(rows, c.forestRow(m.name(), &m.Change))
			}
			figures = append(figures, d.figure(c, "the first name's score from both seats", rows, len(d.matchups), "matchup"))
			continue
		}
		for _, change := range study.First(c.Changes, drawnChanges) {
			rows = append(rows, c.forestRow(d.label(change.Pair), change))
		}
		if rows != nil {
			figures = append(figures, d.figure(c, c.Phrase, rows, len(c.Changes), "cell"))
		}
	}
	return figures
}

func (c *Comparison) forestRow(label string, change *Change) answer.ForestRow {
	remark := c.Scale.Difference(change.Bounds) + ", " + words.Verdict(change.Verdict())
	return answer.ForestRow{From: label, Interval: change.Bounds, Remark: remark, Cell: change.Pair.New.Cell.Number}
}

// figure draws some rows, which are the first of all the cells or matchups.
func (d *Diff) figure(c *Comparison, phrase string, rows []answer.ForestRow, all int, noun string) answer.Figure {
	figure := answer.Figure{
		Name: "change_" + c.Name, BeyondCells: true, Title: "change in " + phrase,
		Details: []string{d.guarantee().String()},
		Alt:     fmt.Sprintf("Forest plot of the change in %s in %s.", phrase, words.Plural(len(rows), noun)),
		Data:    &answer.Forest{Scale: c.Scale, Axis: c.Scale.Heading("new less old"), Panels: []answer.ForestPanel{{Rows: rows}}},
	}
	if all > len(rows) {
		figure.Omitted = fmt.Sprintf("Shows the first %d of %s.", len(rows), words.Plural(all, noun))
	}
	return figure
}

// label names a cell by the values on which it was matched.
func (d *Diff) label(pair Pair) string {
	var parts []string
	for i, key := range d.Keys {
		parts = append(parts, key+"="+pair.Values[i].String())
	}
	return cmp.Or(strings.Join(parts, ", "), "the one cell")
}
