package overview

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

func (v *View) seatColumn(side int, format Format) column {
	return column{Heading: v.Experiment.MeasureLabel(side, Score), Text: func(row *summary.Row) string {
		in, ok := v.SideScore(row, side)
		switch {
		case !ok:
			return "none"
		case v.Sequential:
			return words.Rates.Rough(in.Value)
		}
		return format(words.Rates, in)
	}}
}

// A SeatScore returns a side's score in a row, and false if it has none.
type SeatScore func(row *summary.Row, side int) (stats.Interval, bool)

// SeatFigures draws every side's score where three or more rivals play: in one figure if the
// cells allow, and otherwise in one for each side. The guarantee is that of the scores.
func (v *View) SeatFigures(score SeatScore, g answer.Guarantee) []answer.Figure {
	mostPanels := 12
	if len(study.Filter(v.Swept, func(k experiment.Key) bool { return k.Numeric() })) > 1 {
		mostPanels = 6 // past which heat maps show the pattern better
	}
	switch {
	case !v.seats:
		return nil
	case len(v.Swept) == 1 && v.Swept[0].Numeric():
		return v.seatFigure(" by "+v.Swept[0].Name, g, v.seatLines(score))
	case len(v.Rows) <= mostPanels:
		var panels []answer.CurvePanel
		for _, row := range v.Rows {
			panels = append(panels, v.seatPanel(row, score))
		}
		return v.seatFigure("", g, panels...)
	}
	var figures []answer.Figure
	for side, s := range v.Experiment.Game.Sides {
		data := &answer.CellMap{Label: v.Experiment.MeasureLabel(side, Score), Scale: words.Rates, Fair: true}
		for _, row := range v.Rows {
			if in, ok := score(row, side); ok {
				data.Marks = append(data.Marks, answer.Mark{Row: row, Interval: in})
			}
		}
		if data.Marks != nil {
			figures = append(figures, answer.Figure{Name: "score_" + s.Name, Data: data, Guarantee: g})
		}
	}
	return figures
}

func (v *View) seatFigure(by string, g answer.Guarantee, panels ...answer.CurvePanel) []answer.Figure {
	return []answer.Figure{{
		Name: "seats", Title: "each side's score" + by, Data: &answer.Curves{Panels: panels},
		Details: []string{v.gamesEach() + " a cell.", g.String()},
		Alt: fmt.Sprintf("The score of each of %d sides%s, against a fair score of %s.", len(v.Experiment.Game.Sides),
			by, v.Target()),
	}}
}

func (v *View) scoreAxis(target float64) answer.Axis {
	fair := &answer.Reference{Label: "fair", Low: target, High: target}
	return answer.Axis{Title: "score", Scale: words.Rates, Reference: fair}
}

// seatLines has a line for each side, along the one key that is swept.
func (v *View) seatLines(score SeatScore) answer.CurvePanel {
	key := &v.Swept[0]
	place := func(row *summary.Row) float64 {
		x, _ := key.Value(row.Cell.At).Number()
		return x
	}
	rows := slices.SortedFunc(slices.Values(v.Rows), func(a, b *summary.Row) int { return cmp.Compare(place(a), place(b)) })
	target, shared := v.SharedTarget()
	panel := answer.CurvePanel{X: answer.Axis{Title: key.Name}, Y: v.scoreAxis(target)}
	if !shared {
		panel.Y.Reference = nil
	}
	for side, s := range v.Experiment.Game.Sides {
		series := answer.Series{Name: s.Name}
		for _, row := range rows {
			if in, ok := score(row, side); ok {
				series.Points = append(series.Points, answer.Point{X: answer.Exactly(place(row)), Y: in})
			}
		}
		panel.Series = append(panel.Series, series)
	}
	return panel
}

// seatPanel has a mark for each side in one cell.
func (v *View) seatPanel(row *summary.Row, score SeatScore) answer.CurvePanel {
	e := v.Experiment
	panel := answer.CurvePanel{Title: e.Label(row.Cell), X: answer.Axis{Title: "side"}, Y: v.scoreAxis(e.Target(row.Cell))}
	series := answer.Series{Apart: true}
	for side, s := range e.Game.Sides {
		if in, ok := score(row, side); ok {
			series.Points = append(series.Points,
				answer.Point{X: answer.Exactly(float64(len(series.Points))), Y: in, Label: words.Rates.Rough(in.Value)})
			panel.X.Labels = append(panel.X.Labels, s.Name)
		}
	}
	panel.Series = []answer.Series{series}
	return panel
}
