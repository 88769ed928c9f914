package figure

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
)

var (
	lineLimits = limits{x: 400, y: 8, panels: 12, cells: 2400}
	barLimits  = limits{x: 40, y: 8, panels: 9, cells: 120}
	heatLimits = limits{x: 150, y: 100, panels: 12, cells: 10_000}
)

func (c *chooser) lines(a arrangement, q *quantity) *answer.Figure {
	return c.fit(a, lineLimits, func(s slice) *answer.Figure {
		f, panels := c.tabulate(s, q, "Line chart")
		f.Details = append(f.Details, c.guarantee(q, panels))
		x, at := s.x.scale(q.plot.LogX)
		f.Data = curves(panels, x, c.valueAxis(q), s.y, at)
		return f
	})
}

// curves joins the entries that have the same Y. at has the place of each X on its axis, and
// one with no entry is a hole in the line.
func curves(panels []answer.Panel, x, y answer.Axis, series dimension, at []float64) *answer.Curves {
	data := &answer.Curves{Legend: series.axis()}
	hole := answer.Point{X: answer.Exactly(math.NaN()), Y: answer.Exactly(math.NaN())}
	for _, p := range panels {
		lines := make([]answer.Series, series.size())
		for i := range lines {
			lines[i].Points = slices.Repeat([]answer.Point{hole}, len(at))
		}
		for i, label := range series.labels {
			lines[i].Name = label
		}
		for _, e := range p.Entries {
			lines[e.Y].Points[e.X] = pointOf(e, at[e.X])
		}
		data.Panels = append(data.Panels, answer.CurvePanel{Title: p.Title, X: x, Y: y, Series: lines})
	}
	return data
}

func pointOf(e answer.Entry, x float64) answer.Point {
	return answer.Point{X: answer.Exactly(x), Y: e.Interval, Verdict: e.Verdict, Marked: e.Marked, Cell: e.Cell}
}

func (c *chooser) bars(a arrangement, q *quantity, form answer.BarForm) *answer.Figure {
	most, inPanel := barLimits, 48
	if form == answer.Upright {
		most.cells, inPanel = 360, 96
	}
	most.x = min(most.x, inPanel/min(most.y, a.y.size()))
	return c.fit(a, most, func(s slice) *answer.Figure {
		f, panels := c.tabulate(s, q, "Bar chart")
		f.Details = append(f.Details, c.guarantee(q, panels))
		f.Data = &answer.Bars{
			Form: form, Value: c.valueAxis(q), Groups: s.x.axis(), Series: s.y.axis(),
			Panels: panels, HideValues: q.plot.HideValues,
		}
		return f
	})
}

func (c *chooser) heatMap(a arrangement, q *quantity) *answer.Figure {
	most := heatLimits
	if !a.x.numeric() {
		most.x = 40
	}
	if !a.y.numeric() {
		most.y = 40
	}
	return c.fit(a, most, func(s slice) *answer.Figure {
		f, panels := c.tabulate(s, q, "Heat map")
		f.Details = append(f.Details, c.tileIntervals(q, panels))
		f.Data = matrix(panels, s.x, s.y, q)
		return f
	})
}

func matrix(panels []answer.Panel, x, y dimension, q *quantity) *answer.Matrix {
	return &answer.Matrix{
		Label: q.label, Scale: q.scale, Target: q.fair.Target, Relative: q.fair.Relative, Goal: q.goal,
		ColumnTitle: x.name, Columns: x.labels, NumericColumns: x.numeric(),
		RowTitle: y.name, Rows: y.labels, NumericRows: y.numeric(),
		Panels: panels, Limits: q.plot.Limits, Log: q.plot.Log, HideValues: q.plot.HideValues,
	}
}

const mostScatters, mostPoints = 12, 3000 // in one chart

// scatter sets each cell against each dimension in turn. It is for cells too
// sparse to make lines or tiles.
func (c *chooser) scatter(rows []*summary.Row, dimensions []dimension, q *quantity) *answer.Figure {
	s := slice{arrangement: arrangement{rows: rows, facets: dimensions}}
	f := c.start(s, q.name, q.label+" against each swept key")
	if len(dimensions) == 1 {
		f.Title = words.Capital(q.label + s.by())
	}
	f.Alt = describe("Scatter plots", s, q)
	shown := dimensions[:min(mostScatters, len(dimensions))]
	if most := mostPoints / len(shown); len(rows) > most {
		f.Omitted = fmt.Sprintf("Shows %s of %s, picked evenly. ", words.Count(most), words.Plural(len(rows), "cell"))
		rows = pickEvenly(rows, most)
	}
	if len(shown) < len(dimensions) {
		f.Omitted += fmt.Sprintf("Shows the first %d of %d swept keys.", len(shown), len(dimensions))
	}
	var entries []answer.Entry
	for _, row := range rows {
		entries = append(entries, c.entry(q, row, 0, 0))
	}
	f.Details = append(f.Details, c.guarantee(q, []answer.Panel{{Entries: entries}}), "Each point is a cell, whatever its other keys.")
	data := &answer.Curves{}
	for _, d := range shown {
		if d.size() <= 3 {
			d.numbers = nil // slots leave more room to fan out in
		}
		x, at := d.scale(q.plot.LogX)
		// Points that share a level are fanned out, over half of the way to the next.
		fan := 0.0
		if !x.Log {
			fan = leastGap(at) / 2
		}
		cloud := answer.Series{Cloud: true}
		for i, row := range rows {
			_, offset := math.Modf(0.5 + float64(i)*math.Sqrt2)
			cloud.Points = append(cloud.Points, pointOf(entries[i], at[d.level(row)]+(offset-0.5)*fan))
		}
		data.Panels = append(data.Panels, answer.CurvePanel{X: x, Y: c.valueAxis(q), Series: []answer.Series{cloud}})
	}
	f.Data = data
	return f
}

// leastGap takes two or more rising numbers.
func leastGap(at []float64) float64 {
	gap := math.Inf(1)
	for i := 1; i < len(at); i++ {
		gap = min(gap, at[i]-at[i-1])
	}
	return gap
}

// pickEvenly takes one row from each of n stretches. Steps of the golden ratio fall in with
// no period of the grid.
func pickEvenly(rows []*summary.Row, n int) (picked []*summary.Row) {
	for i := range n {
		_, offset := math.Modf(float64(i) * math.Phi)
		from, to := i*len(rows)/n, (i+1)*len(rows)/n
		picked = append(picked, rows[from+int(offset*float64(to-from))])
	}
	return picked
}
