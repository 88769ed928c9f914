package diff

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

// briefRows is how many changes a terminal shows of each measure.
const briefRows = 30

// columns takes the scale of the measure that a listing shows.
func (d *Diff) columns(scale words.Scale) (columns []answer.Column[*Change]) {
	for i, key := range d.Keys {
		value := func(r *Change) sim.Value { return r.Pair.Values[i] }
		columns = append(columns, answer.Column[*Change]{Name: key, Heading: key, Kind: answer.Words, Value: value})
	}
	if columns != nil {
		columns[0].Link = func(r *Change) answer.Link { return answer.Link{Cell: r.Pair.New.Cell.Number} }
	}
	return slices.Concat(
		columns,
		[]answer.Column[*Change]{
			answer.TextColumn("side", func(r *Change) string { return r.measure.Side }).ForFiles(),
			answer.TextColumn("metric", func(r *Change) string { return r.measure.Name }).ForFiles(),
			{Name: "old_cell", Value: func(r *Change) sim.Value { return sim.IntValue(r.Pair.Old.Cell.Number) }},
			{Name: "new_cell", Value: func(r *Change) sim.Value { return sim.IntValue(r.Pair.New.Cell.Number) }},
			answer.CountColumn("old_games", func(r *Change) int64 { return r.OldGames }).ForFiles(),
			answer.CountColumn("new_games", func(r *Change) int64 { return r.NewGames }).ForFiles(),
			answer.FigureColumn("old", func(r *Change) (float64, bool) { return r.Before.Value, true }),
			answer.FigureColumn("new", func(r *Change) (float64, bool) { return r.After.Value, true }),
		},
		answer.BoundsColumns("difference", func(r *Change) (stats.Interval, bool) { return r.Bounds, true }),
		[]answer.Column[*Change]{
			answer.VerdictColumn(func(r *Change) stats.Verdict { return r.Verdict() }).ForFiles(),
			{Heading: "old games", Text: func(r *Change) string { return words.Count(r.OldGames) }},
			{Heading: "old", Text: func(r *Change) string { return scale.Short(r.Before) }},
			{Heading: "new games", Text: func(r *Change) string { return words.Count(r.NewGames) }},
			{Heading: "new", Text: func(r *Change) string { return scale.Short(r.After) }},
			{Heading: scale.Heading("change"), Text: func(r *Change) string { return scale.Difference(r.Bounds) }},
		},
	)
}

// table returns diff.csv, with a row for each matched cell and chosen measure.
func (d *Diff) table() answer.Table {
	var rows []*Change
	for _, c := range d.Chosen {
		rows = append(rows, c.Changes...)
	}
	columns := d.columns(words.Rates)
	if slices.ContainsFunc(d.Chosen, func(c *Comparison) bool { return c.Tolerance > 0 }) {
		columns = append(columns, answer.Column[*Change]{Name: d.New.Experiment.FreeColumn("within_tolerance"), Value: func(r *Change) sim.Value {
			if r.measure.Tolerance == 0 {
				return sim.Value{}
			}
			return sim.BoolValue(r.within(r.measure.Tolerance) == stats.Proved)
		}})
	}
	table := answer.NewTable("diff", rows, columns...)
	table.Field = "changes"
	return table
}

// list shows the cells that moved, and those that leave a tolerance open.
func (d *Diff) list(a *answer.Answer) {
	for _, c := range d.compared() {
		rows := study.Filter(c.Changes, func(r *Change) bool { return r.Moved() || c.Tolerance > 0 && c.tooWide(r) })
		if rows == nil {
			continue
		}
		listing := answer.Listing{Heading: "Changes in " + c.Phrase + ", largest first"}
		a.Sections = append(a.Sections, answer.List(listing, rows, d.columns(c.Scale)...))
		if d.matchups != nil && c.Name == "score" && c.Tolerance == 0 { // a terminal has the matchups instead
			continue
		}
		listing.Most = briefRows
		listing.File = "the output of " + words.Shell("--metric", c.Name, "--format", "csv")
		a.Brief = append(a.Brief, answer.Plain(answer.List(listing, rows, d.columns(c.Scale)...)))
	}
}
