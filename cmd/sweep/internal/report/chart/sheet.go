package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A point is in pixels from the top left.
type point struct{ x, y float64 }

type box struct{ left, top, right, bottom float64 }

func between(a, b point) box { return box{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)} }

func (b box) width() float64      { return b.right - b.left }
func (b box) height() float64     { return b.bottom - b.top }
func (b box) centre() point       { return point{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }
func (b box) inset(d float64) box { return box{b.left + d, b.top + d, b.right - d, b.bottom - d} }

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
)

// A sheet is a drawing, kept so that both formats show the same one. Its methods
// take pixels before zoom. Its shapes and labels are as vg wants them: zoomed,
// with y upwards. Labels lie above all shapes.
type sheet struct {
	width, height int
	zoom          float64
	shapes        []shape
	labels        []label
}

type shape struct {
	pen
	path vg.Path
}

type label struct {
	style
	words string
	start vg.Point // of the baseline
	angle float64  // anticlockwise, in radians
}

// place keeps one decimal, which is finer than the eye and keeps the SVG short.
func (s *sheet) place(p point) vg.Point {
	return vg.Point{X: vg.Length(math.Round(p.x*s.zoom*10) / 10), Y: vg.Length(math.Round((float64(s.height)-p.y*s.zoom)*10) / 10)}
}

// snap moves a coordinate to the edge of a pixel.
func (s *sheet) snap(x float64) float64 { return math.Round(x*s.zoom) / s.zoom }

// path returns the path to add to. Opaque shapes in a row share one.
func (s *sheet) path(p pen) *vg.Path {
	p.width, p.dash = p.width*s.zoom, p.dash*s.zoom
	if n := len(s.shapes); n == 0 || s.shapes[n-1].pen != p || p.colour.A < 255 {
		s.shapes = append(s.shapes, shape{pen: p})
	}
	return &s.shapes[len(s.shapes)-1].path
}

func (s *sheet) line(p pen, points ...point) *vg.Path {
	path := s.path(p)
	path.Move(s.place(points[0]))
	for _, next := range points[1:] {
		path.Line(s.place(next))
	}
	return path
}

// rule draws a level or upright line on whole pixels.
func (s *sheet) rule(p pen, from, to point) {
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

func (s *sheet) polygon(p pen, points ...point) { s.line(p, points...).Close() }

func (s *sheet) rect(p pen, b box) {
	s.polygon(p, box{s.snap(b.left), s.snap(b.top), s.snap(b.right), s.snap(b.bottom)}.corners()...)
}

func (s *sheet) fill(c colour, b box) { s.rect(pen{colour: c}, b) }

func (s *sheet) circle(p pen, at point, radius float64) {
	path, centre, r := s.path(p), s.place(at), vg.Length(radius*s.zoom)
	path.Move(vg.Point{X: centre.X + r, Y: centre.Y})
	path.Arc(centre, r, 0, 2*math.Pi)
	path.Close()
}

// An anchor is the part of a text's width that lies before its point.
type anchor float64

const (
	start  anchor = 0
	middle anchor = 0.5
	end    anchor = 1
)

// write centres the height of the digits on the point.
func (s *sheet) write(st style, a anchor, at point, words string) { s.slant(st, a, at, 0, words) }

func (s *sheet) slant(st style, a anchor, at point, angle float64, words string) {
	if words == "" {
		return
	}
	sin, cos := math.Sincos(angle)
	back, down := float64(a)*st.width(words), 0.35*st.size
	st.size = math.Round(st.size*s.zoom*10) / 10
	s.labels = append(s.labels, label{st, printable(words), s.place(point{at.x - back*cos + down*sin, s.snap(at.y + back*sin + down*cos)}), angle})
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

func (s *sheet) symbol(kind symbol, c colour, at point, r float64) {
	solid, outline, x, y := pen{colour: c}, pen{colour: c, width: max(1.2, r/2.8)}, at.x, at.y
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

// whisker draws an error bar, level or upright.
func (s *sheet) whisker(p pen, from, to point, level bool) {
	const half = 5
	s.line(p, from, to)
	for _, at := range []point{from, to} {
		if level {
			s.line(p, point{at.x, at.y - half}, point{at.x, at.y + half})
		} else {
			s.line(p, point{at.x - half, at.y}, point{at.x + half, at.y})
		}
	}
}
