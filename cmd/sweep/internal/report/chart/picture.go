package chart

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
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
}

// at takes values on the axes.
func (p plane) at(x, y float64) point {
	return point{p.left + p.x.fraction(x)*p.box.width(), p.bottom - p.y.fraction(y)*p.box.height()}
}

// level and upright return the ends of the line across the panel at a value.
func (p plane) level(y float64) (point, point)   { return p.at(p.x.low, y), p.at(p.x.high, y) }
func (p plane) upright(x float64) (point, point) { return p.at(x, p.y.low), p.at(x, p.y.high) }

// reference draws a reference, which may be nil, on an axis. across is level or upright.
func (p plane) reference(r *answer.Reference, on *axis, across func(float64) (point, point)) {
	if r == nil {
		return
	}
	from, _ := across(on.clamp(r.Low))
	_, to := across(on.clamp(r.High))
	if r.Low == r.High {
		p.rule(targetPen, from, to)
		return
	}
	p.fill(bandColour, between(from, to))
	if r.Target != 0 {
		from, to = across(r.Target)
		p.rule(targetPen, from, to)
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
