package chart

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/stats"
)

// curves gives a figure a panel for each of the answer's.
func (f *figure) curves(data *answer.Curves) {
	looks := map[string]key{} // by the name of a series
	heights := map[string]*extent{}
	for _, source := range data.Panels {
		if heights[source.Y.Title] == nil {
			heights[source.Y.Title] = &extent{}
		}
		heights[source.Y.Title].cover(source.Y, source.Series, func(p answer.Point) stats.Interval { return p.Y })
		for _, s := range source.Series {
			if _, known := looks[s.Name]; !known {
				looks[s.Name] = seriesKey(s, len(looks))
				f.addKey(looks[s.Name])
			}
		}
	}
	for _, source := range data.Panels {
		var width extent
		width.cover(source.X, source.Series, func(p answer.Point) stats.Interval { return p.X })
		f.addKey(referenceKey(source.X.Reference))
		f.addKey(referenceKey(source.Y.Reference))
		f.panels = append(f.panels, panel{
			title: source.Title,
			x:     axisOver(source.X, width),
			y:     axisOver(source.Y, *heights[source.Y.Title]),
			draw:  func(p plane) { drawSeries(p, source, looks) },
		})
	}
	// A heading says it better than a title on its side.
	if !slices.ContainsFunc(f.panels, func(p panel) bool { return p.title != p.y.title }) {
		for i := range f.panels {
			f.panels[i].y.title = ""
		}
	}
	f.columns, f.panel = data.Columns, curveSize(len(f.panels))
}

// addKey adds to the legend, unless the key has no label or is there.
func (f *figure) addKey(k key) {
	if k.label != "" && !slices.Contains(f.legend, k) {
		f.legend = append(f.legend, k)
	}
}

// seriesKey returns how the nth series looks.
func seriesKey(s answer.Series, n int) key {
	k := category(n)
	k.label = s.Name
	if s.Apart {
		k.pen.width = 0
	}
	return k
}

func referenceKey(r *answer.Reference) key {
	switch {
	case r == nil:
		return key{}
	case r.Low == r.High:
		return key{label: r.Label, pen: targetPen}
	}
	return key{label: r.Label, swatch: bandColour}
}

// cover widens an extent to all that a panel has in one direction.
func (e *extent) cover(a answer.Axis, series []answer.Series, of func(answer.Point) stats.Interval) {
	for _, s := range series {
		for _, p := range s.Points {
			in := of(p)
			e.add(in.Low, in.Value, in.High)
		}
	}
	if a.Reference != nil {
		e.add(a.Reference.Low, a.Reference.High)
	}
}

func axisOver(a answer.Axis, values extent) axis {
	switch {
	case a.Labels != nil:
		return slotAxis(a.Title, a.Labels)
	case a.Log && values.low > 0 && values.high > 3*values.low:
		return logAxis(a.Title, a.Scale, values.low, values.high).padded()
	case !a.Scale.Rate && values.low > 0 && values.low < values.high/2:
		values.low = 0 // it is near enough to be expected
	}
	return valueAxis(a.Title, a.Scale, values.low, values.high).padded()
}

func drawSeries(p plane, source answer.CurvePanel, looks map[string]key) {
	drawReference(p, source.X.Reference, p.x, p.upright)
	drawReference(p, source.Y.Reference, p.y, p.level)

	var runs [][]datum
	var keys []key
	var across []float64 // by a datum's x
	for _, s := range source.Series {
		if s.Apart {
			continue
		}
		var data []datum
		for _, at := range s.Points {
			if drawable(at) {
				data = append(data, datum{Interval: p.y.within(at.Y), x: len(across), y: len(keys)})
			}
			across = append(across, at.X.Value)
		}
		runs = append(runs, unbroken(data)...)
		keys = append(keys, looks[s.Name])
	}
	drawCurves(p, runs, keys, func(x int) float64 { return across[x] })

	for _, s := range source.Series {
		drawMarks(p, s, looks[s.Name])
	}
	labelPoints(p, source.Series)
}

func drawable(p answer.Point) bool { return finite(p.X.Value) && finite(p.Y.Value) }

// within cuts an interval off at the ends of the axis.
func (a *axis) within(in stats.Interval) stats.Interval {
	return stats.Interval{Value: in.Value, Low: a.clamp(in.Low), High: a.clamp(in.High)}
}

// drawReference takes ends to return the two ends of the line at a value.
func drawReference(p plane, r *answer.Reference, on *axis, ends func(float64) (point, point)) {
	if r == nil {
		return
	}
	from, _ := ends(on.clamp(r.Low))
	_, to := ends(on.clamp(r.High))
	if r.Low == r.High {
		p.rule(targetPen, from, to)
		return
	}
	p.fill(bandColour, between(from, to))
}

// drawMarks draws the points of a series, unless they crowd its line.
func drawMarks(p plane, s answer.Series, k key) {
	if !s.Apart && p.box.width()/float64(len(s.Points)) < 18 {
		return
	}
	whisker := pen{colour: k.pen.colour, width: 2}
	for _, at := range s.Points {
		if !drawable(at) {
			continue
		}
		x, y := p.x.within(at.X), p.y.within(at.Y)
		if s.Apart && x.Low < x.High {
			p.whisker(whisker, p.at(x.Low, y.Value), p.at(x.High, y.Value), true)
		}
		if s.Apart && y.Low < y.High {
			p.whisker(whisker, p.at(x.Value, y.Low), p.at(x.Value, y.High), false)
		}
		p.symbol(k.symbol, k.pen.colour, p.at(x.Value, y.Value), 5)
	}
}

// labelPoints writes each label at the first corner of its point where it stays in
// the panel and clear of the labels before it. A label with no such corner is left out.
func labelPoints(p plane, series []answer.Series) {
	const offset = 8
	var taken []box
	for _, s := range series {
		for _, at := range s.Points {
			if at.Label == "" || !drawable(at) {
				continue
			}
			text := tickStyle.shorten(at.Label, p.box.width()/2-offset)
			centre := p.at(at.X.Value, at.Y.Value)
			for _, corner := range []point{{1, -1}, {1, 1}, {-1, -1}, {-1, 1}} {
				near := point{centre.x + corner.x*offset, centre.y + corner.y*offset}
				room := between(near, point{near.x + corner.x*tickStyle.width(text), near.y + corner.y*tickStyle.size})
				if p.box.holds(room) && !slices.ContainsFunc(taken, room.overlaps) {
					p.write(tickStyle, middle, room.centre(), text)
					taken = append(taken, room)
					break
				}
			}
		}
	}
}

func (b box) holds(other box) bool {
	return b.left <= other.left && other.right <= b.right && b.top <= other.top && other.bottom <= b.bottom
}

func (b box) overlaps(other box) bool {
	return max(b.left, other.left) < min(b.right, other.right) && max(b.top, other.top) < min(b.bottom, other.bottom)
}
