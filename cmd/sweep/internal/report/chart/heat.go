package chart

import (
	"cmp"
	"slices"
	"strings"
)

var heatLimits = limits{x: 120, y: 120, panels: 12, cells: 10_000}

// mostLabelled is how many tiles can each have a figure.
const mostLabelled = 600

func (m *maker) heatMap(a arrangement, q *quantity) *figure {
	most := heatLimits
	if !a.x.numeric() {
		most.x = 40
	}
	if !a.y.numeric() {
		most.y = 40
	}
	t, f := m.tabulate(m.cut(a, most), q, "Heat map")
	t.heat(f)
	return f
}

// heat gives a figure a panel of tiles for each facet.
func (t *table) heat(f *figure) {
	var values extent
	tiles := 0
	for d := range t.all() {
		values.add(d.Value)
		tiles++
	}
	f.ramp = newRamp(t.quantity, values.low, values.high)
	x, y := t.x.slots(), t.y.slots()
	if !t.y.numeric() {
		y = y.downwards()
	}
	labelled := !t.hidden && tiles <= mostLabelled
	f.panel = t.heatSize(labelled)
	crossed := false
	for _, facet := range t.facets {
		edges := t.frontier(facet.data)
		crossed = crossed || edges != nil
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			t.drawTiles(p, f.ramp, facet.data, labelled)
			drawFrontier(p, edges)
		}})
	}
	f.legend = t.verdictKeys()
	if crossed {
		f.legend = append(f.legend, key{label: "where it crosses " + t.targetName(), pen: frontierPen})
	}
	if tiles < len(t.facets)*t.x.size()*t.y.size() {
		f.legend = append(f.legend, key{label: "no result", pen: pen{colour: rule}, symbol: square})
	}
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
		least = point{62, 42}
	} else if t.verdict != nil {
		least = point{11, 9}
	}
	if !t.x.numeric() {
		least.x = max(least.x, 28)
	}
	if !t.y.numeric() {
		least.y = max(least.y, 22)
	}
	return point{max(whole.x, least.x*columns), max(200, least.y*rows, min(whole.y, 130*rows))}
}

func (p plane) tile(x, y int) box {
	return between(p.at(float64(x)-0.5, float64(y)-0.5), p.at(float64(x)+0.5, float64(y)+0.5))
}

func (t *table) drawTiles(p plane, r *ramp, data []datum, labelled bool) {
	size := p.tile(0, 0)
	side := min(size.width(), size.height())
	seam := 0.0
	if side >= 16 {
		seam = 1
	}
	filled := map[[2]int]bool{}
	for _, d := range slices.SortedStableFunc(slices.Values(data), func(a, b datum) int { return cmp.Compare(a.Value, b.Value) }) {
		p.fill(r.colour(d.Value), p.tile(d.x, d.y).inset(seam))
		filled[[2]int{d.x, d.y}] = true
	}
	for i := range t.x.size() * t.y.size() {
		if x, y := i%t.x.size(), i/t.x.size(); !filled[[2]int{x, y}] {
			at := p.tile(x, y).centre()
			p.fill(rule, box{at.x, at.y, at.x, at.y}.inset(-max(1, min(4, side/8))))
		}
	}
	// One size for all: the largest at which every figure fits.
	font := min(26, size.height()/2.7)
	for i := 0; labelled && i < len(data); i++ {
		value, radius, _ := strings.Cut(t.Short(data[i].Interval), " ")
		font = min(font, (size.width()-10)/max(style{size: 1, bold: true}.width(value), style{size: 0.8}.width(radius)))
	}
	labelled = labelled && font >= 12
	for _, d := range data {
		b, on := p.tile(d.x, d.y), inkOn(r.colour(d.Value))
		at := b.centre()
		if !labelled {
			p.symbol(verdictSymbols[d.verdict], on, at, min(8, side*0.36))
			continue
		}
		value, radius, _ := strings.Cut(t.Short(d.Interval), " ")
		small := style{max(12, min(17, font*0.8)), false, on}
		p.write(style{font, true, on}, middle, point{at.x, at.y - small.size*0.6}, value)
		below := point{at.x, at.y + font*0.6}
		if mark := verdictSymbols[d.verdict]; mark != noSymbol {
			below.x += small.size * 0.55
			p.symbol(mark, on, point{below.x - small.width(radius)/2 - small.size*0.65, below.y}, small.size*0.42)
			if outline, ok := verdictOutlines[d.verdict]; ok {
				p.rect(outline, b.inset(2))
			}
		}
		p.write(small, middle, below, radius)
	}
}

// An edge lies between two tiles, in the units of the axes.
type edge struct{ from, to point }

// frontier returns the edges between a tile below its target and one that is
// not. It follows the tiles, and so claims nothing about values between them.
func (t *table) frontier(data []datum) (edges []edge) {
	if t.verdict == nil && (t.target == 0 || !t.x.numeric() || !t.y.numeric()) {
		return nil
	}
	below := map[[2]int]bool{}
	for _, d := range data {
		below[[2]int{d.x, d.y}] = d.Value < d.target
	}
	for _, d := range data {
		x, y, own := float64(d.x), float64(d.y), d.Value < d.target
		if next, ok := below[[2]int{d.x + 1, d.y}]; ok && next != own {
			edges = append(edges, edge{point{x + 0.5, y - 0.5}, point{x + 0.5, y + 0.5}})
		}
		if next, ok := below[[2]int{d.x, d.y + 1}]; ok && next != own {
			edges = append(edges, edge{point{x - 0.5, y + 0.5}, point{x + 0.5, y + 0.5}})
		}
	}
	return edges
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
