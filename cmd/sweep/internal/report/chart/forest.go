package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// forest paints intervals one below another. Its panels have the same axes.
func (f *picture) forest(data *answer.Forest) {
	var values extent
	longest := 1
	verdicts := map[stats.Verdict]bool{}
	for _, group := range data.Panels {
		longest = max(longest, len(group.Rows))
		for _, row := range group.Rows {
			values.addInterval(row.Interval)
			verdicts[row.Verdict] = true
		}
	}
	x := valueAxis(data.Axis, data.Scale, values.low, values.high)
	if !data.Plain {
		x = differenceAxis(data.Axis, data.Scale, min(values.low, -data.Margin), max(values.high, data.Margin))
	}
	for _, group := range data.Panels {
		p := panel{
			title: group.Title, x: x.padded(), y: slotAxis(answer.Axis{Labels: rowNames(group.Rows)}).downwards(),
			draw: func(p plane) { drawForest(p.turn(), data, group.Rows) },
		}
		p.y.low = float64(longest) - 0.5
		for i, row := range group.Rows {
			p.aside = append(p.aside, tick{float64(i), row.Remark})
		}
		f.panels = append(f.panels, p)
	}
	f.legendTitle = data.Legend
	f.addVerdicts(verdicts)
	if data.Margin > 0 {
		f.addKeys(key{label: "margin: ±" + data.Scale.Amount(data.Margin), swatch: bandColour})
	}
	f.columns = 1
	f.panel = point{680, max(60, 30*float64(longest))}
}

// differenceAxis has signs, and gives rates in points.
func differenceAxis(title string, scale words.Scale, low, high float64) axis {
	if low == high && scale.Rate {
		low, high = -0.01, 0.01
	}
	x := valueAxis(title, words.Scale{}, low, high)
	x.ticks = steppedTicks(scale, x.low, x.high, x.ticks[1].at-x.ticks[0].at)
	for i := range x.ticks {
		t := &x.ticks[i]
		t.label = strings.TrimSuffix(t.label, "%")
		if t.at > 0 {
			t.label = "+" + t.label
		}
	}
	return x
}

// drawForest takes a plane that has the rows on x.
func drawForest(p plane, data *answer.Forest, rows []answer.ForestRow) {
	if data.Margin > 0 {
		p.reference(&answer.Reference{Low: -data.Margin, High: data.Margin})
	}
	if !data.Plain {
		p.across(pen{colour: ink, width: 1}, 0)
	}
	for i, row := range rows {
		line := between(p.at(float64(i)-0.5, math.Inf(-1)), p.at(float64(i)+0.5, math.Inf(1)))
		line.left = 0 // with its name
		p.spot(line, row.Cell, row.From)
		k := cmp.Or(verdictKeys[row.Verdict], category(0))
		if !math.IsNaN(row.Low) && !math.IsNaN(row.High) {
			p.errorBar(pen{colour: k.pen.colour, width: 2}, float64(i), row.Interval)
		}
		if finite(row.Value) {
			p.symbol(k.symbol, k.pen.colour, p.at(float64(i), row.Value), 5)
		}
	}
}

// rowNames names some rows. Each name of a pair is shortened by itself, so that neither
// is lost.
func rowNames(rows []answer.ForestRow) []string {
	const joiner = " − "
	var from, less []string
	longest := 0.0
	for _, row := range rows {
		from, less = append(from, row.From), append(less, row.Less)
		longest = max(longest, tickStyle.width(row.Less))
	}
	room := longestName - tickStyle.width(joiner)
	all := tellApart(slices.Concat(from, less), room-min(room/2, longest))
	names := all[:len(rows)]
	for i, other := range all[len(rows):] {
		if other != "" {
			first := tickStyle.shorten(names[i], max(room/2, room-tickStyle.width(other)))
			names[i] = first + joiner + tickStyle.shorten(other, room-tickStyle.width(first))
		}
	}
	return names
}
