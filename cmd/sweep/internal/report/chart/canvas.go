package chart

import "math"

// A point is in pixels from the top left.
type point struct{ x, y float64 }

type box struct{ left, top, right, bottom float64 }

func between(a, b point) box { return box{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)} }

func (b box) width() float64      { return b.right - b.left }
func (b box) height() float64     { return b.bottom - b.top }
func (b box) centre() point       { return point{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }
func (b box) inset(d float64) box { return box{b.left + d, b.top + d, b.right - d, b.bottom - d} }

func (b box) holds(other box) bool {
	return b.left <= other.left && other.right <= b.right && b.top <= other.top && other.bottom <= b.bottom
}

func (b box) overlaps(other box) bool {
	return max(b.left, other.left) < min(b.right, other.right) && max(b.top, other.top) < min(b.bottom, other.bottom)
}

func (b box) corners() []point {
	return []point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

// A pen strokes lines. One of no width fills.
type pen struct {
	colour      colour
	width, dash float64
}

var (
	gridPen     = pen{colour: faint, width: 1}
	axisPen     = pen{colour: rule, width: 1}
	targetPen   = pen{ink, 1.5, 7}
	whiskerPen  = pen{colour: ink, width: 2}
	frontierPen = pen{colour: ink, width: 4}
	markPen     = pen{colour: magenta, width: 5}
)

// dashGap is the gap between dashes, as a share of their length.
const dashGap = 0.7

// A canvas records a drawing. Its methods take pixels before zoom, and its shapes and labels
// are in pixels after it. Labels lie above all shapes.
type canvas struct {
	width, height int
	zoom          float64
	shapes        []shape
	labels        []label
	spots         []Spot
}

// A shape is some paths that are stroked or filled together.
type shape struct {
	pen   pen
	paths []path
}

// A path is a line through points or, if it has a radius, a circle about its one point.
type path struct {
	points []point
	closed bool
	radius float64
}

type label struct {
	style style
	text  string
	start point   // of the baseline
	angle float64 // anticlockwise, in radians
}

// zoomed keeps one decimal, which is finer than the eye and keeps the SVG short.
func (s *canvas) zoomed(x float64) float64 { return math.Round(x*s.zoom*10) / 10 }

func (s *canvas) place(p point) point { return point{s.zoomed(p.x), s.zoomed(p.y)} }

// snap moves a coordinate to the edge of a pixel.
func (s *canvas) snap(x float64) float64 { return math.Round(x*s.zoom) / s.zoom }

// add records a path through points. Opaque paths in a row share a shape.
func (s *canvas) add(p pen, next path, points ...point) {
	p.width *= s.zoom
	p.dash *= s.zoom
	if n := len(s.shapes); n == 0 || s.shapes[n-1].pen != p || p.colour.A < 255 {
		s.shapes = append(s.shapes, shape{pen: p})
	}
	for _, at := range points {
		next.points = append(next.points, s.place(at))
	}
	last := &s.shapes[len(s.shapes)-1]
	last.paths = append(last.paths, next)
}

func (s *canvas) line(p pen, points ...point) { s.add(p, path{}, points...) }

// rule draws a level or upright line on whole pixels.
func (s *canvas) rule(p pen, from, to point) {
	offset := math.Mod(math.Round(p.width*s.zoom), 2) / 2 / s.zoom
	if from.x == to.x {
		from.x = s.snap(from.x-offset) + offset
		to.x = from.x
	} else {
		from.y = s.snap(from.y-offset) + offset
		to.y = from.y
	}
	s.line(p, from, to)
}

func (s *canvas) polygon(p pen, points ...point) { s.add(p, path{closed: true}, points...) }

func (s *canvas) rect(p pen, b box) {
	s.polygon(p, box{s.snap(b.left), s.snap(b.top), s.snap(b.right), s.snap(b.bottom)}.corners()...)
}

func (s *canvas) fill(c colour, b box) { s.rect(pen{colour: c}, b) }

func (s *canvas) circle(p pen, at point, radius float64) {
	s.add(p, path{radius: s.zoomed(radius)}, at)
}

// spot records where a mark is, unless it has neither a cell nor a name.
func (s *canvas) spot(b box, cell int, name string) {
	if cell > 0 || name != "" {
		whole := func(x float64) int { return int(math.Round(x * s.zoom)) }
		s.spots = append(s.spots, Spot{whole(b.left), whole(b.top), whole(b.width()), whole(b.height()), cell, name})
	}
}

// An anchor is the part of a text's width that lies before its point.
type anchor float64

const (
	start  anchor = 0
	middle anchor = 0.5
	end    anchor = 1
)

// write centres the height of the digits on the point.
func (s *canvas) write(st style, a anchor, at point, text string) { s.slant(st, a, at, 0, text) }

func (s *canvas) slant(st style, a anchor, at point, angle float64, text string) {
	if text == "" {
		return
	}
	sin, cos := math.Sincos(angle)
	back, down := float64(a)*st.width(text), 0.35*st.size
	st.size = s.zoomed(st.size)
	baseline := point{at.x - back*cos + down*sin, s.snap(at.y + back*sin + down*cos)}
	s.labels = append(s.labels, label{st, printable(text), s.place(baseline), angle})
}

func (s *canvas) missingGlyphs() (missing []rune) {
	for _, l := range s.labels {
		for _, r := range l.text {
			if lacks(r) {
				missing = append(missing, r)
			}
		}
	}
	return missing
}

// A symbol tells points apart without colour.
type symbol int

const (
	noSymbol symbol = iota
	disc
	square
	triangle
	diamond
	ring
	cross
)

func (s *canvas) symbol(kind symbol, c colour, at point, r float64) {
	solid, outline := pen{colour: c}, pen{colour: c, width: max(1.2, r/2.8)}
	x, y := at.x, at.y
	switch kind {
	case disc:
		s.circle(solid, at, r)
	case square:
		s.polygon(solid, box{x, y, x, y}.inset(-0.9*r).corners()...)
	case triangle:
		s.polygon(solid, point{x, y - 1.3*r}, point{x + 1.2*r, y + 0.8*r}, point{x - 1.2*r, y + 0.8*r})
	case diamond:
		s.polygon(solid, point{x, y - 1.3*r}, point{x + 1.3*r, y}, point{x, y + 1.3*r}, point{x - 1.3*r, y})
	case ring:
		s.circle(outline, at, 0.9*r)
	case cross:
		corners := box{x, y, x, y}.inset(-0.8 * r).corners()
		s.line(outline, corners[0], corners[2])
		s.line(outline, corners[1], corners[3])
	}
}
