package chart

import (
	"math"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// An axis runs from low, at the left or bottom, to high, which may be the lesser.
type axis struct {
	title     string
	low, high float64
	ticks     []tick // in order
	grid      bool   // whether the ticks have lines
	names     bool   // whether its labels are slanted, and not skipped, when crowded
	log       bool   // whether equal ratios get equal lengths
	cut       bool   // whether the user set its ends, so that values may lie beyond them
}

type tick struct {
	at    float64
	label string
}

// fraction returns how far along the axis a value lies. One beyond an end is at that end.
func (a *axis) fraction(value float64) float64 {
	if a.log {
		return math.Log(a.clamp(value)/a.low) / math.Log(a.high/a.low)
	}
	return (a.clamp(value) - a.low) / (a.high - a.low)
}

// value is the inverse of fraction.
func (a *axis) value(fraction float64) float64 {
	if a.log {
		return a.low * math.Pow(a.high/a.low, fraction)
	}
	return a.low + fraction*(a.high-a.low)
}

// cutTo ends an axis at two limits.
func (a axis) cutTo(limits []float64) axis {
	a.low, a.high, a.cut = limits[0], limits[1], true
	slack := 1e-9 * math.Abs(a.high)
	a.ticks = slices.DeleteFunc(a.ticks, func(t tick) bool { return t.at < a.low-slack || t.at > a.high+slack })
	return a
}

// clamp returns the nearest value that lies on the axis.
func (a *axis) clamp(value float64) float64 {
	return max(min(a.low, a.high), min(max(a.low, a.high), value))
}

func (a *axis) equal(b *axis) bool { return a.title == b.title && slices.Equal(a.ticks, b.ticks) }

// widest returns the width of the longest label.
func widest(st style, ticks []tick) (w float64) {
	for _, t := range ticks {
		w = max(w, st.width(t.label))
	}
	return w
}

// spaced returns every nth tick, for the least round n that leaves each of them so much
// room on an axis of this length.
func (a *axis) spaced(length, room float64) []tick {
	for n := 1; ; n = int(roundStep(float64(n + 1))) {
		var kept []tick
		crowded := false
		for i := 0; i < len(a.ticks); i += n {
			kept = append(kept, a.ticks[i])
			crowded = crowded || i > 0 && a.distance(a.ticks[i], a.ticks[i-n])*length < room
		}
		if !crowded {
			return kept
		}
	}
}

// distance is a share of the axis's length.
func (a *axis) distance(s, t tick) float64 { return math.Abs(a.fraction(s.at) - a.fraction(t.at)) }

// roundStep returns the least of 1, 2 or 5 times a power of ten that is x or more.
func roundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= x*(1-1e-9) {
			return m * power
		}
	}
	return 10 * power
}

// Percent writes a rate to a tenth of a point, as axes and legends do.
func Percent(x float64) string { return words.Percent(math.Round(x*1000) / 1000) }

// wholePercent rounds a rate, but not to "never" or "always".
func wholePercent(x float64) string {
	switch {
	case x > 0 && x <= 0.005:
		return "<1%"
	case x >= 0.995 && x < 1:
		return ">99%"
	}
	return strconv.FormatFloat(100*x, 'f', 0, 64) + "%"
}

func steppedTicks(scale words.Scale, low, high, step float64) (ticks []tick) {
	factor, unit := 1.0, ""
	if scale.Rate {
		factor, unit = 100, "%"
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step*factor)-1e-9)))
	first := math.Ceil(low/step - 1e-6)
	for i := range int(math.Floor(high/step+1e-6)-first) + 1 {
		at := (first + float64(i)) * step
		label := strconv.FormatFloat(at*factor, 'f', decimals, 64)
		if decimals == 0 && math.Abs(at) < 1e15 {
			label = words.Count(int64(math.Round(at * factor)))
		} else if decimals == 0 || decimals > 8 {
			label = strconv.FormatFloat(at*factor, 'g', 10, 64)
		}
		ticks = append(ticks, tick{at, label + unit})
	}
	return ticks
}

// roundTicks returns up to eight, from low to high.
func roundTicks(scale words.Scale, low, high float64) []tick {
	return steppedTicks(scale, low, high, roundStep((high-low)/7))
}

// axisOver returns the axis that a figure asks for, over the values that it must show.
func axisOver(a answer.Axis, values extent) axis {
	switch {
	case a.Limits != nil && a.Log:
		return logAxis(a.Title, a.Scale, a.Limits[0], a.Limits[1]).cutTo(a.Limits)
	case a.Limits != nil:
		return axis{title: a.Title, grid: true, ticks: roundTicks(a.Scale, a.Limits[0], a.Limits[1])}.cutTo(a.Limits)
	case a.Places != nil:
		return placedAxis(a, values)
	case a.Log && values.least > 0 && !values.notPositive:
		return logAxis(a.Title, a.Scale, values.least, values.high)
	}
	return valueAxis(a.Title, a.Scale, values.low, values.high)
}

