package chart

import (
	"cmp"
	"slices"
	"strings"

	"sweep/stats"
)

var heatLimits = limits{x: 150, y: 100, panels: 12, cells: 10_000}

const (
	mostLabelled = 600 // tiles, for any to have a figure
	// Past this many tiles, a map of verdicts has figures only near its frontier.
	mostJudgedLabelled = 150
)

func (m *maker) heatMap(a arrangement, q *quantity) *figure {
	most := heatLimits
	if !a.x.numeric() {
		most.x = 40
	}
	if !a.y.numeric() {
		most.y = 40
	}
	return m.fit(a, most, func(s slice) *figure {
		t, f := m.tabulate(s, q, "Heat map")
		t.heat(f)
		return f
	})
}

// heat gives a figure a panel of tiles for each facet.
func (t *table) heat(f *figure) {
	var values extent
	tiles := 0
	for d := range t.all() {
		values.add(t.shade(d))
		tiles++
	}
	f.ramp = newRamp(t.quantity, values.low, values.high)
	x, y := t.x.slots(), t.y.slots()
	if !t.y.numeric() {
		y = y.downwards()
	}
	labelled, crossed := !t.hidden && tiles <= mostLabelled, false
	for _, facet := range t.facets {
		edges, beside := t.frontier(facet.data)
		crossed = crossed || edges != nil
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			t.drawTiles(p, f.ramp, facet.data)
			drawFrontier(p, edges)
			font := 0.0
			if labelled {
				font = t.tileFont(p)
			}
			for _, d := range facet.data {
				tile, on := p.tile(d.x, d.y), inkOn(f.ramp.colour(t.shade(d)))
				mark := verdictSymbols[d.verdict]
				if font > 0 && (t.verdict == nil || tiles <= mostJudgedLabelled || mark != noSymbol || beside[[2]int{d.x, d.y}]) {
					t.labelTile(p, d, style{font, true, on})
				} else {
					p.symbol(mark, on, tile.centre(), min(8, 0.36*min(tile.width(), tile.height())))
				}
			}
		}})
	}
	f.legend = t.verdictKeys()
	if t.goal != nil {
		f.legend = append(f.legend, key{label: t.goal.Label, swatch: gradients[diverging].at(0.5)})
	}
	if crossed {
		f.legend = append(f.legend, key{label: "where the " + brief(t.label) + " crosses " + t.targetName(), pen: frontierPen})
	}
	if tiles < len(t.facets)*t.x.size()*t.y.size() {
		f.legend = append(f.legend, key{label: "no result", pen: pen{colour: rule}, symbol: square})
	}
	// More panels are worth more than figures in them.
	if f.panel = t.heatSize(labelled); len(f.panels) > 1 && f.natural().y > tallest {
		f.panel = t.heatSize(false)
	}
}

// shade returns the value by which a tile is coloured.
func (q *quantity) shade(d datum) float64 {
	if q.relative && !q.log && q.limits == nil {
		return d.Value - d.target
	}
	return d.Value
}

func (q *quantity) targetName() string {
	if q.target == 0 {
		return "an equal share"
	}
	return percent(q.target)
}

// heatSize returns a panel's size: one in which figures fit, if they are wanted.
func (t *table) heatSize(labelled bool) point {
	columns, rows := float64(t.x.size()), float64(t.y.size())
	whole := point{920, 560}
	switch n := len(t.facets); {
	case n > 4:
		whole = point{330, 260}
	case n > 1:
		whole = point{440, 340}
	}
	least := point{5, 4}
	if labelled && columns <= 24 && rows <= 40 {
		least = point{66, 44}
	} else if t.verdict != nil {
		least = point{11, 9}
	}
	if !t.x.numeric() {
		least.x = max(least.x, 28)
	}
	if !t.y.numeric() {
		least.y = max(least.y, 22)
	}
	return point{max(whole.x, least.x*columns), max(least.y*rows, min(whole.y, whole.y/4*rows))}
}

func (p plane) tile(x, y int) box {
	return between(p.at(float64(x)-0.5, float64(y)-0.5), p.at(float64(x)+0.5, float64(y)+0.5))
}

