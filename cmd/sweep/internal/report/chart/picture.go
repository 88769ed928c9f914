package chart

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/stats"
)

// A picture is a figure that is ready to be laid out.
type picture struct {
	figure answer.Figure

	legendTitle string
	legend      []key
	ramp        *ramp // the colour bar, if any

	panels  []panel
	columns int   // of panels, or 0 for as many as fit
	panel   point // the size that suits each
	rigid   bool  // whether a panel keeps that size where there is more room
}

// paint hands a figure to the painter of its kind.
func paint(f answer.Figure) *picture {
	p := &picture{figure: f, columns: f.Frame.Columns}
	switch data := f.Data.(type) {
	case *answer.Curves:
		p.curves(data)
	case *answer.Bars:
		p.bars(data)
	case *answer.Matrix:
		p.matrix(data)
	case *answer.Forest:
		p.forest(data)
	}
	return p
}

type panel struct {
	title string
	x, y  axis
	aside []tick // figures to the right, placed on y
	draw  func(plane)
}

// panelSize returns the size of each of n panels of curves or upright bars.
func panelSize(n int) point {
	switch n {
	case 1:
		return point{1040, 520}
	case 2, 4:
		return point{580, 360}
	}
	return point{370, 270}
}

// A plane is a panel's place on the canvas.
type plane struct {
	*canvas
	box
	x, y *axis
	// turned exchanges x and y in all that is drawn, so that one function serves for an
	// upright bar and for a level one.
	turned bool
}

func (p plane) turn() plane {
	p.turned = !p.turned
	return p
}

// at takes values on the axes.
func (p plane) at(x, y float64) point {
	if p.turned {
		x, y = y, x
	}
	return point{p.left + p.x.fraction(x)*p.box.width(), p.bottom - p.y.fraction(y)*p.box.height()}
}

// moved goes so many pixels along x and y from a point.
func (p plane) moved(from point, x, y float64) point {
	if p.turned {
		return point{from.x + y, from.y - x}
	}
	return point{from.x + x, from.y - y}
}

// across draws a line from edge to edge at a value of y.
func (p plane) across(line pen, y float64) { p.rule(line, p.at(math.Inf(-1), y), p.at(math.Inf(1), y)) }

// reference draws one on y, if it is not nil.
func (p plane) reference(r *answer.Reference) {
	switch {
	case r == nil:
	case r.Low == r.High:
		p.across(targetPen, r.Low)
	default:
		p.fill(bandColour, between(p.at(math.Inf(-1), r.Low), p.at(math.Inf(1), r.High)))
		if r.Target != 0 {
			p.across(targetPen, r.Target)
		}
	}
}

// errorBar draws bounds on y. An infinite one gets an arrow in place of its cap.
func (p plane) errorBar(line pen, x float64, y stats.Interval) {
	const half = 5 // of a cap, in pixels
	p.line(line, p.at(x, y.Low), p.at(x, y.High))
	for _, bound := range []float64{y.Low, y.High} {
		tip, back := p.at(x, bound), 0.0
		if !finite(bound) {
			back = -math.Copysign(2*half, bound)
		}
		p.line(line, p.moved(tip, -half, back), tip, p.moved(tip, half, back))
	}
}

// addKeys adds to the legend those keys that have a label and are not there.
func (f *picture) addKeys(keys ...key) {
	for _, k := range keys {
		if k.label != "" && !slices.Contains(f.legend, k) {
			f.legend = append(f.legend, k)
		}
	}
}
