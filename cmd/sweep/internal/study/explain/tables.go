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

// A bin is how often an event happened in one turn, or on one square.
type bin struct {
	record *record
	at     int // a turn, or a [tally.Square]
	count  int64
}

// These follow the cell and its keys.
var (
	timelineColumns = binColumns(
		answer.CountColumn("turn", func(b bin) int64 { return int64(b.at) }),
	)
	squaresColumns = binColumns(
		answer.CountColumn("row", func(b bin) int64 { return int64(b.at / sim.MaxBoard) }),
		answer.CountColumn("column", func(b bin) int64 { return int64(b.at % sim.MaxBoard) }),
	)
	eventColumns = []string{"game", "event", "by", "turn", "row", "column"}
)

func binColumns(place ...answer.Column[bin]) []answer.Column[bin] {
	event := answer.TextColumn("event", func(b bin) string { return b.record.name })
	// Nine decimals, since the usual six would lose a rare event, and would not add up over many turns.
	rate := func(b bin) sim.Value { return sim.NumberValue(math.Round(b.record.perGame(b.count)*1e9) / 1e9) }
	return slices.Concat([]answer.Column[bin]{event}, place, []answer.Column[bin]{
		{Name: "per_game", Value: rate},
		answer.CountColumn("count", func(b bin) int64 { return b.count }),
	})
}

// cellColumns are the cell and its keys, with which every file starts.
func cellColumns[R any](e *experiment.Experiment, cellOf func(R) *experiment.Cell) []answer.Column[R] {
	number := answer.CellColumn(func(row R) int { return cellOf(row).Number })
	return append([]answer.Column[R]{number}, answer.KeyColumns(e.KeyColumns(), cellOf)...)
}

// binTable has the bins of every record. Those of a large grid are many, so they are
// made a record at a time.
func (v *view) binTable(name string, own []answer.Column[bin], binsOf func(*record) []bin) answer.Table {
	columns := append(cellColumns(v.e, func(b bin) *experiment.Cell { return &v.e.Cells[b.record.cell] }), own...)
	t := answer.NewTable(name, nil, columns...)
	t.Rows = func(yield func([]sim.Value) bool) {
		for _, r := range v.records {
			for row := range answer.NewTable(name, binsOf(r), columns...).Rows {
				if !yield(row) {
					return
				}
			}
		}
	}
	return t
}

// turnBins has each turn in which the event happened.
func (r *record) turnBins() []bin { return r.bins(r.event.Turns) }

func (r *record) bins(counts tally.Counts) (bins []bin) {
	for at, count := range counts.All() {
		bins = append(bins, bin{r, at, count})
	}
	return bins
}

// mostEmptySquares is the largest board whose squares are listed even where nothing happened.
// On a larger one, the file grows only with the events.
const mostEmptySquares = 32 * 32

// squareBins has nothing for an event that happened on no square.
func (r *record) squareBins() []bin {
	seen := r.bins(r.event.Squares)
	if len(seen) == 0 || r.rows*r.cols > mostEmptySquares {
		return seen
	}
	all := make([]bin, r.rows*r.cols)
	for i := range all {
		all[i] = bin{record: r, at: tally.Square(i/r.cols, i%r.cols)}
	}
	for _, b := range seen {
		all[b.at/sim.MaxBoard*r.cols+b.at%sim.MaxBoard] = b
	}
	return all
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
