package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// A mark is one figure of a chart, with its place in the chart's table.
type mark struct {
	row    string
	order  float64 // of its row
	column int
	entry
}

// tabulate returns what a figure draws, as a table for each panel.
func tabulate(f answer.Figure, to *links) (tables []listing) {
	// tiles takes the labels of the rows, and a function that gives an entry's row and column.
	tiles := func(p answer.Panel, scale words.Scale, rows []string, place func(answer.Entry) (int, int)) (marks []mark) {
		for _, e := range p.Entries {
			row, column := place(e)
			text := joined(figureText(scale, e.Interval), words.Verdict(e.Verdict), e.Remark)
			marks = append(marks, mark{orOnly(rows, "")[row], float64(row), column, entry{Text: text, Link: to.toMark(e.Cell, "")}})
		}
		return marks
	}
	switch data := f.Data.(type) {
	case *answer.Matrix:
		for _, p := range data.AllPanels() {
			marks := tiles(p, data.Scale, data.Rows, func(e answer.Entry) (int, int) { return e.Y, e.X })
			tables = append(tables, pivot(joined(p.Title, byColumns(data.Label, data.ColumnTitle)), data.RowTitle, orOnly(data.Columns, data.Label), marks))
		}
	case *answer.Bars:
		for _, p := range data.Panels {
			if data.Form == answer.Stacked { // which draws no intervals
				p.Entries = slices.Clone(p.Entries)
				for i, e := range p.Entries {
					p.Entries[i].Interval = answer.Exactly(e.Value)
				}
			}
			marks := tiles(p, data.Value.Scale, data.Groups.Labels, func(e answer.Entry) (int, int) { return e.X, e.Y })
			heading := joined(p.Title, byColumns(data.Value.Title, data.Series.Title))
			tables = append(tables, pivot(heading, data.Groups.Title, orOnly(data.Series.Labels, data.Value.Title), marks))
		}
	case *answer.Forest:
		for _, p := range data.Panels {
			tables = append(tables, pivot(p.Title, "", []string{data.Axis}, forestMarks(data, p.Rows, to)))
		}
	case *answer.Curves:
		for _, p := range data.Panels {
			var names []string
			var marks []mark
			for column, s := range p.Series {
				names = append(names, cmp.Or(s.Name, p.Y.Title))
				marks = append(marks, curveMarks(p, column, data.Filled, to)...)
			}
			tables = append(tables, pivot(joined(p.Title, byColumns(p.Y.Title, data.Legend.Title)), p.X.Title, names, marks))
		}
	}
	return tables
}

// orOnly returns an axis's labels, or the name of its only place.
func orOnly(labels []string, only string) []string {
	if len(labels) == 0 {
		return []string{only}
	}
	return labels
}

func byColumns(figure, columns string) string {
	if columns == "" {
		return figure
	}
	return joined(figure, "with a column for each "+columns)
}

// joined lists the distinct phrases that are not empty.
func joined(phrases ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Compact(phrases), func(p string) bool { return p == "" }), ", ")
}

func figureText(scale words.Scale, in stats.Interval) string {
	if in.Radius() > 0 {
		return scale.Short(in)
	}
	return scale.Rough(in.Value)
}

func forestMarks(data *answer.Forest, rows []answer.ForestRow, to *links) (marks []mark) {
	for i, row := range rows {
		text := data.Scale.Difference(row.Interval)
		if data.Plain {
			text = figureText(data.Scale, row.Interval)
		}
		if math.IsInf(row.Value, 0) || math.IsNaN(row.Value) || strings.Contains(row.Remark, text) {
			text = ""
		}
		name := row.From
		if row.Less != "" {
			name += " − " + row.Less
		}
		marks = append(marks, mark{name, float64(i), 0, entry{Text: joined(text, row.Remark), Link: to.toMark(row.Cell, row.From)}})
	}
	return marks
}

// curveMarks returns those of one series. A filled one has a point at each end of a bin, and
// draws no intervals.
func curveMarks(p answer.CurvePanel, column int, filled bool, to *links) (marks []mark) {
	s := p.Series[column]
	for i, at := range s.Points {
		if math.IsNaN(at.X.Value+at.Y.Value) || filled && i%2 == 0 {
			continue
		}
		row := placeText(p.X, at.X, s.Cloud && at.Cell > 0)
		if filled {
			row = placeText(p.X, s.Points[i-1].X, false) + " to " + row
			at.Y = answer.Exactly(at.Y.Value)
		}
		text := joined(figureText(p.Y.Scale, at.Y), words.Verdict(at.Verdict))
		marks = append(marks, mark{joined(at.Label, row), at.X.Value, column, entry{Text: text, Link: to.toMark(at.Cell, "")}})
	}
	return marks
}

// placeText words a place on an axis. The cells of a cloud are fanned out about theirs.
func placeText(axis answer.Axis, x stats.Interval, fanned bool) string {
	if fanned && axis.Places != nil {
		byDistance := func(a, b float64) int { return cmp.Compare(math.Abs(a-x.Value), math.Abs(b-x.Value)) }
		x = answer.Exactly(slices.MinFunc(axis.Places, byDistance))
	}
	label := int(math.Round(x.Value))
	if axis.Places != nil {
		label = slices.Index(axis.Places, x.Value)
	}
	switch {
	case label >= 0 && label < len(axis.Labels):
		return axis.Labels[label]
	case axis.Scale.Rate || x.Radius() > 0:
		return figureText(axis.Scale, x)
	}
	return strconv.FormatFloat(x.Value, 'g', 10, 64)
}

// pivot puts marks that have the same row on one line, unless they also have the same column.
func pivot(heading, corner string, columns []string, marks []mark) listing {
	t := listing{Heading: heading, Header: []entry{{Text: corner, Left: true}}}
	for _, name := range columns {
		t.Header = append(t.Header, entry{Text: name})
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.order, b.order) })
	var last []entry
	for _, m := range marks {
		if last == nil || last[0].Text != m.row || last[1+m.column].Text != "" {
			last = make([]entry, len(t.Header))
			last[0] = entry{Text: m.row, Left: true}
			t.Rows = append(t.Rows, line{Entries: last})
		}
		last[1+m.column] = m.entry
	}
	return t
}
