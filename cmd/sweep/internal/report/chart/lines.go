package chart

import "slices"

var lineLimits = limits{x: 400, y: 8, panels: 12, cells: 2400}

// curveSize returns the size of each of n panels of curves or points.
func curveSize(n int) point {
	switch {
	case n == 1:
		return point{1040, 520}
	case n == 2 || n == 4:
		return point{580, 360}
	}
	return point{370, 270}
}

func (m *maker) lines(a arrangement, q *quantity) *figure {
	return m.fit(a, lineLimits, func(s slice) *figure { return m.linesOf(s, q) })
}

func (m *maker) linesOf(s slice, q *quantity) *figure {
	t, f := m.tabulate(s, q, "Line chart")
	x, at := t.x.scale(q.logX)
	y, keys := t.valueAxis().padded(), seriesKeys(t.y)
	f.details = append(f.details, "They are drawn as bands.")
	f.panel, f.legend = curveSize(len(t.facets)), slices.Concat(q.targetKeys(), t.verdictKeys())
	f.addSeries(t.y, keys)
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			q.drawTarget(p, p.y, p.level)
			runs := unbroken(facet.data)
			drawCurves(p, runs, keys, func(x int) float64 { return at[x] })
			for _, run := range runs {
				for _, d := range run {
					k, where := keys[d.y], p.at(at[d.x], d.Value)
					if q.verdict != nil {
						p.symbol(verdictSymbols[d.verdict], ink, where, 8)
					} else if len(run) == 1 || p.box.width()/float64(len(at)) >= 18 {
						p.symbol(k.symbol, k.pen.colour, where, 5)
					}
				}
			}
		}})
	}
	return f
}

// unbroken splits data into runs of neighbours in one series, so that no line
// bridges a hole.
func unbroken(data []datum) (runs [][]datum) {
	for i, d := range data {
		if i == 0 || d.y != data[i-1].y || d.x != data[i-1].x+1 {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], d)
	}
	return runs
}

// drawCurves draws each run as a line, above the bands of all.
func drawCurves(p plane, runs [][]datum, keys []key, at func(x int) float64) {
	lines := make([][]point, len(runs))
	for i, run := range runs {
		band := make([]point, 2*len(run))
		for j, d := range run {
			x := at(d.x)
			lines[i], band[j], band[len(band)-1-j] = append(lines[i], p.at(x, d.Value)), p.at(x, d.High), p.at(x, d.Low)
		}
		if c := keys[run[0].y].pen.colour; len(run) == 1 {
			p.whisker(pen{colour: c, width: 2}, band[0], band[1], false)
		} else {
			p.polygon(pen{colour: translucent(c, min(0.22, 0.8/float64(len(keys))))}, band...)
		}
	}
	for i, points := range lines {
		line := keys[runs[i][0].y].pen
		if float64(len(points)) > p.box.width()/8 {
			line.width = 2
		}
		p.line(line, points...)
	}
}
