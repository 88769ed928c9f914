package explain

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

const (
	mostPoints = 120 // of one line; beyond that, turns are taken together
	mostPanels = 12  // of the timeline
	mostBoards = 12
)

// A stretch is the turns that a timeline draws, from first to last, in steps.
type stretch struct {
	first, last, step int
	cut               bool // whether a thin tail is left out
}

// stretchOf takes records of events that happened. It cuts off their last 1%, if that
// would take up more than half of the axis.
func stretchOf(records []*record) stretch {
	s, mostBy := stretch{first: records[0].turnBy(0)}, 0
	for _, r := range records {
		s.first, s.last, mostBy = min(s.first, r.turnBy(0)), max(s.last, r.turnBy(100)), max(mostBy, r.turnBy(99))
	}
	if s.last-s.first > mostPoints && s.last-mostBy > mostBy-s.first {
		s.last, s.cut = mostBy, true
	}
	s.step = (s.last-s.first)/mostPoints + 1
	return s
}

// points returns a record's mean rate in each step.
func (s stretch) points(r *record) (points []answer.Point) {
	counts := make([]int64, (s.last-s.first)/s.step+1)
	for turn, count := range r.Turns.All() {
		if turn <= s.last {
			counts[(turn-s.first)/s.step] += count
		}
	}
	for i, count := range counts {
		from := s.first + i*s.step
		to := min(from+s.step-1, s.last)
		points = append(points, answer.Point{X: answer.Exactly(float64(from+to) / 2), Y: answer.Exactly(r.perGame(count) / float64(to-from+1))})
	}
	return points
}

// timelineFigures draws a panel for each event, with a line for each cell shown. An
// event that happens only in turn 0 is part of the set-up, and is left out.
func (v *view) timelineFigures() []answer.Figure {
	e := v.Experiment
	records := slices.DeleteFunc(v.shownRecords(mostShown), func(r *record) bool { return r.turnBy(100) == 0 })
	if len(records) == 0 {
		return nil
	}
	turns := stretchOf(records)
	curves := &answer.Curves{}
	var names []string
	for kind, event := range e.Game.Events {
		// Without a line at 0, the noise in a steady rate would fill the panel.
		rate := answer.Axis{Title: event.Name + " per game", Reference: &answer.Reference{}}
		panel := answer.CurvePanel{Title: event.Name, X: answer.Axis{Title: "turn"}, Y: rate}
		for _, r := range records {
			if r.kind == kind {
				panel.Series = append(panel.Series, answer.Series{Name: e.Label(&e.Cells[r.cell]), Points: turns.points(r)})
			}
		}
		if panel.Series != nil {
			curves.Panels = append(curves.Panels, panel)
			names = append(names, event.Name)
		}
	}
	details := []string{"Each point is the number of times in that turn, over all games, including those that had ended."}
	if turns.step > 1 {
		details[0] = fmt.Sprintf("Each point is a mean of %s, over all games, including those that had ended.", words.Plural(turns.step, "turn"))
	}
	if turns.cut {
		details = append(details, fmt.Sprintf("At most 1%% of any event comes after turn %s, and is not drawn.", words.Count(turns.last)))
	}
	if len(names) > mostPanels {
		curves.Panels = curves.Panels[:mostPanels]
		details = append(details, fmt.Sprintf("Draws the first %d of %d events.", mostPanels, len(names)))
	}
	return []answer.Figure{{
		Name: "timeline", Title: "Events by turn", Data: curves,
		Details: append(details, v.leftOut(len(v.shown), timelineFile+" has")...),
		Alt:     fmt.Sprintf("Line charts of how often %s happen in turns %d to %d.", words.List(names), turns.first, turns.last),
	}}
}

// boardFigures draws a heat map of each event, for as many cells as there is room for.
func (v *view) boardFigures() (figures []answer.Figure) {
	cells := min(len(v.shown), max(1, mostBoards/max(1, len(v.Experiment.Game.Events))))
	for _, r := range v.shownRecords(cells) {
		if len(r.Squares) > 0 && len(figures) < mostBoards {
			figure := v.board(r)
			figure.Details = append(figure.Details, v.leftOut(cells, squaresFile+" has")...)
			figures = append(figures, figure)
		}
	}
	return figures
}

func (v *view) board(r *record) answer.Figure {
	e, name, counts := v.Experiment, v.eventName(r), r.bySquare()
	busiestRow, busiestCol := r.busiest()
	most := r.perGame(counts[tally.Square(busiestRow, busiestCol)])
	// Tiles have three decimals, which would show a rare event as 0 everywhere.
	per, unit := 1.0, "game"
	if most < 0.01 {
		per, unit = 100, "100 games"
	}
	matrix := &answer.Matrix{Label: name + " per " + unit, Board: true, RowTitle: "row", ColumnTitle: "column"}
	for col := range r.cols {
		matrix.Columns = append(matrix.Columns, fmt.Sprint(col))
	}
	for row := range r.rows {
		values := make([]stats.Interval, r.cols)
		for col := range values {
			values[col] = answer.Exactly(per * r.perGame(counts[tally.Square(row, col)]))
		}
		matrix.Rows = append(matrix.Rows, rowName(&e.Game, row))
		matrix.Values = append(matrix.Values, values)
	}
	figure := answer.Figure{
		Name: "squares_" + name, Title: "Where the event " + name + " happens", Data: matrix,
		Details: []string{fmt.Sprintf("From %s.", words.Plural(r.games, "game"))},
		Alt: fmt.Sprintf("Heat map of the event %s on a board of %d by %d. It was seen most on %s, at %s a game.",
			name, r.rows, r.cols, squareName(&e.Game, busiestRow, busiestCol), perGame.Rough(most)),
	}
	if help := e.Game.Events[r.kind].Help; help != "" {
		figure.Details = slices.Insert(figure.Details, 0, words.Capital(help)+".")
	}
	if len(e.Cells) > 1 {
		figure.Name += fmt.Sprint("_cell_", e.Cells[r.cell].Number)
		figure.Title += ", with " + e.Label(&e.Cells[r.cell])
	}
	return figure
}