func (t *table) drawTiles(p plane, r *ramp, data []datum) {
	size := p.tile(0, 0)
	side := min(size.width(), size.height())
	seam := 0.0
	if side >= 16 {
		seam = 1
	}
	filled := map[[2]int]bool{}
	for _, d := range slices.SortedStableFunc(slices.Values(data), func(a, b datum) int { return cmp.Compare(t.shade(a), t.shade(b)) }) {
		p.fill(r.colour(t.shade(d)), p.tile(d.x, d.y).inset(seam))
		filled[[2]int{d.x, d.y}] = true
	}
	for i := range t.x.size() * t.y.size() {
		if x, y := i%t.x.size(), i/t.x.size(); !filled[[2]int{x, y}] {
			at := p.tile(x, y).centre()
			p.fill(rule, box{at.x, at.y, at.x, at.y}.inset(-max(1, min(4, side/8))))
		}
	}
}

// tileText returns a tile's figure, and what is written below it.
func (t *table) tileText(d datum) (value, radius string) {
	value, radius, _ = strings.Cut(t.Short(d.Interval), " ")
	if t.exact {
		return value, ""
	}
	return value, radius
}

// tileFont returns the largest size at which all of the table's figures fit, or
// 0 if that is too small to read.
func (t *table) tileFont(p plane) float64 {
	tile := p.tile(0, 0)
	font := min(26, tile.height()/2.7)
	for d := range t.all() {
		value, radius := t.tileText(d)
		font = min(font, 0.8*tile.width()/max(style{size: 1, bold: true}.width(value), style{size: 0.9}.width(radius)))
	}
	if font < 12 {
		return 0
	}
	return font
}

func (t *table) labelTile(p plane, d datum, large style) {
	tile, small := p.tile(d.x, d.y), style{max(11.5, min(17, large.size*0.8)), false, large.ink}
	at := tile.centre()
	if d.Interval == (stats.Interval{}) {
		p.write(small, middle, at, "0")
		return
	}
	value, radius := t.tileText(d)
	if radius == "" {
		p.write(large, middle, at, value)
		return
	}
	p.write(large, middle, point{at.x, at.y - small.size*0.6}, value)
	at.y += large.size * 0.6
	if mark := verdictSymbols[d.verdict]; mark != noSymbol {
		at.x += small.size * 0.55
		p.symbol(mark, small.ink, point{at.x - small.width(radius)/2 - small.size*0.7, at.y}, small.size*0.42)
	}
	if outline, ok := verdictOutlines[d.verdict]; ok {
		p.rect(outline, tile.inset(2))
	}
	p.write(small, middle, at, radius)
}

// An edge lies between two tiles, in the units of the axes.
type edge struct{ from, to point }

// frontier returns the edges between a tile below its target and one that is
// not, and the tiles beside them. It follows the tiles, and so claims nothing
// about values between them. Two worst cases on either side of the target need have
// no crossing between them, unless they are the same case.
func (t *table) frontier(data []datum) (edges []edge, beside map[[2]int]bool) {
	hasTarget := t.target != 0 || t.relative
	if !hasTarget || t.verdict == nil && !(t.x.numeric() && t.y.numeric()) {
		return nil, nil
	}
	tiles, beside := map[[2]int]datum{}, map[[2]int]bool{}
	for _, d := range data {
		tiles[[2]int{d.x, d.y}] = d
	}
	below := func(d datum) bool { return d.Value < d.target }
	for _, d := range data {
		here, corner := [2]int{d.x, d.y}, point{float64(d.x) + 0.5, float64(d.y) + 0.5}
		for _, step := range [][2]int{{1, 0}, {0, 1}} {
			next := [2]int{d.x + step[0], d.y + step[1]}
			if other, ok := tiles[next]; ok && below(other) != below(d) && other.worstOf == d.worstOf {
				edges = append(edges, edge{point{corner.x - float64(step[1]), corner.y - float64(step[0])}, corner})
				beside[here], beside[next] = true, true
			}
		}
	}
	return edges, beside
}

func drawFrontier(p plane, edges []edge) {
	line, size := frontierPen, p.tile(0, 0)
	line.width = max(1, min(line.width, float64(int(min(size.width(), size.height())/10))))
	for _, e := range edges {
		// Each end overshoots by half the width, which squares the corners.
		b := between(p.at(e.from.x, e.from.y), p.at(e.to.x, e.to.y))
		if over := line.width / 2; e.from.x == e.to.x {
			p.rule(line, point{b.left, p.snap(b.top) - over}, point{b.left, p.snap(b.bottom) + over})
		} else {
			p.rule(line, point{p.snap(b.left) - over, b.top}, point{p.snap(b.right) + over, b.top})
		}
	}
}
