package explain

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/splits"
	"sweep/sim"
)

// A record is how often one kind of event happened in one cell's finished games.
type record struct {
	event        tally.Event
	name, help   string
	cell         int // index into Experiment.Cells
	total, games int64
	rows, cols   int // of the board
}

// recordsOf returns the records of the cells that have a story, by cell and then kind.
func recordsOf(info *sim.Info, cells []splits.Cell) (records []*record) {
	for index, cell := range cells {
		story := cell.Story
		if story == nil {
			continue
		}
		for kind, event := range story.Events {
			records = append(records, &record{
				event: event, name: info.Events[kind].Name, help: info.Events[kind].Help, cell: index,
				total: event.Total(), games: story.Games.Count(), rows: story.Rows, cols: story.Cols,
			})
		}
	}
	return records
}

func (r *record) perGame(count int64) float64 { return float64(count) / float64(r.games) }

func (r *record) rateText() string { return words.Scale{}.Rough(r.perGame(r.total)) }

// placed reports whether the event happened on any square.
func (r *record) placed() bool { return len(r.event.Squares) > 0 }

// turnBy returns the first turn by whose end some percentage of the events had
// happened, or 0 if there were none.
func (r *record) turnBy(percent int64) int {
	var sum int64
	for turn, count := range r.event.Turns.All() {
		sum += count
		if 100*sum >= percent*r.total {
			return turn
		}
	}
	return 0
}

// busiest names the first of the squares on which the event happened most.
func (r *record) busiest(info *sim.Info) string {
	if !r.placed() {
		return "-"
	}
	most := slices.MaxFunc(r.bins(r.event.Squares), func(a, b bin) int { return cmp.Compare(a.count, b.count) })
	return squareName(info, most.at/sim.MaxBoard, most.at%sim.MaxBoard)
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
