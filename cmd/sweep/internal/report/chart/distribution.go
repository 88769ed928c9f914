package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/bins"
	"sweep/stats"
)

var distributionLimits = limits{x: 1, y: 8, panels: 6, cells: 32}

const mostBins = 100

// binning returns bins that cover a metric in all the rows.
func (m *maker) binning(rows []*summary.Row, metric, most int) bins.Bins {
	var cells []*summary.Metric
	for _, row := range rows {
		cells = append(cells, &row.Metrics[metric])
	}
	return bins.Of(cells, summary.Unit(m.e.Game.Metrics[metric]), most)
}

// binAxis has no tick beyond the values.
func binAxis(b bins.Bins, title string) axis {
	a := axis{title: title, low: b.Edge(0) - b.Width()/2, high: b.Edge(b.N) + b.Width()/2}
	step := roundStep(max(b.Step, (a.high-a.low)/10, 1e-9*math.Abs(a.high)))
	a.ticks = steppedTicks(words.Scale{}, b.Start(0), b.Last(b.N-1), step)
	if len(a.ticks) < 2 {
		a.ticks = nil
		for _, at := range slices.Compact([]float64{b.Start(0), b.Last(b.N - 1)}) {
			a.ticks = append(a.ticks, tick{at, fmt.Sprintf("%.10g", at)})
		}
	}
	return a
}

// measured cuts an arrangement to the rows that have a metric, if any do.
func (m *maker) measured(a arrangement, metric int) (slice, bool) {
	if a.rows = m.quantity(experiment.Measure{Stat: experiment.Mean, Index: metric}).known(a.rows); len(a.rows) == 0 {
		return slice{}, false
	}
	return m.cut(a, distributionLimits), true
}

// binned returns a table with a datum for each bin of each row.
func binned(s slice, label string, of func(*summary.Row) []stats.Interval) *table {
	t := &table{quantity: &quantity{Scale: words.Rates, label: label}}
	for _, rows := range s.groups {
		f := facet{title: settings(rows[0], s.facets...)}
		for _, row := range rows {
			for i, in := range of(row) {
				f.data = append(f.data, datum{Interval: in, x: i, y: s.y.level(row)})
			}
		}
		t.facets = append(t.facets, f)
	}
	return t
}

// histogram returns nil if no game has the metric.
func (m *maker) histogram(a arrangement, metric int, label string, scale experiment.PlotScale) *figure {
	s, ok := m.measured(a, metric)
	if !ok {
		return nil
	}
	fewest := slices.MinFunc(s.rows, func(a, b *summary.Row) int { return cmp.Compare(a.Games, b.Games) }).Games
	b := m.binning(s.rows, metric, bins.Most(fewest, mostBins))
	t := binned(s, "share of games", func(row *summary.Row) (shares []stats.Interval) {
		for _, games := range b.Count(row.Metrics[metric].Bins()) {
			shares = append(shares, m.Share(games, row.Metrics[metric].N))
		}
		return shares
	})
	x := binAxis(b, label)
	if scale.Limits != nil {
		x = (&quantity{label: label, limits: scale.Limits}).scaled(extent{})
		for i := range t.facets {
			t.facets[i].data = slices.DeleteFunc(t.facets[i].data, func(d datum) bool { return b.Last(d.x) < x.low || b.Start(d.x) > x.high })
		}
	}
	t.log = scale.Log
	f, keys := m.figure(s, label, "distribution of "+label+s.by()), swatches(seriesKeys(s.y), 0)
	f.details = append(f.details, fmt.Sprintf("Each bin is %.6g wide.", b.Width()), m.intervals(t))
	f.alt = fmt.Sprintf("Histogram of %s%s, which runs from %.6g to %.6g.", label, s.by(), b.Start(0), b.Last(b.N-1))
	f.panel = wideSize(len(t.facets))
	f.addSeries(s.y, keys)
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: t.valueAxis(0), draw: func(p plane) {
			for _, run := range unbroken(facet.data) {
				outline := skyline(p, b, run)
				if outline == nil {
					continue
				}
				c := keys[run[0].y].swatch
				p.polygon(pen{colour: translucent(c, min(0.25, 0.6/float64(len(keys))))}, outline...)
				p.line(pen{colour: c, width: 2}, outline...)
			}
		}})
	}
	return f
}

// skyline returns the outline of a run of bins, less the empty ones at its ends.
func skyline(p plane, b bins.Bins, run []datum) []point {
	for len(run) > 0 && run[0].Value == 0 {
		run = run[1:]
	}
	for len(run) > 0 && run[len(run)-1].Value == 0 {
		run = run[:len(run)-1]
	}
	if len(run) == 0 {
		return nil
	}
	outline := []point{p.at(b.Edge(run[0].x), 0)}
	for _, d := range run {
		outline = append(outline, p.at(b.Edge(d.x), d.Value), p.at(b.Edge(d.x+1), d.Value))
	}
	return append(outline, p.at(b.Edge(run[len(run)-1].x+1), 0))
}

// wideSize is for curves of many points.
func wideSize(panels int) point {
	if panels == 3 {
		return point{1040, 250}
	}
	if panels > 4 {
		return point{580, 260}
	}
	return curveSize(panels)
}

// wonBy returns nil if no game has a length.
func (m *maker) wonBy(a arrangement) *figure {
	length := m.e.Game.Length
	metric := m.e.Game.MetricIndex(length)
	s, ok := m.measured(a, metric)
	if !ok {
		return nil
	}
	b := m.binning(s.rows, metric, 2*mostBins)
	t := binned(s, m.e.SideName()+" has won", func(row *summary.Row) (chances []stats.Interval) {
		var won int64
		for _, games := range b.Count(m.WonAt(row)) {
			won += games
			chances = append(chances, m.Share(won, row.Finished))
		}
		return chances
	})
	f, keys := m.figure(s, "won_by", "chance of having won, by "+length), seriesKeys(s.y)
	f.details = append(f.details, fmt.Sprintf("The share of all games that the %s had won within so many %s.", brief(m.e.SideName()), brief(length)), m.intervals(t))
	f.alt = fmt.Sprintf("Curves of the chance that the %s has won within each number of %s%s.", m.e.SideName(), length, s.by())
	f.panel = wideSize(len(t.facets))
	for i := range keys {
		keys[i].symbol = noSymbol
	}
	f.addSeries(s.y, keys)
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: binAxis(b, length), y: t.valueAxis(0, 1).padded(), draw: func(p plane) {
			drawCurves(p, unbroken(facet.data), keys, b.Last)
		}})
	}
	return f
}
