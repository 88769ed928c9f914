package chart

import (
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
	magenta      = rgb(0xc4007a)
	neutral      = rgb(0xf7f5f0)
	bandColour   = translucent(green, 0.16)

	// categories is Okabe and Ito's palette for colour-blind readers, with grey for yellow.
	categories = []colour{blue, rgb(0xe69f00), green, rgb(0xcc79a7), rgb(0x56b4e9), orange, rgb(0x8a8f98), ink}

	gradients = map[string]gradient{
		diverging:  {rgb(0x9c4108), rgb(0xeb9544), rgb(0xfbcf9d), neutral, rgb(0xb5d6ea), rgb(0x62a6d2), rgb(0x154f8b)},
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

// mix goes a share t of the way from a to b.
func mix(a, b colour, t float64) colour {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + t*(float64(b)-float64(a)))) }
	return colour{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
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
	return mix(g[i], g[i+1], t-float64(i))
}

// A ramp colours both the tiles of a heat map and its colour bar.
type ramp struct {
	axis
	gradient string
	from, to float64           // the values at the gradient's ends, which may lie beyond the axis
	marked   []tick            // those that stand out: the target, or the ends of the goal
	goal     *answer.Reference // if set, the gradient's ends are distances from it
}

// shades is how many steps a ramp has. Tiles of one shade share a path in the SVG.
const shades = 100

func (r *ramp) colour(value float64) colour {
	value = r.clamp(value)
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

// newRamp centres on the matrix's target if that lies on its axis. Equal distances from
// the target then get equally strong colours.
func newRamp(m *answer.Matrix, low, high float64) *ramp {
	var a axis
	switch {
	case m.Log || m.Limits != nil:
		asked := answer.Axis{Title: m.Label, Scale: m.Scale, Limits: m.Limits, Log: m.Log}
		a = axisOver(asked, extent{low: low, high: high, least: low})
	case m.Goal != nil:
		return goalRamp(m, low, high)
	case m.Relative:
		reach := reachFrom(0, low, high)
		a = differenceAxis("points from fair", m.Scale, -reach, reach)
		return &ramp{axis: a, gradient: diverging, from: a.low, to: a.high, marked: []tick{{0, "fair"}}}
	case m.Target != 0:
		reach := reachFrom(m.Target, low, high)
		a = valueAxis(m.Label, m.Scale, m.Target-reach, m.Target+reach)
	case m.Scale.Rate || m.Board:
		a = valueAxis(m.Label, m.Scale, 0, high)
	default:
		a = valueAxis(m.Label, m.Scale, low, high)
	}
	if m.Log || m.Target == 0 || m.Target <= a.low || m.Target >= a.high {
		return &ramp{axis: a, gradient: sequential, from: a.low, to: a.high}
	}
	reach := max(m.Target-a.low, a.high-m.Target)
	return &ramp{
		axis: a, gradient: diverging, from: m.Target - reach, to: m.Target + reach,
		marked: []tick{{m.Target, Percent(m.Target)}},
	}
}

// labels returns the marked ticks, and then those others that keep a share of the bar's length apart.
func (r *ramp) labels(apart float64) (kept []tick) {
	for _, t := range slices.Concat(r.marked, r.ticks) {
		if !slices.ContainsFunc(kept, func(other tick) bool { return r.distance(t, other) < apart }) {
			kept = append(kept, t)
		}
	}
	return kept
}

// goalRamp is palest all through the goal, and grows stronger with the distance from it.
func goalRamp(m *answer.Matrix, low, high float64) *ramp {
	var values extent
	values.add(low, high, m.Goal.Low, m.Goal.High)
	r := &ramp{axis: valueAxis(m.Label, m.Scale, values.low, values.high), gradient: diverging, goal: m.Goal}
	r.to = max(m.Goal.Low-r.low, r.high-m.Goal.High, (r.high-r.low)/2)
	r.from = -r.to
	for _, end := range []float64{m.Goal.Low, m.Goal.High} {
		if finite(end) {
			r.marked = append(r.marked, tick{end, m.Scale.Rough(end)})
		}
	}
	return r
}
