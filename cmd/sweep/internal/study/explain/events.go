package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/tally"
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

// turns returns those in which the event happened, in order.
func (r *record) turns() []int { return slices.Sorted(maps.Keys(r.Turns)) }

// turnBy returns the first turn by whose end some percentage of the events had
// happened. There must have been one.
func (r *record) turnBy(percent int64) int {
	total, turns := r.Total(), r.turns()
	var sum int64
	for _, turn := range turns {
		sum += r.Turns[turn]
		if 100*sum >= percent*total {
			return turn
		}
	}
	return turns[len(turns)-1]
}

// busiest returns the first of the squares on which the event happened most. It must
// have happened on one.
func (r *record) busiest() (row, col int) {
	square := slices.MinFunc(slices.Collect(maps.Keys(r.Squares)), func(a, b int) int {
		return cmp.Or(cmp.Compare(r.Squares[b], r.Squares[a]), a-b)
	})
	return square / sim.MaxBoard, square % sim.MaxBoard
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
