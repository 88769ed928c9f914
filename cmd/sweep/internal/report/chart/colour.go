package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
)

type colour = color.NRGBA

func rgb(hex uint32) colour {
	return colour{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

var (
	white, black = rgb(0xffffff), rgb(0)
	ink          = rgb(0x1c2430)
	grey         = rgb(0x59636f)
	rule         = rgb(0xaab1ba)
	faint        = rgb(0xe6e9ed)
	blue, orange = rgb(0x0072b2), rgb(0xd55e00)
	green        = rgb(0x009e73)

	// categories is Okabe and Ito's palette for colour-blind readers, with grey for yellow.
	categories = []colour{blue, rgb(0xe69f00), green, rgb(0xcc79a7), rgb(0x56b4e9), orange, rgb(0x8a8f98), ink}

	gradients = map[string]gradient{
		diverging:  {rgb(0x9c4108), rgb(0xeb9544), rgb(0xfbcf9d), rgb(0xf7f5f0), rgb(0xb5d6ea), rgb(0x62a6d2), rgb(0x154f8b)},
		sequential: {rgb(0xf4f8ee), rgb(0xbfe3c4), rgb(0x62bcc0), rgb(0x2a7db2), rgb(0x1b3478)},
	}
	// ordered is for lines, so none of it is pale.
	ordered = gradient{rgb(0xe69f00), rgb(0x5fb056), rgb(0x1f968b), rgb(0x33638d), rgb(0x440154)}
)

// The gradients of heat maps.
const diverging, sequential = "diverging", "sequential"

func translucent(c colour, alpha float64) colour {
	c.A = uint8(255 * alpha)
	return c
}

func blend(a, b colour, t float64) colour {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + t*(float64(b)-float64(a)))) }
	return colour{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
}

// luminance is as WCAG 2 defines it.
func luminance(c colour) float64 {
	linear := func(v uint8) float64 {
		x := float64(v) / 255
		if x <= 0.04045 {
			return x / 12.92
		}
		return math.Pow((x+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

// inkOn returns black or white. It turns to white a little before the contrast
// ratios meet, since black is the harder to read on a strong colour.
func inkOn(background colour) colour {
	if luminance(background) > 0.21 {
		return black
	}
	return white
}

// A gradient has evenly spaced stops.
type gradient []colour

// at takes t from 0 to 1.
func (g gradient) at(t float64) colour {
	t = max(0, min(1, t)) * float64(len(g)-1)
	i := min(int(t), len(g)-2)
	return blend(g[i], g[i+1], t-float64(i))
}

// A ramp colours both the tiles of a heat map and its colour bar.
type ramp struct {
	axis
	gradient string
	from, to float64           // the values at the gradient's ends, which may lie beyond the axis
	marked   []float64         // the ticks that stand out: the target, or the ends of the goal
	goal     *answer.Reference // if set, the gradient's ends are distances from it
}

// shades is how many steps a ramp has. Tiles of one shade share a path in the SVG.
const shades = 100

func (r *ramp) colour(value float64) colour {
	if r.cut {
		value = r.clamp(value)
	}
	if r.goal != nil {
		value -= max(r.goal.Low, min(r.goal.High, value))
	}
	span := axis{low: r.from, high: r.to, log: r.log}
	return gradients[r.gradient].at(math.Round(span.fraction(value)*shades) / shades)
}

// reachFrom returns how far values stray from a centre, in whole tenths and at least one.
func reachFrom(centre, low, high float64) float64 {
	return max(0.1, math.Ceil(max(high-centre, centre-low)*10-1e-9)/10)
}

// newRamp centres on the quantity's target if it has one. Equal distances from
// the target then get equally strong colours.
func newRamp(q *quantity, low, high float64) *ramp {
	if q.log || q.limits != nil {
		return chosenRamp(q, low, high)
	}
	if q.goal != nil {
		return goalRamp(q, low, high)
	}
	if q.relative {
		reach := reachFrom(0, low, high)
		r := &ramp{axis: axis{title: "points from fair", low: -reach, high: reach}, gradient: diverging, from: -reach, to: reach}
		for _, at := range []float64{-reach, -reach / 2, reach / 2, reach} {
			r.ticks = append(r.ticks, tick{at, fmt.Sprintf("%+.0f", 100*at)})
		}
		r.ticks = append(r.ticks, tick{0, "fair"})
		return r
	}
	if q.target == 0 {
		if q.Rate || q.fromZero {
			low = 0
		}
		a := valueAxis(q.label, q.Scale, low, high)
		return &ramp{axis: a, gradient: sequential, from: a.low, to: a.high}
	}
	reach := reachFrom(q.target, low, high)
	if reach > 0.35 {
		reach = max(reach, 0.5)
	}
	r := &ramp{gradient: diverging, from: q.target - reach, to: q.target + reach, marked: []float64{q.target}}
	r.axis = axis{title: q.label, low: max(0, r.from), high: min(1, r.to), ticks: []tick{{q.target, percent(q.target)}}}
	step := (r.high - r.low) / 4
	if r.high-r.low < 1 {
		step = roundStep(step / 2)
	}
	for _, t := range steppedTicks(q.Scale, r.low, r.high, step) {
		if math.Abs(t.at-q.target) > 0.6*step {
			r.ticks = append(r.ticks, t)
		}
	}
	return r
}

// goalRamp is palest all through the goal, and grows stronger with the distance from it.
func goalRamp(q *quantity, low, high float64) *ramp {
	var values extent
	values.add(low, high, q.goal.Low, q.goal.High)
	r := &ramp{axis: valueAxis(q.label, q.Scale, values.low, values.high), gradient: diverging, goal: q.goal}
	r.to = max(q.goal.Low-r.low, r.high-q.goal.High, (r.high-r.low)/2)
	r.from = -r.to
	var ends []tick // first, since a label that comes later gives way
	for _, end := range []float64{q.goal.Low, q.goal.High} {
		if finite(end) {
			r.marked, ends = append(r.marked, end), append(ends, tick{end, q.Rough(end)})
		}
	}
	r.ticks = append(ends, r.ticks...)
	return r
}

// chosenRamp is for a plot that sets its own scale. It centres on the target only if
// that lies within its limits.
func chosenRamp(q *quantity, low, high float64) *ramp {
	a := q.scaled(extent{low: low, high: high, least: low})
	if q.log || q.target == 0 || q.target <= a.low || q.target >= a.high {
		return &ramp{axis: a, gradient: sequential, from: a.low, to: a.high}
	}
	reach := max(q.target-a.low, a.high-q.target)
	a.ticks = slices.DeleteFunc(a.ticks, func(t tick) bool { return t.label == percent(q.target) })
	a.ticks = slices.Insert(a.ticks, 0, tick{q.target, percent(q.target)})
	return &ramp{axis: a, gradient: diverging, from: q.target - reach, to: q.target + reach, marked: []float64{q.target}}
}
