package chart

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
)

const mostScatters, mostPoints = 12, 3000 // in one chart

// scatter sets each cell against each dimension in turn. It is for cells too
// sparse to make lines or tiles.
func (m *maker) scatter(rows []*summary.Row, dimensions []dimension, q *quantity) *figure {
	s := slice{arrangement: arrangement{rows: rows, facets: dimensions}}
	f := m.figure(s, q.name, q.label+" against each swept key")
	if len(dimensions) == 1 {
		f.title = words.Capital(q.label + s.by())
	}
	f.alt, f.columns = m.describe("Scatter plots", s, q), 0
	shown := dimensions[:min(mostScatters, len(dimensions))]
	if most := mostPoints / len(shown); len(rows) > most {
		// Steps of the golden ratio fall in with no period of the grid.
		var picked []*summary.Row
		for i := range most {
			_, offset := math.Modf(float64(i) * math.Phi)
			from, to := i*len(rows)/most, (i+1)*len(rows)/most
			picked = append(picked, rows[from+int(offset*float64(to-from))])
		}
		f.omitted, rows = fmt.Sprintf("Shows %s of %s, picked evenly. ", words.Count(most), words.Plural(len(rows), "cell")), picked
	}
	if len(shown) < len(dimensions) {
		f.omitted += fmt.Sprintf("Shows the first %d of %d swept keys.", len(shown), len(dimensions))
	}
	t := &table{quantity: q}
	for _, d := range shown {
		var data []datum
		for _, row := range rows {
			data = append(data, m.datum(q, row, d.level(row), 0))
		}
		t.facets = append(t.facets, facet{data: data})
	}
	f.details = append(f.details, m.intervals(t), "Each point is a cell, whatever its other keys.")
	f.panel, f.legend = curveSize(len(shown)), slices.Concat(q.targetKeys(), t.verdictKeys())
	y := t.valueAxis().padded()
	for i, d := range shown {
		if d.size() <= 3 {
			d.numbers = nil // slots leave more room to fan out in
		}
		x, at := d.scale(q.logX)
		// Points that share a level are fanned out, over half of the way to the next.
		fan := math.Inf(1)
		for level := 1; level < len(at); level++ {
			fan = min(fan, (at[level]-at[level-1])/2)
		}
		if x.log {
			fan = 0
		}
		x.low, x.high = x.low-fan/2, x.high+fan/2
		f.panels = append(f.panels, panel{x: x, y: y, draw: func(p plane) { t.drawPoints(p, t.facets[i].data, at, fan) }})
	}
	return f
}

func (t *table) drawPoints(p plane, data []datum, at []float64, fan float64) {
	t.drawTarget(p, p.y, p.level)
	x := func(i int) float64 {
		_, offset := math.Modf(0.5 + float64(i)*math.Sqrt2)
		return at[data[i].x] + (offset-0.5)*fan
	}
	for i, d := range data {
		p.line(pen{colour: blend(blue, white, 0.7), width: 1}, p.at(x(i), d.Low), p.at(x(i), d.High))
	}
	for i, d := range data {
		p.symbol(diamond, blue, p.at(x(i), d.Value), max(2, min(4, 40/math.Sqrt(float64(len(data))))))
	}
	for i, d := range data {
		p.symbol(verdictSymbols[d.verdict], ink, p.at(x(i), d.Value), 6)
	}
}
