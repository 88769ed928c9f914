package chart

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

var differenceKeys = []key{
	{label: string(stats.Better), pen: pen{colour: blue, width: 3}, symbol: triangle},
	{label: string(stats.Worse), pen: pen{colour: orange, width: 3}, symbol: diamond},
	{label: string(stats.Equivalent), pen: pen{colour: green, width: 3}, symbol: square},
	{label: string(stats.Undecided), pen: pen{colour: grey, width: 3}, symbol: ring},
}

// forestKey returns how a row with this verdict looks.
func forestKey(verdict stats.Verdict) key {
	for _, k := range differenceKeys {
		if k.label == string(verdict) {
			return k
		}
	}
	return key{pen: pen{colour: blue}, symbol: disc}
}

// rowNames names some rows. Each name of a pair is shortened by itself, so that neither
// is lost.
func rowNames(rows []answer.ForestRow) []string {
	const joiner = " − "
	if len(rows) == 0 {
		return nil
	}
	var from, less []string
	for _, row := range rows {
		from, less = append(from, row.From), append(less, row.Less)
	}
	room := longestName - tickStyle.width(joiner)
	longest := slices.MaxFunc(less, func(a, b string) int { return len(a) - len(b) })
	each := room - min(room/2, tickStyle.width(longest))
	all := tellApart(slices.Concat(from, less), each)
	names := all[:len(rows)]
	for i, other := range all[len(rows):] {
		if other != "" {
			first := tickStyle.shorten(names[i], max(room/2, room-tickStyle.width(other)))
			names[i] = first + joiner + tickStyle.shorten(other, room-tickStyle.width(first))
		}
	}
	return names
}

func differenceAxis(title string, scale words.Scale, values extent) axis {
	factor := 1.0
	if scale.Rate {
		factor = 100
	}
	x := valueAxis(title, words.Scale{}, values.low*factor, values.high*factor)
	x.low, x.high = x.low/factor, x.high/factor
	for i := range x.ticks {
		t := &x.ticks[i]
		t.at /= factor
		if t.at > 0 {
			t.label = "+" + t.label
		}
	}
	return x.padded()
}

func drawForest(p plane, data *answer.Forest, rows []answer.ForestRow) {
	if data.Margin > 0 {
		p.fill(bandColour, between(p.at(-data.Margin, p.y.low), p.at(data.Margin, p.y.high)))
	}
	if !data.Plain {
		from, to := p.upright(0)
		p.rule(pen{colour: ink, width: 1}, from, to)
	}
	for i, row := range rows {
		if math.IsNaN(row.Low) || math.IsNaN(row.High) {
			continue
		}
		k, y := forestKey(row.Verdict), float64(i)
		line := pen{colour: k.pen.colour, width: 2}
		low, high := p.at(p.x.clamp(row.Low), y), p.at(p.x.clamp(row.High), y)
		p.line(line, low, high)
		p.bound(line, low, row.Low)
		p.bound(line, high, row.High)
		if finite(row.Value) {
			p.symbol(k.symbol, k.pen.colour, p.at(row.Value, y), 5)
		}
	}
}

// bound ends a level line with a bar, or with an arrow if the bound is infinite.
func (s *canvas) bound(p pen, at point, value float64) {
	const half = 5
	x := at.x
	if !finite(value) {
		x -= math.Copysign(2*half, value)
	}
	s.line(p, point{x, at.y - half}, at, point{x, at.y + half})
}

func (f *picture) forest(data *answer.Forest) {
	var values extent
	if !data.Plain {
		values.add(-data.Margin, data.Margin)
	}
	longest := 1
	verdicts := map[string]bool{}
	for _, group := range data.Panels {
		p := panel{title: group.Title, draw: func(p plane) { drawForest(p, data, group.Rows) }}
		names := rowNames(group.Rows)
		for i, row := range group.Rows {
			p.aside = append(p.aside, tick{float64(i), row.Remark})
			values.add(row.Low, row.Value, row.High)
			verdicts[string(row.Verdict)] = true
		}
		p.y = slotAxis(answer.Axis{Labels: names}).downwards()
		f.panels = append(f.panels, p)
		longest = max(longest, len(names))
	}
	x := differenceAxis(data.Axis, data.Scale, values)
	if data.Plain {
		x = valueAxis(data.Axis, data.Scale, values.low, values.high).padded()
	}
	for i := range f.panels {
		f.panels[i].x = x
		f.panels[i].y.low = float64(longest) - 0.5
	}
	for _, k := range differenceKeys {
		if verdicts[k.label] {
			f.legend = append(f.legend, k)
		}
	}
	f.legendTitle = data.Legend
	if data.Margin > 0 {
		f.legend = append(f.legend, key{label: "margin: ±" + data.Scale.Amount(data.Margin), swatch: bandColour})
	}
	f.columns = 1
	f.panel = point{680, max(60, 30*float64(longest))}
}
