package explain

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

const (
	mostPoints = 120 // of one line; beyond that, turns are taken together
	mostPanels = 12  // of the timeline
	mostBoards = 12
	mostTiles  = 64 // along one side of a board; beyond that, squares are taken together
)

// A turnAxis is the turns that a timeline draws, from first to last, in steps.
type turnAxis struct {
	first, last, step int
	cut               bool // whether a thin tail is left out
}

// turnAxisOf takes records of events that happened. It cuts off their last 1%, if that
// would take up more than half of the axis.
func turnAxisOf(records []*record) turnAxis {
	s := turnAxis{first: records[0].turnBy(0)}
	mostBy := 0
	for _, r := range records {
		s.first = min(s.first, r.turnBy(0))
		s.last = max(s.last, r.turnBy(100))
		mostBy = max(mostBy, r.turnBy(99))
	}
	s.cut = s.last-s.first > mostPoints && s.last-mostBy > mostBy-s.first
	if s.cut {
		s.last = mostBy
	}
	s.step = (s.last-s.first)/mostPoints + 1
	return s
}

// points returns a record's mean rate in each step.
func (s turnAxis) points(r *record) (points []answer.Point) {
	counts := make([]int64, (s.last-s.first)/s.step+1)
	for turn, count := range r.event.Turns.All() {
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
	e := v.e
	records := slices.DeleteFunc(v.shownRecords(mostShown), func(r *record) bool { return r.turnBy(100) == 0 })
	if len(records) == 0 {
		return nil
	}
	turns := turnAxisOf(records)
	curves := &answer.Curves{}
	var names []string
	for _, event := range e.Game.Events {
		// Without 0, the noise in a steady rate would fill the panel.
		rate := answer.Axis{Title: event.Name + ", times a game", Covers: []float64{0}}
		turn := answer.Axis{Title: "turn", Places: []float64{float64(turns.first), float64(turns.last)}, Step: 1}
		panel := answer.CurvePanel{Title: rate.Title, X: turn, Y: rate}
		for _, r := range records {
			if r.name == event.Name {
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
	cells := min(len(v.shown), max(1, mostBoards/max(1, len(v.e.Game.Events))))
	for _, r := range v.shownRecords(cells) {
		if r.placed() && len(figures) < mostBoards {
			figure := v.board(r)
			figure.Details = append(figure.Details, v.leftOut(cells, squaresFile+" has")...)
			figures = append(figures, figure)
		}
	}
	return figures
}

func (v *view) board(r *record) answer.Figure {
	e := v.e
	side := (max(r.rows, r.cols)-1)/mostTiles + 1 // of a tile, in squares
	matrix := &answer.Matrix{Board: true, RowTitle: "row", ColumnTitle: "column"}
	for col := 0; col < r.cols; col += side {
		matrix.Columns = append(matrix.Columns, fmt.Sprint(col))
	}
	for row := 0; row < r.rows; row += side {
		matrix.Rows = append(matrix.Rows, rowName(&e.Game, row))
	}
	counts := make([]int64, len(matrix.Rows)*len(matrix.Columns))
	for square, count := range r.event.Squares.All() {
		row, col := square/sim.MaxBoard, square%sim.MaxBoard
		counts[row/side*len(matrix.Columns)+col/side] += count
	}
	// Tiles show whole numbers, for so many games that the largest has three digits or more.
	per := int64(1)
	for float64(per)*r.perGame(slices.Max(counts)) < 100 {
		per *= 10
	}
	matrix.Label = "times per " + words.Plural(per, "game")
	for row := range slices.Chunk(counts, len(matrix.Columns)) {
		var tiles []stats.Interval
		for _, count := range row {
			tiles = append(tiles, answer.Exactly(math.Round(float64(per)*r.perGame(count))))
		}
		matrix.Values = append(matrix.Values, tiles)
	}

	figure := answer.Figure{
		Name: "squares_" + r.name, Title: "Where the event " + r.name + " happens", Data: matrix,
		Details: []string{fmt.Sprintf("From %s.", words.Plural(r.games, "game"))},
		Alt: fmt.Sprintf("Heat map of the event %s on a board of %d by %d. It was seen most on %s.",
			r.name, r.rows, r.cols, r.busiest(&e.Game)),
	}
	if r.help != "" {
		figure.Details = slices.Insert(figure.Details, 0, words.Capital(r.help)+".")
	}
	if side > 1 {
		figure.Details = append(figure.Details, fmt.Sprintf("Each tile adds up %d by %d squares.", side, side))
	}
	if len(e.Cells) > 1 {
		figure.Name += fmt.Sprint("_cell_", e.Cells[r.cell].Number)
		figure.Title += ", with " + e.Label(&e.Cells[r.cell])
	}
	return figure
}
