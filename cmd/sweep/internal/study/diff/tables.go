package diff

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// briefRows is how many changes a terminal shows of each measure.
const briefRows = 30

// A row is one line of diff.csv, or of a listing.
type row struct {
	measure *Comparison
	change  *Change
}

func rowsOf(c *Comparison, changes []*Change) (rows []row) {
	for _, change := range changes {
		rows = append(rows, row{c, change})
	}
	return rows
}

// columns takes the scale of the measure that a listing shows.
func (d *Diff) columns(scale words.Scale) (columns []answer.Column[row]) {
	for i, key := range d.Keys {
		value := func(r row) sim.Value { return r.change.Pair.Values[i] }
		columns = append(columns, answer.Column[row]{Name: key, Heading: key, Kind: answer.Words, Value: value})
	}
	return slices.Concat(
		columns,
		[]answer.Column[row]{
			answer.TextColumn("side", func(r row) string { return r.measure.Side }).ForFiles(),
			answer.TextColumn("metric", func(r row) string { return r.measure.Name }).ForFiles(),
			{Name: "old_cell", Value: func(r row) sim.Value { return sim.IntValue(r.change.Pair.Old.Cell.Number) }},
			{Name: "new_cell", Value: func(r row) sim.Value { return sim.IntValue(r.change.Pair.New.Cell.Number) }},
			answer.CountColumn("old_games", func(r row) int64 { return r.change.OldGames }).ForFiles(),
			answer.CountColumn("new_games", func(r row) int64 { return r.change.NewGames }).ForFiles(),
			answer.FigureColumn("old", func(r row) (float64, bool) { return r.change.Before.Value, true }),
			answer.FigureColumn("new", func(r row) (float64, bool) { return r.change.After.Value, true }),
		},
		answer.BoundsColumns("difference", func(r row) (stats.Interval, bool) { return r.change.Bounds, true }),
		[]answer.Column[row]{
			answer.VerdictColumn(func(r row) stats.Verdict { return r.change.Verdict() }).ForFiles(),
			{Heading: "old games", Text: func(r row) string { return words.Count(r.change.OldGames) }},
			{Heading: "old", Text: func(r row) string { return scale.Short(r.change.Before) }},
			{Heading: "new games", Text: func(r row) string { return words.Count(r.change.NewGames) }},
			{Heading: "new", Text: func(r row) string { return scale.Short(r.change.After) }},
			{Heading: scale.Heading("change"), Text: func(r row) string { return scale.Difference(r.change.Bounds) }},
		},
	)
}

// table returns diff.csv, with a row for each matched cell and chosen measure.
func (d *Diff) table() answer.Table {
	var rows []row
	for _, c := range d.Chosen {
		rows = append(rows, rowsOf(c, c.Changes)...)
	}
	columns := d.columns(words.Rates)
	if slices.ContainsFunc(d.Chosen, func(c *Comparison) bool { return c.Tolerance > 0 }) {
		columns = append(columns, answer.Column[row]{Name: d.New.Experiment.FreeColumn("within_tolerance"), Value: func(r row) sim.Value {
			if r.measure.Tolerance == 0 {
				return sim.Value{}
			}
			return sim.BoolValue(r.change.within(r.measure.Tolerance) == stats.Proved)
		}})
	}
	table := answer.NewTable("diff", rows, columns...)
	table.Field = "changes"
	return table
}

// list shows the cells that moved, and those that leave a tolerance open.
func (d *Diff) list(a *answer.Answer) {
	for _, c := range d.compared() {
		rows := rowsOf(c, c.where(func(change *Change) bool { return change.Moved() || c.Tolerance > 0 && c.tooWide(change) }))
		if rows == nil {
			continue
		}
		listing := answer.Listing{Heading: "The " + c.Label + ", largest change first"}
		a.Sections = append(a.Sections, answer.List(listing, rows, d.columns(c.Scale)...))
		listing.Most = briefRows
		listing.File = "the output of " + words.Shell("--metric", c.Name, "--format", "csv")
		a.Brief = append(a.Brief, answer.Plain(answer.List(listing, rows, d.columns(c.Scale)...)))
	}
}
