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
	x, at := t.x.scale()
	y, keys := t.valueAxis().padded(), seriesKeys(t.y)
	f.details = append(f.details, "They are drawn as bands.")
	f.panel, f.legend = curveSize(len(t.facets)), slices.Concat(q.targetKeys(), t.verdictKeys())
	f.addSeries(t.y, keys)
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			q.drawTarget(p, p.level)
			runs := unbroken(facet.data)
			for _, run := range runs {
				c := curve{}
				for _, d := range run {
					c.add(p, at[d.x], d)
				}
				c.draw(p, keys[run[0].y].pen)
			}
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

// A curve is a line with its band.
type curve struct{ values, lows, highs []point }

func (c *curve) add(p plane, x float64, d datum) {
	c.values, c.lows, c.highs = append(c.values, p.at(x, d.Value)), append(c.lows, p.at(x, d.Low)), append(c.highs, p.at(x, d.High))
}

func (c *curve) draw(p plane, line pen) {
	if len(c.values) == 1 {
		p.whisker(pen{colour: line.colour, width: 2}, c.lows[0], c.highs[0], false)
		return
	}
	slices.Reverse(c.lows)
	p.polygon(pen{colour: translucent(line.colour, 0.2)}, slices.Concat(c.highs, c.lows)...)
	if len(c.values) > 60 {
		line.width = 2
	}
	p.line(line, c.values...)
}
