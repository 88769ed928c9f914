package roster

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// The most names that a listing shows, or a figure of two matrices, and that one matrix
// or a figure of intervals does.
const mostShown, mostInMatrix = 20, 40

// mostDrawn is how many settings are drawn.
const mostDrawn = 6

// Figures draws each tournament's matrix, or its names' scores where there are no pairs.
func (v *View) Figures() []answer.Figure { return v.FiguresBeside(nil, "", "") }

// FiguresBeside draws each matrix after that of another tournament, with a title for each of the two.
func (v *View) FiguresBeside(others []*Tournament, theirs, ours string) (figures []answer.Figure) {
	for i, t := range study.First(v.Tournaments, mostDrawn) {
		if !slices.ContainsFunc(slices.Concat(t.Pairs, t.Fields), func(r *Result) bool { return r.Played }) {
			continue
		}
		var drawn []answer.Figure
		switch {
		case t.Pairs == nil:
			drawn = append(drawn, v.fieldsFigure(t))
		case others != nil:
			drawn = append(drawn, v.matrixFigure(mostShown, stage{others[i], theirs}, stage{t, ours}))
		case len(t.Fields) > mostShown: // the matrix has no room for its figures
			drawn = append(drawn, v.matrixFigure(mostInMatrix, stage{t, ""}), v.fieldsFigure(t))
		default:
			drawn = append(drawn, v.matrixFigure(mostInMatrix, stage{t, ""}))
		}
		games := v.size(t) + ", from every seat."
		if v.Experiment.Imported { // whose names may never have changed seats
			games = v.size(t) + "."
		}
		for _, f := range drawn {
			f.Title += v.With(t)
			f.Details = slices.Insert(f.Details, 0, games)
			f.BeyondCells = len(v.Tournaments) > 1
			figures = append(figures, f)
		}
	}
	if len(v.Tournaments) > mostDrawn && figures != nil {
		last := &figures[len(figures)-1]
		last.Omitted = strings.TrimSpace(fmt.Sprintf("%s Shows no setting past the first %d of %d.", last.Omitted, mostDrawn, len(v.Tournaments)))
	}
	return figures
}

// extremes returns up to so many names, the strongest first, and a sentence if that is not all.
func (t *Tournament) extremes(most int) (order []int, omitted string) {
	order = t.ranking()
	if len(order) <= most {
		return order, ""
	}
	omitted = fmt.Sprintf("Shows the strongest %d and the weakest %[1]d of %d names.", most/2, len(order))
	return slices.Delete(order, most/2, len(order)-most/2), omitted
}

// A stage is a tournament, and the title of its panel.
type stage struct {
	tournament *Tournament
	title      string
}

// matrixFigure has the names in the order of the first stage.
func (v *View) matrixFigure(most int, stages ...stage) answer.Figure {
	r, first := v.Experiment.Roster, stages[0].tournament
	order, omitted := first.extremes(most)
	matrix := &answer.Matrix{
		Label: "score of the row", Scale: words.Rates, Target: first.fair, RowTitle: r.Key, ColumnTitle: "rival", Totals: len(order) > 2,
	}
	for _, name := range order {
		matrix.Rows = append(matrix.Rows, first.Fields[name].Subject)
	}
	matrix.Columns = slices.Clone(matrix.Rows)
	if matrix.Totals {
		matrix.Columns = append(matrix.Columns, "the field")
	}
	for _, s := range stages {
		matrix.Panels = append(matrix.Panels, answer.Panel{Title: s.title, Entries: s.tournament.entries(order, matrix.Totals)})
	}
	if m := r.Matchup; m != nil && r.Pairs == nil { // so that all tiles have the same goal
		aim := goal.Goal{Subject: goal.Subject{Measure: score}, Min: m.Min, Max: m.Max}
		matrix.Goal = &answer.Reference{Label: "goal for a matchup: " + aim.Range(), Low: m.Min, High: m.Max}
	}
	return answer.Figure{
		Name: "matchups", Title: "Each " + r.Key + "'s score against each rival", Data: matrix, Omitted: omitted, Guarantee: v.Guarantee,
		Alt: "A table of each name against each rival, the strongest first.",
	}
}

// entries returns the tiles of a matrix of some names, each row ending in its field if totals are wanted.
func (t *Tournament) entries(order []int, totals bool) (entries []answer.Entry) {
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
		if field := t.Fields[a]; totals && field.Played {
			entries = append(entries, answer.Entry{Interval: field.Shown, X: len(order), Y: y, Target: t.fair})
		}
	}
	return entries
}

func (v *View) fieldsFigure(t *Tournament) answer.Figure {
	order, omitted := t.extremes(mostInMatrix)
	var rows []answer.ForestRow
	for _, name := range order {
		if field := t.Fields[name]; field.Played {
			rows = append(rows, answer.ForestRow{From: field.Subject, Interval: field.Shown, Remark: field.Text(words.Scale.Short)})
		}
	}
	fair := &answer.Reference{Label: "an equal share: " + words.Rates.Rough(t.fair), Low: t.fair, High: t.fair}
	return answer.Figure{
		Name: "roster", Title: "Each " + v.Experiment.Roster.Key + "'s score against the field", Omitted: omitted,
		Details: []string{v.Guarantee.String()}, Alt: "Each name's score and its interval, the strongest first.",
		Data: &answer.Forest{Scale: words.Rates, Axis: "score", Plain: true, Reference: fair, Panels: []answer.ForestPanel{{Rows: rows}}},
	}
}
