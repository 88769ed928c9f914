package explain

import (
	"iter"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

const (
	timelineFile = "timeline.csv"
	squaresFile  = "squares.csv"
	eventsFile   = "events.csv"
)

// These follow the cell and its keys.
var (
	timelineColumns = []string{"event", "turn", "per_game", "count"}
	squaresColumns  = []string{"event", "row", "column", "per_game", "count"}
	eventColumns    = []string{"game", "event", "by", "turn", "row", "column"}
)

func header(e *experiment.Experiment, own []string) []string {
	columns := []string{"cell"}
	for _, key := range e.KeyColumns() {
		columns = append(columns, key.Name)
	}
	return append(columns, own...)
}

// keyValues starts a row under a [header].
func keyValues(e *experiment.Experiment, cell int) []sim.Value {
	c := &e.Cells[cell]
	values := []sim.Value{sim.IntValue(c.Number)}
	for _, key := range e.KeyColumns() {
		values = append(values, key.Value(c.At))
	}
	return values
}

// rate returns a count for each game, to nine decimals. The usual six would lose a rare
// event, and would not add up over many turns.
func (r *record) rate(count int64) sim.Value {
	return sim.NumberValue(math.Round(r.perGame(count)*1e9) / 1e9)
}

// start returns the first values of the record's rows.
func (v *view) start(r *record) []sim.Value {
	const most = 4 // further values; room for them lets every row use the one slice
	return slices.Grow(append(keyValues(v.Experiment, r.cell), sim.TextValue(v.eventName(r))), most)
}

// timeline has a row for each turn in which an event happened.
func (v *view) timeline() answer.Table {
	rows := func(yield func([]sim.Value) bool) {
		for _, r := range v.records {
			start := v.start(r)
			for turn, count := range r.Turns.All() {
				if !yield(append(start, sim.IntValue(turn), r.rate(count), table.Count(count))) {
					return
				}
			}
		}
	}
	return answer.Table{File: timelineFile, Field: "timeline", Table: &table.Table{Columns: header(v.Experiment, timelineColumns), Rows: rows}}
}

// squares has a row for every square of the board, for each event that happened on any.
func (v *view) squares() answer.Table {
	rows := func(yield func([]sim.Value) bool) {
		for _, r := range v.records {
			if len(r.Squares) == 0 {
				continue
			}
			start, counts := v.start(r), r.bySquare()
			for i := range r.rows * r.cols {
				row, col := i/r.cols, i%r.cols
				count := counts[tally.Square(row, col)]
				if !yield(append(start, sim.IntValue(row), sim.IntValue(col), r.rate(count), table.Count(count))) {
					return
				}
			}
		}
	}
	return answer.Table{File: squaresFile, Field: "squares", Table: &table.Table{Columns: header(v.Experiment, squaresColumns), Rows: rows}}
}

// eventRows yields the eventColumns of a block's events.
func eventRows(info *sim.Info, events iter.Seq2[int64, sim.Event]) iter.Seq[[]sim.Value] {
	return func(yield func([]sim.Value) bool) {
		var values []sim.Value
		for game, e := range events {
			var by, row, col sim.Value
			if e.Side != sim.NoSide {
				by = sim.TextValue(info.Sides[e.Side].Name)
			}
			if e.Row != sim.NoSquare {
				row, col = sim.IntValue(e.Row), sim.IntValue(e.Col)
			}
			values = append(values[:0], table.Count(game), sim.TextValue(info.Events[e.Kind].Name), by, sim.IntValue(e.Turn), row, col)
			if !yield(values) {
				return
			}
		}
	}
}
