package roster

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// The most names that a figure or a listing can show and still be read, or two matrices side by
// side, and the most settings that are drawn.
const mostShown, mostBeside, mostDrawn = 20, 16, 6

// Stages names those of a change.
var Stages = []string{"before", "after"}

// Figures draws each tournament's matrix, after any from Before, or its names' scores where there
// are no pairs.
func (v *View) Figures() (figures []answer.Figure) {
	for i, t := range study.First(v.Tournaments, mostDrawn) {
		stages, most := []*Tournament{t}, mostShown
		if v.Before != nil {
			stages, most = []*Tournament{v.Before[i], t}, mostBeside
		}
		order := stages[0].ranking()
		figure := answer.Figure{Details: []string{v.size(t) + ", from every seat."}, BeyondCells: len(v.Tournaments) > 1}
		if v.Experiment.Imported { // whose names may never have changed seats
			figure.Details = []string{v.size(t) + "."}
		}
		if len(order) > most {
			figure.Omitted = fmt.Sprintf("Shows the strongest %d and the weakest %[1]d of %d names.", most/2, len(order))
			order = slices.Delete(order, most/2, len(order)-most/2)
		}
		if t.Pairs == nil {
			v.drawFields(&figure, t, order)
		} else {
			v.drawMatrix(&figure, stages, order)
		}
		figure.Title += v.With(t)
		if slices.ContainsFunc(slices.Concat(t.Pairs, t.Fields), func(r *Result) bool { return r.Played }) {
			figures = append(figures, figure)
		}
	}
	return figures
}

// drawMatrix takes one tournament, or one for each of the [Stages].
func (v *View) drawMatrix(figure *answer.Figure, stages []*Tournament, order []int) {
	key := v.Experiment.Roster.Key
	matrix := &answer.Matrix{Label: "score of the row", Scale: words.Rates, Target: stages[0].fair, RowTitle: key, ColumnTitle: "rival"}
	if len(stages) == 1 {
		matrix.RowTitle += ", and its score against the field"
	}
	for _, name := range order {
		field := stages[0].Fields[name]
		label := field.Subject
		if field.Played && len(stages) == 1 {
			label += fmt.Sprintf(" (%.0f%%)", 100*field.Shown.Value)
		}
		matrix.Rows = append(matrix.Rows, label)
		matrix.Columns = append(matrix.Columns, field.Subject)
	}
	for stage, t := range stages {
		matrix.Panels = append(matrix.Panels, answer.Panel{Entries: t.entries(order)})
		if len(stages) > 1 {
			matrix.Panels[stage].Title = Stages[stage]
		}
	}
	figure.Name = "matchups"
	figure.Title = "Each " + key + "'s score against each rival"
	figure.Alt = "A table of each name against each rival, the strongest first."
	figure.Data = matrix
}

// entries returns the tiles of a matrix of some names.
func (t *Tournament) entries(order []int) (entries []answer.Entry) {
	scores := t.against()
	cells := map[[2]int]int{} // by both orders of a pair's names
	for _, pair := range t.Pairs {
		m := pair.Matchups[0]
		cells[[2]int{m.Names[0], m.Names[1]}] = m.Numbers[0]
		cells[[2]int{m.Names[1], m.Names[0]}] = m.Numbers[len(m.Numbers)-1]
	}
	for y, a := range order {
		for x, b := range order {
			if !math.IsNaN(scores[a][b].Value) {
				entries = append(entries, answer.Entry{Interval: scores[a][b], X: x, Y: y, Target: t.fair, Cell: cells[[2]int{a, b}]})
			}
		}
	}
	return entries
}

func (v *View) drawFields(figure *answer.Figure, t *Tournament, order []int) {
	var rows []answer.ForestRow
	for _, name := range order {
		if field := t.Fields[name]; field.Played {
			rows = append(rows, answer.ForestRow{From: field.Subject, Interval: field.Shown})
		}
	}
	figure.Name = "roster"
	figure.Title = "Each " + v.Experiment.Roster.Key + "'s score against the field"
	figure.Alt = "Each name's score and its interval, the strongest first."
	axis := "score, where an equal share is " + words.Rates.Rough(t.fair)
	figure.Data = &answer.Forest{Scale: words.Rates, Axis: axis, Plain: true, Panels: []answer.ForestPanel{{Rows: rows}}}
}
