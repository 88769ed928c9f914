package chart

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
)

// The lengths of a narrow drawing, in pixels. A phone shows it at about 0.7 of its size.
const (
	phoneWidth    = 480
	phoneMargin   = 4
	phoneName     = 170 // on the y axis, in up to phoneLines
	phoneLines    = 4
	phoneSmallest = 13 // of any text
)

// Narrow draws a figure for a phone: the panels one below another, and long names on several
// lines beside their marks. It leaves out the titles, the foot, and figures that do not fit, which
// the page gives as text.
func Narrow(f answer.Figure) Drawing {
	pic, s := paint(f), &canvas{width: phoneWidth, zoom: 1}
	// drawPanel is left with the x axis and the marks.
	l := &layout{picture: pic, sharedY: true}
	y := 0.0
	if len(pic.legend) > 0 {
		y = pic.drawLegend(s, phoneMargin, phoneWidth-phoneMargin, y) + 8
	}
	for _, p := range pic.panels {
		y = writeLines(s, panelStyle, start, p.title, y)
		if p.y.title != p.title {
			y = writeLines(s, detailStyle, start, p.y.title, y)
		}
		across := p.x.title
		p.title, p.x.title, p.aside = "", "", nil
		place := box{left: phoneMargin + min(phoneName, widest(tickStyle, p.y.ticks)) + 12, top: y + 12, right: phoneWidth - 24}
		place.bottom = place.top + pic.narrowHeight(&p.y, place.width())
		on := plane{canvas: s, box: place, x: &p.x, y: &p.y}
		below := p.x.depth(place.width())
		if p.x.names && place.width() < float64(len(p.x.ticks))*tickStyle.size/math.Sin(slant) {
			below = writeUpright(on)
			p.x.ticks = nil
		}
		l.drawPanel(&p, on, false, below)
		writeNames(on)
		y = writeLines(s, detailStyle, middle, across, place.bottom+below) + rowGap/2
	}
	if pic.ramp != nil {
		y = pic.ramp.drawLevel(s, box{40, y, phoneWidth - 40, y + barWidth/2})
	}
	s.labels = slices.DeleteFunc(s.labels, func(l label) bool { return l.style.size < phoneSmallest })
	s.height = int(math.Ceil(y))
	return s.drawing(printable(f.Title), printable(f.Alt))
}

// writeLines wraps a title to the drawing's width, and returns the y below it.
func writeLines(s *canvas, st style, a anchor, text string, y float64) float64 {
	const room = phoneWidth - 2*phoneMargin
	for _, line := range st.wrap(text, room, phoneLines) {
		s.write(st, a, point{phoneMargin + float64(a)*room, y + st.line()/2}, line)
		y += st.line()
	}
	return y
}

func nameLines(t tick) []string { return tickStyle.wrap(t.label, phoneName, phoneLines) }

// narrowHeight returns that of a panel with this y axis.
func (f *picture) narrowHeight(y *axis, width float64) float64 {
	if f.rigid {
		return width * f.panel.y / f.panel.x
	}
	if !y.names {
		return min(f.panel.y, 300)
	}
	slots, height := math.Abs(y.high-y.low), f.panel.y
	if f.ramp != nil {
		height = min(height, 56*slots)
	}
	for _, t := range y.ticks {
		if lines := len(nameLines(t)); lines > 1 {
			height = max(height, slots*(float64(lines)+0.6)*tickStyle.size)
		}
	}
	return height
}

// writeNames labels the y axis.
func writeNames(on plane) {
	for _, t := range on.y.spaced(on.box.height(), tickStyle.size) {
		lines := nameLines(t)
		for i, line := range lines {
			down := (float64(i) - float64(len(lines)-1)/2) * tickStyle.size
			on.write(tickStyle, end, point{on.left - 12, on.at(0, t.at).y + down}, line)
		}
	}
}

// writeUpright labels an x axis whose names are too close to slant, and returns their height.
func writeUpright(on plane) (height float64) {
	st := tickStyle
	st.size = max(phoneSmallest, min(st.size, 0.9*on.box.width()/float64(len(on.x.ticks))))
	for _, t := range on.x.spaced(on.box.width(), st.size) {
		name := st.shorten(t.label, longestSlant)
		on.slant(st, end, point{on.at(t.at, 0).x, on.bottom + 8}, math.Pi/2, name)
		height = max(height, st.width(name)+14)
	}
	return height
}

// drawLevel lays the colour bar on its side, and returns the y below its title.
func (r *ramp) drawLevel(s *canvas, b box) float64 {
	on := plane{canvas: s, box: b, x: &r.axis, y: &axis{high: 1}}
	r.drawShades(on.turn())
	for _, t := range r.labels((r.labelWidth() + 12) / b.width()) {
		s.write(tickStyle, middle, point{on.at(t.at, 0).x, b.bottom + 16}, t.label)
	}
	return writeLines(s, detailStyle, middle, r.title, b.bottom+30)
}
