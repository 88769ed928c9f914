package diff

import (
	"cmp"
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// The most cells or matchups that a figure has room for, and how many it draws where few moved.
const drawnChanges, fewestDrawn = 30, 6

// mostFixed is how many of the settings that differ a figure names.
const mostFixed = 4

// figures draws each measure that was asked for. A roster's score is drawn by matchup.
func (d *Diff) figures() (figures []answer.Figure) {
	for _, c := range d.Chosen {
		if d.matchups != nil && c.Name == "score" {
			matchups := d.rankedMatchups()
			var changes []*Change
			for _, m := range matchups {
				changes = append(changes, &m.Change)
			}
			name := func(i int) string { return matchups[i].name() }
			figures = append(figures, d.figure(c, "each matchup, as the first name's score", "matchup", changes, name))
		} else if len(c.Changes) > 0 {
			name := func(i int) string { return d.label(c.Changes[i].Pair) }
			figures = append(figures, d.figure(c, c.Phrase, "cell", c.Changes, name))
		}
	}
	return figures
}

func (c *Comparison) forestRow(label string, change *Change) answer.ForestRow {
	remark := fmt.Sprintf("%s → %s: %s", c.Scale.Rough(change.Before.Value), c.Scale.Rough(change.After.Value), c.Scale.Difference(change.Bounds))
	return answer.ForestRow{From: label, Interval: change.Bounds, Verdict: change.Verdict(), Remark: remark, Cell: change.Pair.New.Cell.Number}
}

// figure takes the change in every cell or matchup, those that moved first. It draws those, under
// the name that each one's index has.
func (d *Diff) figure(c *Comparison, phrase, noun string, all []*Change, name func(int) string) answer.Figure {
	moved := len(study.Filter(all, (*Change).Moved))
	var rows []answer.ForestRow
	for i, change := range study.First(all, min(drawnChanges, max(fewestDrawn, moved))) {
		rows = append(rows, c.forestRow(name(i), change))
	}
	count := fmt.Sprintf("A move is shown in %s of %s", words.Count(moved), words.Plural(len(all), noun))
	if len(rows) < len(all) && moved <= len(rows) {
		count += fmt.Sprintf(", and the chart leaves out %s with none", words.Count(len(all)-len(rows)))
	}
	figure := answer.Figure{
		Name: "change_" + c.Name, BeyondCells: true, Title: "change in " + phrase,
		Details: append(d.whatChanged(), count+".", d.guarantee().String()),
		Alt:     fmt.Sprintf("Forest plot of the change in %s. %s.", phrase, count),
		Data:    &answer.Forest{Scale: c.Scale, Axis: c.Scale.Heading("new less old"), Panels: []answer.ForestPanel{{Rows: rows}}},
	}
	if moved > len(rows) {
		figure.Omitted = fmt.Sprintf("Shows the %d largest moves.", len(rows))
	}
	return figure
}

// whatChanged returns a sentence, if any settings differ.
func (d *Diff) whatChanged() []string {
	if d.Fixed == nil {
		return nil
	}
	sentence := "What changed: " + strings.Join(study.First(d.Fixed, mostFixed), "; ")
	if len(d.Fixed) > mostFixed {
		sentence += "; and more"
	}
	return []string{sentence + "."}
}

// label names a cell by the values on which it was matched.
func (d *Diff) label(pair Pair) string {
	var parts []string
	for i, key := range d.Keys {
		parts = append(parts, key+"="+pair.Values[i].String())
	}
	return cmp.Or(strings.Join(parts, ", "), "the one cell")
}
