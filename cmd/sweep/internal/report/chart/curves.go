package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// curves paints lines, points and histograms.
func (f *picture) curves(data *answer.Curves) {
	data = joinTwins(data)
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
			looks[s.Name] = seriesLook(data, s, cmp.Or(looks[s.Name], category(len(looks))))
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
			draw:  func(p plane) { drawSeries(p, source, looks, data.Filled) },
		})
	}
	f.addVerdicts(verdicts)
	// A heading says it better than a title on its side.
	if !slices.ContainsFunc(f.panels, func(p panel) bool { return p.title != p.y.title }) {
		for i := range f.panels {
			f.panels[i].y.title = ""
		}
	}
	switch n := len(f.panels); {
	case data.Wide && n == 3:
		f.panel = point{1040, 250}
	case data.Wide && n > 4:
		f.panel = point{580, 260}
	default:
		f.panel = panelSize(n)
	}
}

// joinTwins makes one series of those that are the same in every panel, since the last
// would hide the others.
func joinTwins(data *answer.Curves) *answer.Curves {
	courses := map[string]string{} // all that is drawn of each series
	var names []string
	for i, p := range data.Panels {
		for _, s := range p.Series {
			course := slices.Clone(s.Points)
			for j := range course {
				course[j].Cell = 0 // which is not drawn
			}
			courses[s.Name] += fmt.Sprint(i, course)
			names = append(names, s.Name)
		}
	}
	twins := map[string][]string{} // by course
	for _, name := range words.Distinct(names) {
		twins[courses[name]] = append(twins[courses[name]], name)
	}
	if len(twins) == len(courses) {
		return data
	}
	joined := *data
	joined.Legend.Labels, joined.Panels = nil, slices.Clone(data.Panels)
	label := func(name string) string { return strings.Join(twins[courses[name]], " = ") }
	for _, name := range data.Legend.Labels {
		joined.Legend.Labels = words.Distinct(append(joined.Legend.Labels, label(name)))
	}
	for i, p := range data.Panels {
		joined.Panels[i].Series = nil
		for _, s := range p.Series {
			if twins[courses[s.Name]][0] == s.Name {
				s.Name = label(s.Name)
				joined.Panels[i].Series = append(joined.Panels[i].Series, s)
			}
		}
	}
	return &joined
}

// seriesLook fits a key to the form of a series.
func seriesLook(data *answer.Curves, s answer.Series, k key) key {
	k.label = s.Name
	switch {
	case data.Filled:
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
func drawSeries(p plane, source answer.CurvePanel, looks map[string]key, filled bool) {
	p.turn().reference(source.X.Reference)
	p.reference(source.Y.Reference)
	// The more that overlap, the fainter each is.
	opacity := min(0.22, 0.8/float64(len(source.Series)))
	shade := drawBand
	if filled {
		shade = drawArea
	}
	for _, s := range source.Series {
		for _, run := range runs(s) {
			shade(p, run, looks[s.Name].pen.colour, opacity)
		}
	}
	if filled {
		return
	}
	for _, s := range source.Series {
		line := looks[s.Name].pen
		if float64(len(s.Points)) > p.box.width()/8 {
			line.width = 2
		}
		for _, run := range runs(s) {
			p.line(line, p.through(run)...)
		}
	}
	for _, s := range source.Series {
		drawMarks(p, s, looks[s.Name])
	}
	labelPoints(p, source)
}

func drawable(p answer.Point) bool { return finite(p.X.Value) && finite(p.Y.Value) }

// runs splits a line at its holes. A series that is no line has none.
func runs(s answer.Series) (all [][]answer.Point) {
	if s.Apart || s.Cloud {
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
	if len(run) == 1 {
		p.errorBar(pen{colour: c, width: 2}, run[0].X.Value, run[0].Y)
		return
	}
	band := make([]point, 2*len(run))
	for i, at := range run {
		band[i] = p.at(at.X.Value, at.Y.High)
		band[len(band)-1-i] = p.at(at.X.Value, at.Y.Low)
	}
	p.polygon(pen{colour: translucent(c, opacity)}, band...)
}

func (p plane) through(run []answer.Point) (points []point) {
	for _, at := range run {
		points = append(points, p.at(at.X.Value, at.Y.Value))
	}
	return points
}

// drawArea fills and outlines what lies between a run and 0.
func drawArea(p plane, run []answer.Point, c colour, opacity float64) {
	first, last := p.at(run[0].X.Value, 0), p.at(run[len(run)-1].X.Value, 0)
	outline := slices.Concat([]point{first}, p.through(run), []point{last})
	p.polygon(pen{colour: translucent(c, opacity)}, outline...)
	p.line(pen{colour: c, width: 2}, outline...)
}

// drawMarks draws the points of a series, unless they crowd its line, and their verdicts.
func drawMarks(p plane, s answer.Series, k key) {
	points := slices.DeleteFunc(slices.Clone(s.Points), func(at answer.Point) bool { return !drawable(at) })
	whisker := pen{colour: k.pen.colour, width: 2}
	for _, at := range points {
		if s.Cloud {
			p.line(pen{colour: mix(k.pen.colour, white, 0.7), width: 1}, p.at(at.X.Value, at.Y.Low), p.at(at.X.Value, at.Y.High))
		}
		if s.Apart && at.X.Low < at.X.High {
			p.turn().errorBar(whisker, at.Y.Value, at.X)
		}
		if s.Apart && at.Y.Low < at.Y.High {
			p.errorBar(whisker, at.X.Value, at.Y)
		}
	}
	roomy := p.box.width()/float64(len(s.Points)) >= 18
	for i, centre := range p.through(points) {
		switch verdict := points[i].Verdict; {
		case verdictKeys[verdict].symbol != noSymbol:
			p.symbol(verdictKeys[verdict].symbol, verdictKeys[verdict].pen.colour, centre, 7)
		case s.Cloud:
			p.symbol(diamond, k.pen.colour, centre, max(2, min(4, 40/math.Sqrt(float64(len(points))))))
		case verdict == "" && (s.Apart || roomy):
			p.symbol(k.symbol, k.pen.colour, centre, 5)
		}
		p.spot(between(centre, centre).inset(-9), points[i].Cell, "")
		if points[i].Marked {
			p.circle(markPen, centre, 14)
		}
	}
}

// labelPoints writes each label at the first corner of its point where it stays in
// the panel and clear of a line of reference and the labels before it. A label with no such corner
// is left out.
func labelPoints(p plane, source answer.CurvePanel) {
	const offset = 8
	var taken []box
	if r := source.Y.Reference; r != nil && r.Low == r.High {
		taken = append(taken, between(p.at(math.Inf(-1), r.Low), p.at(math.Inf(1), r.Low)).inset(-1))
	}
	for _, s := range source.Series {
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
