package chart

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/stats"
)

// curves paints lines, points and histograms.
func (f *picture) curves(data *answer.Curves) {
	looks := map[string]key{} // by the name of a series
	for _, k := range seriesKeys(data.Legend) {
		looks[k.label] = k
	}
	heights := map[string]extent{} // by the title of y
	widths := make([]extent, len(data.Panels))
	verdicts := map[stats.Verdict]bool{}
	names := slices.Clone(data.Legend.Labels)
	for i, source := range data.Panels {
		height := heights[source.Y.Title]
		height.addAxis(source.Y)
		widths[i].addAxis(source.X)
		for _, s := range source.Series {
			looks[s.Name] = seriesLook(s, cmp.Or(looks[s.Name], category(len(looks))))
			names = append(names, s.Name)
			for _, at := range s.Points {
				widths[i].addInterval(at.X)
				height.addInterval(at.Y)
				verdicts[at.Verdict] = true
			}
		}
		heights[source.Y.Title] = height
	}
	f.legendTitle = data.Legend.Title
	for _, name := range names {
		f.addKeys(looks[name])
	}
	for i, source := range data.Panels {
		f.addKeys(referenceKey(source.X.Reference), referenceKey(source.Y.Reference))
		f.panels = append(f.panels, panel{
			title: source.Title,
			x:     curveAxis(source.X, widths[i]),
			y:     curveAxis(source.Y, heights[source.Y.Title]),
			draw:  func(p plane) { drawSeries(p, source, looks) },
		})
	}
	f.addVerdicts(verdicts)
	// A heading says it better than a title on its side.
	if !slices.ContainsFunc(f.panels, func(p panel) bool { return p.title != p.y.title }) {
		for i := range f.panels {
			f.panels[i].y.title = ""
		}
	}
	f.columns = cmp.Or(data.Columns, f.columns)
	switch n := len(f.panels); {
	case data.Wide && n == 3:
		f.panel = point{1040, 250}
	case data.Wide && n > 4:
		f.panel = point{580, 260}
	default:
		f.panel = panelSize(n)
	}
}

// seriesLook fits a key to the form of a series.
func seriesLook(s answer.Series, k key) key {
	k.label = s.Name
	switch {
	case s.Steps:
		k.swatch, k.symbol = k.pen.colour, noSymbol
	case s.Apart, s.Cloud:
		k.pen.width = 0
	}
	return k
}

func curveAxis(a answer.Axis, values extent) axis {
	if !a.Scale.Rate && a.Places == nil && values.low > 0 && values.low < values.high/2 {
		values.low = 0 // it is near enough to be expected
	}
	if a.Labels != nil && a.Places == nil {
		return slotAxis(a)
	}
	return axisOver(a, values).padded()
}

// drawSeries draws all bands below all lines, and those below all marks.
func drawSeries(p plane, source answer.CurvePanel, looks map[string]key) {
	p.reference(source.X.Reference, p.x, p.upright)
	p.reference(source.Y.Reference, p.y, p.level)
	// The more that overlap, the fainter each is.
	opacity := min(0.22, 0.8/float64(len(source.Series)))
	for _, s := range source.Series {
		c := looks[s.Name].pen.colour
		if s.Steps {
			drawSteps(p, s.Points, c, opacity)
		}
		for _, run := range runs(s) {
			drawBand(p, run, c, opacity)
		}
	}
	for _, s := range source.Series {
		for _, run := range runs(s) {
			drawLine(p, run, looks[s.Name].pen)
		}
	}
	for _, s := range source.Series {
		drawMarks(p, s, looks[s.Name])
	}
	labelPoints(p, source.Series)
}

func drawable(p answer.Point) bool { return finite(p.X.Value) && finite(p.Y.Value) }

// runs splits a line at its holes. A series that is no line has none.
func runs(s answer.Series) (all [][]answer.Point) {
	if s.Apart || s.Cloud || s.Steps {
		return nil
	}
	for i, at := range s.Points {
		if !drawable(at) {
			continue
		}
		if i == 0 || !drawable(s.Points[i-1]) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], at)
	}
	return all
}

// drawBand draws the bounds of a run, which for a single point are an error bar.
func drawBand(p plane, run []answer.Point, c colour, opacity float64) {
	band := make([]point, 2*len(run))
	for i, at := range run {
		band[i] = p.at(at.X.Value, p.y.clamp(at.Y.High))
		band[len(band)-1-i] = p.at(at.X.Value, p.y.clamp(at.Y.Low))
	}
	if len(run) == 1 {
		p.whisker(pen{colour: c, width: 2}, band[0], band[1], false)
		return
	}
	p.polygon(pen{colour: translucent(c, opacity)}, band...)
}

func drawLine(p plane, run []answer.Point, line pen) {
	var points []point
	for _, at := range run {
		points = append(points, p.at(at.X.Value, at.Y.Value))
	}
	if float64(len(points)) > p.box.width()/8 {
		line.width = 2
	}
	p.line(line, points...)
}

// drawSteps draws the outline of some bins, which falls to 0 between those that do not touch.
func drawSteps(p plane, bins []answer.Point, c colour, opacity float64) {
	var outline []point
	for i, bin := range bins {
		if i == 0 || bins[i-1].X.High != bin.X.Low {
			outline = append(outline, p.at(bin.X.Low, 0))
		}
		outline = append(outline, p.at(bin.X.Low, bin.Y.Value), p.at(bin.X.High, bin.Y.Value))
		if i == len(bins)-1 || bins[i+1].X.Low != bin.X.High {
			outline = append(outline, p.at(bin.X.High, 0))
		}
	}
	if outline != nil {
		p.polygon(pen{colour: translucent(c, opacity)}, outline...)
		p.line(pen{colour: c, width: 2}, outline...)
	}
}

// drawMarks draws the points of a series, unless they crowd its line, and their verdicts.
func drawMarks(p plane, s answer.Series, k key) {
	if s.Steps {
		return
	}
	points := slices.DeleteFunc(slices.Clone(s.Points), func(at answer.Point) bool { return !drawable(at) })
	whisker := pen{colour: k.pen.colour, width: 2}
	for _, at := range points {
		x, y := p.x.within(at.X), p.y.within(at.Y)
		if s.Cloud {
			p.line(pen{colour: mix(k.pen.colour, white, 0.7), width: 1}, p.at(x.Value, y.Low), p.at(x.Value, y.High))
		}
		if s.Apart && x.Low < x.High {
			p.whisker(whisker, p.at(x.Low, y.Value), p.at(x.High, y.Value), true)
		}
		if s.Apart && y.Low < y.High {
			p.whisker(whisker, p.at(x.Value, y.Low), p.at(x.Value, y.High), false)
		}
	}
	roomy := p.box.width()/float64(len(s.Points)) >= 18
	for _, at := range points {
		centre := p.at(at.X.Value, at.Y.Value)
		switch {
		case s.Cloud:
			p.symbol(diamond, k.pen.colour, centre, max(2, min(4, 40/math.Sqrt(float64(len(points))))))
		case at.Verdict == "" && (s.Apart || roomy):
			p.symbol(k.symbol, k.pen.colour, centre, 5)
		}
	}
	for _, at := range points {
		centre := p.at(at.X.Value, at.Y.Value)
		p.symbol(verdictSymbols[at.Verdict], ink, centre, 7)
		if at.Marked {
			p.circle(markPen, centre, 14)
		}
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
