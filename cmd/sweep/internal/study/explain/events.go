package explain

import (
	"fmt"
	"maps"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// A record is how often one kind of event happened in one cell.
type record struct {
	tally.Event
	cell       int // index into Experiment.Cells
	kind       int // index into Info.Events
	games      int64
	rows, cols int
}

// recordsOf returns the records of the cells that have a story, by cell and then kind.
func recordsOf(stories []*tally.Story) (records []*record) {
	for cell, story := range stories {
		if story == nil {
			continue
		}
		for kind, event := range story.Events {
			records = append(records, &record{Event: event, cell: cell, kind: kind, games: story.Games.Count(), rows: story.Rows, cols: story.Cols})
		}
	}
	return records
}

func (r *record) perGame(count int64) float64 { return float64(count) / float64(r.games) }

// turnBy returns the first turn by whose end some percentage of the events had
// happened, or 0 if there were none.
func (r *record) turnBy(percent int64) int {
	total, sum := r.Total(), int64(0)
	for turn, count := range r.Turns.All() {
		sum += count
		if 100*sum >= percent*total {
			return turn
		}
	}
	return 0
}

// bySquare returns the counts by [tally.Square].
func (r *record) bySquare() map[int]int64 { return maps.Collect(r.Squares.All()) }

// busiest returns the first of the squares on which the event happened most.
func (r *record) busiest() (row, col int) {
	var most int64
	for square, count := range r.Squares.All() {
		if count > most {
			row, col, most = square/sim.MaxBoard, square%sim.MaxBoard, count
		}
	}
	return row, col
}

// rowName returns a row as the game's board has it.
func rowName(info *sim.Info, row int) string {
	if info.LetteredRows && row < 26 {
		return string(rune('A' + row))
	}
	return fmt.Sprint(row)
}

func squareName(info *sim.Info, row, col int) string {
	if info.LetteredRows && row < 26 {
		return fmt.Sprint(rowName(info, row), col)
	}
	return fmt.Sprintf("[%d,%d]", row, col)
}