// placedAxis has no grid, and no tick beyond its places.
func placedAxis(a answer.Axis, values extent) axis {
	placed := axis{title: a.Title, low: values.low, high: values.high, log: a.Log}
	first, last := a.Places[0], a.Places[len(a.Places)-1]
	switch {
	case a.Labels != nil:
		for i, label := range a.Labels {
			placed.ticks = append(placed.ticks, tick{a.Places[i], label})
		}
		return placed
	case a.Log:
		placed.ticks = logAxis("", a.Scale, first, last).cutTo([]float64{first, last}).ticks
	default:
		step := max(a.Step, (values.high-values.low)/10, 1e-9*math.Abs(values.high))
		placed.ticks = steppedTicks(a.Scale, first, last, roundStep(step))
	}
	if len(placed.ticks) < 2 {
		placed.ticks = nil
		for _, at := range slices.Compact([]float64{first, last}) {
			placed.ticks = append(placed.ticks, tick{at, strconv.FormatFloat(at, 'g', 10, 64)})
		}
	}
	return placed
}

// valueAxis covers low to high, and ends at round numbers.
func valueAxis(title string, scale words.Scale, low, high float64) axis {
	if high-low <= 1e-9*math.Abs(high) {
		pad := max(1, math.Abs(high)/10)
		if scale.Rate {
			pad = 0.05
		}
		high += pad
		if low != 0 {
			low -= pad
		}
	}
	if scale.Rate {
		low, high = max(0, low), min(1, high)
	}
	step := roundStep((high - low) / 7)
	if scale.Rate && high-low > 0.7 {
		step = 0.25
	}
	low, high = math.Floor(low/step+1e-9)*step, math.Ceil(high/step-1e-9)*step
	return axis{title: title, low: low, high: high, ticks: steppedTicks(scale, low, high, step), grid: true}
}

// logAxis covers low to high, which are positive. Its ticks are at powers of ten,
// over a short range at 2 and 5 times them too, and over a very short one evenly spaced.
func logAxis(title string, scale words.Scale, low, high float64) axis {
	multiples := []float64{1}
	if high/low < 300 {
		multiples = []float64{1, 2, 5}
	}
	a := axis{title: title, low: low / 1.1, high: high * 1.1, grid: true, log: true}
	if high/low < 5 {
		a.ticks = roundTicks(scale, a.low, a.high)
		return a
	}
	for exponent := int(math.Floor(math.Log10(a.low))); math.Pow10(exponent) <= a.high; exponent++ {
		for _, multiple := range multiples {
			at := multiple * math.Pow10(exponent)
			if at >= a.low && at <= a.high {
				a.ticks = append(a.ticks, steppedTicks(scale, at, at, math.Pow10(exponent))...)
			}
		}
	}
	return a
}

// padded leaves room for symbols at the ends.
func (a axis) padded() axis {
	const share = 0.025
	if !a.cut {
		a.low, a.high = a.value(-share), a.value(1+share)
	}
	return a
}

// slotAxis has a slot one unit wide for each label, centred on its index, and at least one.
func slotAxis(source answer.Axis) axis {
	a := axis{title: source.Title, low: -0.5, high: float64(max(1, len(source.Labels))) - 0.5, names: !source.Numeric}
	for i, label := range source.Labels {
		a.ticks = append(a.ticks, tick{float64(i), label})
	}
	return a
}

// downwards puts the first slot at the top.
func (a axis) downwards() axis {
	a.low, a.high = a.high, a.low
	return a
}

// An extent is the range of some numbers. Its zero value has none.
type extent struct {
	low, high float64
	least     float64 // of those above 0, or else 0
	any       bool
	// notPositive says that a figure is 0 or less. Bounds and other numbers do not count.
	notPositive bool
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (e *extent) addInterval(in stats.Interval) {
	e.add(in.Low, in.Value, in.High)
	e.notPositive = e.notPositive || in.Value <= 0
}

// addAxis adds what an axis must show besides its figures.
func (e *extent) addAxis(a answer.Axis) {
	e.add(a.Covers...)
	e.add(a.Places...)
	if a.Reference != nil {
		e.add(a.Reference.Low, a.Reference.High)
	}
}

// add passes over what is not finite.
func (e *extent) add(values ...float64) {
	for _, v := range values {
		if !finite(v) {
			continue
		}
		if !e.any {
			e.low, e.high, e.any = v, v, true
		}
		e.low, e.high = min(e.low, v), max(e.high, v)
		if v > 0 && (e.least == 0 || v < e.least) {
			e.least = v
		}
	}
}
