package roster

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// The most names that a figure or a listing can show and still be read, and the most
// settings that are drawn.
const mostShown, mostDrawn = 20, 6

// Figures draws each tournament's matrix, or its names' scores where there are no pairs.
func (v *View) Figures() (figures []answer.Figure) {
	for _, t := range v.Tournaments[:min(mostDrawn, len(v.Tournaments))] {
		order := t.ranking()
		figure := answer.Figure{Details: []string{v.size(t) + ", from every seat."}, BeyondCells: len(v.Tournaments) > 1}
		if v.Experiment.Imported { // whose names may never have changed seats
			figure.Details = []string{v.size(t) + "."}
		}
		if len(order) > mostShown {
			figure.Omitted = fmt.Sprintf("Shows the strongest %d and the weakest %[1]d of %d names.", mostShown/2, len(order))
			order = slices.Delete(order, mostShown/2, len(order)-mostShown/2)
		}
		if t.Pairs == nil {
			v.drawFields(&figure, t, order)
		} else {
			v.drawMatrix(&figure, t, order)
		}
		figure.Title += v.With(t)
		if slices.ContainsFunc(slices.Concat(t.Pairs, t.Fields), func(r *Result) bool { return r.played }) {
			figures = append(figures, figure)
		}
	}
	return figures
}

func (v *View) drawMatrix(figure *answer.Figure, t *Tournament, order []int) {
	matrix := &answer.Matrix{
		Label: "score of the row", Scale: words.Rates, Target: t.fair,
		RowTitle: v.Experiment.Roster.Key + ", and its score against the field", ColumnTitle: "rival",
	}
	scores := t.against()
	for _, a := range order {
		field := t.Fields[a]
		label := field.Subject
		if field.played {
			label += fmt.Sprintf(" (%.0f%%)", 100*field.Shown.Value)
		}
		matrix.Rows = append(matrix.Rows, label)
		matrix.Columns = append(matrix.Columns, field.Subject)
		var row []stats.Interval
		for _, b := range order {
			row = append(row, scores[a][b])
		}
		matrix.Values = append(matrix.Values, row)
	}
	figure.Name = "matchups"
	figure.Title = "Each " + v.Experiment.Roster.Key + "'s score against each rival"
	figure.Alt = "A table of each name against each rival, the strongest first."
	figure.Data = matrix
}

func (v *View) drawFields(figure *answer.Figure, t *Tournament, order []int) {
	var rows []answer.ForestRow
	for _, name := range order {
		if field := t.Fields[name]; field.played {
			rows = append(rows, answer.ForestRow{From: field.Subject, Interval: field.Shown})
		}
	}
	figure.Name = "roster"
	figure.Title = "Each " + v.Experiment.Roster.Key + "'s score against the field"
	figure.Alt = "Each name's score and its interval, the strongest first."
	axis := "score, where an equal share is " + words.Rates.Rough(t.fair)
	figure.Data = &answer.Forest{Scale: words.Rates, Axis: axis, Plain: true, Panels: []answer.ForestPanel{{Rows: rows}}}
}
