package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

var distributionLimits = limits{x: 1, y: 8, panels: 6, cells: 32}

const mostBins = 100

// A binning cuts a metric's range into equal bins, each a whole number of the
// metric's steps, so that no bin holds more possible values than its neighbours.
type binning struct {
	first, step float64 // the least value, and the spacing of values
	steps, n    int     // in a bin; of bins
}

func (m *maker) binning(rows []*summary.Row, metric, most int) binning {
	var values extent
	var common int64 // divisor of all values, in the metric's last decimal
	var coarsest float64
	unit := math.Pow10(m.e.Game.Metrics[metric].Decimals)
	for _, row := range rows {
		own := &row.Metrics[metric]
		values.add(own.Min(), own.Max())
		for step := int64(math.Round(own.Step() * unit)); step != 0; {
			common, step = step, common%step
		}
		for _, bin := range own.Bins() {
			coarsest = max(coarsest, bin.High-bin.Low)
		}
	}
	step := float64(common) / unit
	if step == 0 || values.low == values.high {
		return binning{values.low, 1, 1, 1}
	}
	possible := math.Round((values.high-values.low)/step) + 1
	steps := math.Ceil(max(possible/float64(most), coarsest/step))
	return binning{values.low, step, int(steps), int(math.Ceil(possible / steps))}
}

// edge returns where a bin starts: half a step below its least value.
func (b binning) edge(i int) float64 { return b.first + (float64(i*b.steps)-0.5)*b.step }

// last returns the greatest value in a bin.
func (b binning) last(i int) float64 { return b.edge(i+1) - b.step/2 }

// count shares out a stored bin that straddles an edge, in proportion.
func (b binning) count(stored []summary.Bin) []float64 {
	games := make([]float64, b.n)
	index := func(x float64) int { return max(0, min(b.n-1, int((x-b.edge(0))/(b.step*float64(b.steps))))) }
	for _, bin := range stored {
		from, to, left := index(bin.Low), index(bin.High), float64(bin.Games)
		for i := from; i < to; i++ {
			part := float64(bin.Games) * (b.edge(i+1) - max(b.edge(i), bin.Low-b.step/2)) / (bin.High - bin.Low + b.step)
			games[i], left = games[i]+part, left-part
		}
		games[to] += left
	}
	return games
}

func (b binning) axis(title string) axis {
	a := axis{title: title, low: b.edge(-1), high: b.edge(b.n + 1)}
	a.ticks = steppedTicks(words.Scale{}, a.low, a.high, roundStep(max(b.step, (a.high-a.low)/10, 1e-9*math.Abs(a.high))))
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
func (m *maker) histogram(a arrangement, metric int, label string) *figure {
	s, ok := m.measured(a, metric)
	if !ok {
		return nil
	}
	fewest := slices.MinFunc(s.rows, func(a, b *summary.Row) int { return cmp.Compare(a.Games, b.Games) }).Games
	b := m.binning(s.rows, metric, max(12, min(mostBins, int(2*math.Sqrt(float64(fewest))))))
	t := binned(s, "share of games", func(row *summary.Row) (shares []stats.Interval) {
		for _, games := range b.count(row.Metrics[metric].Bins()) {
			shares = append(shares, m.Share(int64(math.Round(games)), row.Metrics[metric].N))
		}
		return shares
	})
	f, keys := m.figure(s, label, "distribution of "+label+s.by()), swatches(seriesKeys(s.y), 0)
	f.details = append(f.details, fmt.Sprintf("Each bin is %.6g wide.", b.step*float64(b.steps)), m.intervals(t))
	f.alt = fmt.Sprintf("Histogram of %s%s, which runs from %.6g to about %.6g.", label, s.by(), b.first, b.last(b.n-1))
	f.panel = wideSize(len(t.facets))
	f.addSeries(s.y, keys)
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: b.axis(label), y: t.valueAxis(0), draw: func(p plane) {
			for _, run := range unbroken(facet.data) {
				from := slices.IndexFunc(run, func(d datum) bool { return d.Value > 0 })
				for len(run) > 0 && run[len(run)-1].Value == 0 {
					run = run[:len(run)-1]
				}
				if from < 0 {
					continue
				}
				outline := []point{p.at(b.edge(from), 0)}
				for _, d := range run[from:] {
					outline = append(outline, p.at(b.edge(d.x), d.Value), p.at(b.edge(d.x+1), d.Value))
				}
				outline = append(outline, p.at(b.edge(len(run)), 0))
				c := keys[run[0].y].swatch
				p.polygon(pen{colour: translucent(c, min(0.25, 0.6/float64(len(keys))))}, outline...)
				p.line(pen{colour: c, width: 2}, outline...)
			}
		}})
	}
	return f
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
		var won float64
		for _, games := range b.count(m.WonAt(row)) {
			won += games
			chances = append(chances, m.Share(int64(math.Round(won)), row.Finished))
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
		f.panels = append(f.panels, panel{title: facet.title, x: b.axis(length), y: t.valueAxis(0, 1).padded(), draw: func(p plane) {
			drawCurves(p, unbroken(facet.data), keys, b.last)
		}})
	}
	return f
}
