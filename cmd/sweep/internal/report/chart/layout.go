package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Lengths, in pixels.
const (
	margin       = 44
	gap          = 52 // between columns
	narrowest    = 1200
	broadest     = 1800
	longestName  = 480 // on the y axis
	longestSlant = 280 // on the x axis
	longestAside = 520 // beside a panel
	titleRoom    = 38  // for an axis's title
	slant        = math.Pi / 4
)

// A layout has the room that a figure's parts take around each panel.
type layout struct {
	picture          *picture
	columns, rows    int
	sharedX, sharedY bool
	ownTitles        bool // whether the panels differ in the title of y
	left, right, bar float64
}

func newLayout(f *picture) *layout {
	l := &layout{picture: f, sharedX: true, sharedY: true}
	for i := range f.panels {
		p := &f.panels[i]
		l.sharedX = l.sharedX && p.x.title == f.panels[0].x.title
		l.sharedY = l.sharedY && p.y.equal(&f.panels[0].y)
		l.ownTitles = l.ownTitles || p.y.title != f.panels[0].y.title
		l.left = max(l.left, min(longestName, widest(tickStyle, p.y.ticks))+12)
		if p.aside != nil {
			l.right = max(l.right, min(longestAside, widest(figureStyle, p.aside))+16)
		}
	}
	if l.ownTitles || f.panels[0].y.title != "" {
		l.left += titleRoom
	}
	if f.ramp != nil {
		l.bar = barGap + barWidth + 12 + f.ramp.labelWidth() + titleRoom
	}
	fits := func(slack float64) bool { return l.besides()+float64(l.columns)*f.panel.x*slack <= broadest }
	l.columns = f.columns
	if l.columns == 0 || !fits(0.85) {
		l.columns = len(f.panels)
		for l.columns > 1 && !fits(0.95) {
			l.columns--
		}
		// As few columns as give that many rows, so that the last row is well filled.
		l.columns = ceilDiv(len(f.panels), ceilDiv(len(f.panels), l.columns))
	}
	l.rows = ceilDiv(len(f.panels), l.columns)
	return l
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// gutter is the distance between the panels of a row.
func (l *layout) gutter() float64 {
	if l.sharedY {
		return l.right + gap
	}
	return l.right + gap + l.left
}

// besides is the width of all but the panels.
func (l *layout) besides() float64 {
	return 2*margin + l.left + max(l.right+l.bar, 16) + float64(l.columns-1)*l.gutter()
}

func (l *layout) panelWidth(width float64) float64 {
	if l.picture.rigid {
		return l.picture.panel.x
	}
	return (width - l.besides()) / float64(l.columns)
}

// slanted reports whether an x axis's names are too long to lie level.
func slanted(x *axis, length float64) bool {
	if x.names {
		return widest(tickStyle, x.ticks)+8 > length/float64(len(x.ticks))
	}
	return widest(tickStyle, x.ticks) > 100
}

// depth returns the height of an x axis's labels.
func (a *axis) depth(length float64) float64 {
	if slanted(a, length) {
		return max(34, 30+min(longestSlant, widest(tickStyle, a.ticks))*math.Sin(slant))
	}
	return 34
}

// bands returns the heights above and below each panel.
func (l *layout) bands(width float64) (above, below float64) {
	w := l.panelWidth(width)
	for i := range l.picture.panels {
		p := &l.picture.panels[i]
		if lines := len(panelStyle.wrap(p.title, w+l.right, 3)); lines > 0 {
			above = max(above, float64(lines)*panelStyle.line()+8)
		}
		below = max(below, p.x.depth(w))
	}
	if !l.sharedX {
		below += titleRoom
	}
	return above, below
}

const rowGap = 18

// compose draws the figure at a width, with panels of a height, and returns the
// height of the whole. With a canvas of no size it only measures.
func (l *layout) compose(s *canvas, width, panelHeight float64) float64 {
	y := l.head(s, width)
	above, below := l.bands(width)
	w, pitch := l.panelWidth(width), above+panelHeight+below+rowGap
	body := box{margin + l.left, y + above, width - margin - max(l.right+l.bar, 16), y + float64(l.rows)*pitch - below - rowGap}
	if l.picture.rigid {
		body.right = body.left + w
	}
	for i := 0; i < len(l.picture.panels) && s.width > 0; i++ {
		left, top := body.left+float64(i%l.columns)*(w+l.gutter()), body.top+float64(i/l.columns)*pitch
		p := &l.picture.panels[i]
		on := plane{canvas: s, box: box{left, top, left + w, top + panelHeight}, x: &p.x, y: &p.y}
		l.drawPanel(p, on, i%l.columns == 0, below)
	}
	y = body.bottom + below
	if title := l.picture.panels[0].x.title; l.sharedX && title != "" {
		centre := body.centre().x
		s.write(axisStyle, middle, point{centre, y + titleRoom/2 - 2}, axisStyle.shorten(title, 2*min(centre, width-centre)-margin))
		y += titleRoom
	}
	if !l.ownTitles {
		l.titleY(s, l.picture.panels[0].y.title, body)
	}
	if l.picture.ramp != nil {
		left := body.right + l.right + barGap
		l.picture.ramp.draw(s, box{left, body.top, left + barWidth, body.top + min(body.height(), 620)})
	}
	return paragraph(s, footStyle, l.picture.figure.Frame.Foot, y+14, width, 2) + margin - 16
}

// titleY writes the title of the y axis to the left of a box.
func (l *layout) titleY(s *canvas, title string, b box) {
	at := point{b.left - l.left + 10, b.centre().y}
	s.slant(axisStyle, middle, at, math.Pi/2, axisStyle.shorten(title, b.height()+40))
}

// paragraph returns the y below it.
func paragraph(s *canvas, st style, text string, y, width float64, most int) float64 {
	for _, line := range st.wrap(text, width-2*margin, most) {
		s.write(st, start, point{margin, y + st.line()/2}, line)
		y += st.line()
	}
	return y
}

// head draws the titles and the legend, and returns the y below them.
func (l *layout) head(s *canvas, width float64) float64 {
	f := l.picture.figure
	y := paragraph(s, headingStyle, cmp.Or(f.Frame.Heading, f.Title), margin-12, width, 2)
	if f.Frame.Heading != "" {
		y = paragraph(s, titleStyle, f.Title, y, width, 2)
	}
	y = paragraph(s, detailStyle, strings.Join(f.Details, " "), y+4, width, 4)
	y = paragraph(s, detailStyle, f.Omitted, y, width, 4)
	if len(l.picture.legend) == 0 {
		return y + 24
	}
	return l.picture.drawLegend(s, margin, width-margin, y+12) + 20
}

// drawLegend returns the y below it.
func (f *picture) drawLegend(s *canvas, left, right, top float64) float64 {
	const icon, line = 30, 28
	x, y := left, top+line/2
	if f.legendTitle != "" {
		title := panelStyle.shorten(f.legendTitle, min(longestName, right-left))
		s.write(panelStyle, start, point{x, y}, title)
		x += panelStyle.width(title) + 18
	}
	for _, k := range f.legend {
		label := tickStyle.shorten(k.label, min(520, right-left-icon-8))
		w := icon + 8 + tickStyle.width(label)
		if x+w > right {
			x, y = left, y+line
		}
		if k.swatch.A > 0 {
			s.fill(k.swatch, box{x, y - 9, x + icon, y + 9})
		}
		if k.swatch == neutral { // which is nearly white
			s.rect(axisPen, box{x, y - 9, x + icon, y + 9})
		}
		if k.pen.width > 0 {
			s.rule(k.pen, point{x, y}, point{x + icon, y})
		}
		s.symbol(k.symbol, k.pen.colour, point{x + icon/2, y}, 6)
		s.write(tickStyle, start, point{x + icon + 8, y}, label)
		x += w + 26
	}
	return y + line/2
}

func (l *layout) drawPanel(p *panel, on plane, first bool, below float64) {
	w := on.box.width()
	lines := panelStyle.wrap(p.title, w+l.right, 3)
	for i, line := range lines {
		on.write(panelStyle, start, point{on.left, on.top - 6 - (float64(len(lines)-i)-0.5)*panelStyle.line()}, line)
	}
	tilt := slanted(&p.x, w)
	room := widest(tickStyle, p.x.ticks) + 14
	if tilt {
		room = tickStyle.size / math.Sin(slant)
	} else if p.x.names {
		room = 0 // they all fit, or else they would be slanted
	}
	for _, t := range p.x.spaced(w, room) {
		x := on.at(t.at, 0).x
		if p.x.grid {
			on.turn().across(gridPen, t.at)
		}
		if tilt {
			label := tickStyle.shorten(t.label, min(longestSlant, (x-8)/math.Cos(slant)))
			on.slant(tickStyle, end, point{x + 3, on.bottom + 12}, slant, label)
		} else {
			on.write(tickStyle, middle, point{x, on.bottom + 19}, t.label)
		}
	}
	for _, t := range p.y.spaced(on.box.height(), tickStyle.size) {
		if p.y.grid {
			on.across(gridPen, t.at)
		}
		if first || !l.sharedY {
			on.write(tickStyle, end, point{on.left - 12, on.at(0, t.at).y}, tickStyle.shorten(t.label, longestName))
		}
	}
	aside := p.y
	aside.ticks = p.aside
	for _, t := range aside.spaced(on.box.height(), figureStyle.size-1) {
		on.write(figureStyle, start, point{on.right + 16, on.at(0, t.at).y}, figureStyle.shorten(t.label, longestAside))
	}
	if !l.sharedX {
		on.write(axisStyle, middle, point{on.centre().x, on.bottom + below - titleRoom/2 - 4}, axisStyle.shorten(p.x.title, w))
	}
	if l.ownTitles {
		l.titleY(on.canvas, p.y.title, on.box)
	}
	p.draw(on)
}

const barGap, barWidth = 32, 24

func (r *ramp) labelWidth() float64 { return widest(tickStyle, slices.Concat(r.marked, r.ticks)) }

// drawShades makes the colour bar of rectangles, which both formats show alike. Each
// reaches the top, so that no seams show when an SVG is scaled.
func (r *ramp) drawShades(on plane) {
	for i := range shades + 1 {
		at := float64(i) / shades
		on.fill(r.colour(r.value(at)), between(on.at(0, r.value(max(0, at-0.5/shades))), on.at(1, r.high)))
	}
}

func (r *ramp) draw(s *canvas, b box) {
	on := plane{canvas: s, box: b, x: &axis{high: 1}, y: &r.axis}
	r.drawShades(on)
	for _, t := range r.labels(tickStyle.line() / b.height()) {
		at, st := on.at(1, t.at), tickStyle
		s.rule(pen{colour: grey, width: 1}, at, point{at.x + 5, at.y})
		st.bold = slices.Contains(r.marked, t)
		if st.bold {
			s.rule(whiskerPen, on.at(0, t.at), point{at.x + 5, at.y})
		}
		s.write(st, start, point{at.x + 10, at.y}, t.label)
	}
	beside := point{b.right + r.labelWidth() + titleRoom - 4, b.centre().y}
	s.slant(tickStyle, middle, beside, math.Pi/2, tickStyle.shorten(r.title, b.height()+40))
}

func (l *layout) height(width, panelHeight float64) float64 {
	return l.compose(&canvas{zoom: 1}, width, panelHeight)
}

// natural returns the size that suits the panels.
func (f *picture) natural() point {
	l := newLayout(f)
	width := math.Ceil(max(narrowest, min(broadest, l.besides()+float64(l.columns)*f.panel.x)))
	return point{width, math.Ceil(l.height(width, f.panel.y))}
}

// sized returns a picture's size in pixels, and how much its text and marks are enlarged.
// Where the frame sets the size, they shrink until the panels get a fair part of the room
// that suits them.
func (f *picture) sized() (size point, zoom float64) {
	frame, l, natural := f.figure.Frame, newLayout(f), f.natural()
	if frame.Width == 0 && frame.TextScale == 0 {
		return natural, 1
	}
	wanted := cmp.Or(frame.TextScale, 1)
	leastWidth := max(720, l.besides()+0.6*float64(l.columns)*min(f.panel.x, l.panelWidth(natural.x)))
	leastPanel := max(0.6*f.panel.y, min(f.panel.y, 240))
	if frame.Width == 0 {
		size.x = math.Ceil(max(natural.x, leastWidth*wanted))
		size.y = math.Ceil(wanted * l.height(size.x/wanted, max(leastPanel, f.panel.y/wanted)))
		return size, wanted
	}
	size = point{float64(frame.Width), float64(frame.Height)}
	zoom = min(size.x/leastWidth, wanted*max(1, min(size.x/natural.x, size.y/natural.y)))
	for l.height(size.x/zoom, leastPanel) > size.y/zoom {
		zoom *= 0.97
	}
	return size, zoom
}

func (f *picture) draw() *canvas {
	size, zoom := f.sized()
	l, width := newLayout(f), size.x/zoom
	s := &canvas{width: int(size.x), height: int(size.y), zoom: zoom}
	l.compose(s, width, (size.y/zoom-l.height(width, 0))/float64(l.rows))
	return s
}
