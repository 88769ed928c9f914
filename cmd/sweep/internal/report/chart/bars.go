package chart

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
)

var barLimits = limits{x: 40, y: 8, panels: 9, cells: 120}

// barChart lays bars level, so that long names and full figures can be read.
func (m *maker) barChart(a arrangement, q *quantity) *figure {
	most := barLimits
	most.x = min(most.x, 48/min(most.y, a.y.size()))
	return m.fit(a, most, func(s slice) *figure {
		t, f := m.tabulate(s, q, "Bar chart")
		t.bars(f)
		return f
	})
}

// slot returns the middle of a datum's bar, and its breadth, on an axis of slots.
func (t *table) slot(d datum) (at, breadth float64) {
	n := float64(t.y.size())
	breadth = 1 / (n + 0.6)
	return float64(d.x) + (float64(d.y)-(n-1)/2)*breadth, breadth
}

// barKeys adds the legend of bars, and returns the colour of each series.
func (t *table) barKeys(f *figure) []key {
	keys := swatches(seriesKeys(t.y), 0.3)
	f.legend = t.targetKeys()
	f.addSeries(t.y, keys)
	return keys
}

func (t *table) bars(f *figure) {
	x, y, keys := t.valueAxis(0), t.x.slots().downwards(), t.barKeys(f)
	slots := float64(t.x.size()) * (float64(t.y.size()) + 0.6)
	f.panel = point{700, max(90, slots*max(22, min(40, 420/slots)))}
	if len(t.facets) > 1 {
		f.panel = point{300, max(60, slots*22)}
	}
	for _, facet := range t.facets {
		p := panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			for _, d := range facet.data {
				at, breadth := t.slot(d)
				p.fill(keys[d.y].swatch, between(p.at(0, at-breadth*0.46), p.at(d.Value, at+breadth*0.46)))
			}
			from, to := p.upright(0)
			p.rule(axisPen, from, to)
			t.drawTarget(p, p.x, p.upright)
			for _, d := range facet.data {
				at, _ := t.slot(d)
				p.whisker(whiskerPen, p.at(d.Low, at), p.at(d.High, at), true)
			}
		}}
		for _, d := range facet.data {
			at, _ := t.slot(d)
			if words := t.Full(d.Interval) + " " + words.Verdict(d.verdict); !t.hidden {
				p.aside = append(p.aside, tick{at, strings.TrimSpace(words)})
			}
		}
		slices.SortFunc(p.aside, func(a, b tick) int { return cmp.Compare(a.at, b.at) })
		f.panels = append(f.panels, p)
	}
}

// columnChart stands bars on the x axis, for a plot that names it.
func (m *maker) columnChart(a arrangement, q *quantity) *figure {
	most := barLimits
	most.x, most.cells = min(most.x, 96/min(most.y, a.y.size())), 360
	return m.fit(a, most, func(s slice) *figure { return m.columnsOf(s, q) })
}

func (m *maker) columnsOf(s slice, q *quantity) *figure {
	t, f := m.tabulate(s, q, "Bar chart")
	x, y, keys := t.x.slots(), t.valueAxis(0), t.barKeys(f)
	if !y.cut {
		y.high = y.value(1.18) // for the figures
	}
	f.panel = curveSize(len(t.facets))
	f.panel.x = max(f.panel.x, min(1500, max(28, 18*float64(t.y.size()))*float64(t.x.size())))
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			labelled := !t.hidden
			for _, d := range facet.data {
				at, breadth := t.slot(d)
				bar := between(p.at(at-breadth*0.46, 0), p.at(at+breadth*0.46, d.Value))
				p.fill(keys[d.y].swatch, bar)
				value, radius, _ := strings.Cut(t.Short(d.Interval), " ")
				labelled = labelled && max(figureStyle.width(value), footStyle.width(radius)) <= bar.width() && p.at(at, max(0, d.High)).y-34 >= p.top
			}
			from, to := p.level(0)
			p.rule(axisPen, from, to)
			t.drawTarget(p, p.y, p.level)
			for _, d := range facet.data {
				at, _ := t.slot(d)
				p.whisker(whiskerPen, p.at(at, d.Low), p.at(at, d.High), false)
				if top := p.at(at, max(0, d.High)); labelled {
					value, radius, _ := strings.Cut(t.Short(d.Interval), " ")
					half := max(figureStyle.width(value), footStyle.width(radius)) / 2
					p.fill(white, box{top.x - half, top.y - 38, top.x + half, top.y - 4})
					p.write(figureStyle, middle, point{top.x, top.y - 29}, value)
					p.write(footStyle, middle, point{top.x, top.y - 12}, radius)
				}
			}
		}})
	}
	return f
}
