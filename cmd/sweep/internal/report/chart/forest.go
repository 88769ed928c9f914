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
	values.addAxis(answer.Axis{Reference: data.Reference})
	longest := 1
	verdicts := map[stats.Verdict]bool{}
	for _, group := range data.Panels {
		longest = max(longest, len(group.Rows))
		for _, row := range group.Rows {
			values.addInterval(row.Interval)
			verdicts[row.Verdict] = true
			if row.Before != nil {
				values.add(*row.Before)
				f.addKeys(beforeKey, afterKey)
			}
		}
	}
	x := valueAxis(data.Axis, data.Scale, values.low, values.high)
	if !data.Plain {
		values.add(-data.Margin, data.Margin)
		x = differenceAxis(data.Axis, data.Scale, values.low, values.high)
	}
	for _, group := range data.Panels {
		title, names := rowNames(group.Rows)
		p := panel{
			title: group.Title, x: x.trimmed(values).padded(), y: slotAxis(answer.Axis{Title: title, Labels: names}).downwards(),
			draw: func(p plane) { drawForest(p.turn(), data, group.Rows) },
		}
		p.y.low = float64(longest) - 0.5
		p.y.grid = true // to lead the eye from a name to its mark
		for i, row := range group.Rows {
			p.aside = append(p.aside, tick{float64(i), row.Remark})
		}
		f.panels = append(f.panels, p)
	}
	f.legendTitle = data.Legend
	f.addVerdicts(verdicts)
	f.addKeys(referenceKey(data.Reference))
	if data.Margin > 0 {
		f.addKeys(key{label: "margin: ±" + data.Scale.Amount(data.Margin), swatch: bandColour})
	}
	f.columns = 1
	rows := float64(longest)
	f.panel = point{680, max(60, rows*max(30, min(48, 400/rows/float64(len(data.Panels)))))}
}

var (
	beforeKey = key{label: "before", pen: pen{colour: grey}, symbol: ring}
	afterKey  = key{label: "after", pen: pen{colour: blue, width: 2}, symbol: disc}
)

// trimmed gives up most of the room between some values and the round numbers at an axis's ends.
func (a axis) trimmed(values extent) axis {
	slack := (a.high - a.low) / 20
	if values.high-values.low < 4*slack {
		return a
	}
	a = a.cutTo([]float64{max(a.low, values.low-slack), min(a.high, values.high+slack)})
	a.cut = false
	return a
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
	p.reference(data.Reference)
	if !data.Plain {
		p.across(pen{colour: ink, width: 1}, 0)
	}
	for i, row := range rows {
		line := between(p.at(float64(i)-0.5, math.Inf(-1)), p.at(float64(i)+0.5, math.Inf(1)))
		line.left = 0 // with its name
		p.spot(line, row.Cell, row.From)
		if row.Before != nil {
			from := p.at(float64(i), *row.Before)
			p.line(pen{rule, 2, 4}, from, p.at(float64(i), row.Value))
			p.circle(pen{colour: white}, from, 6)
			p.symbol(ring, grey, from, 7)
		}
		k := cmp.Or(verdictKeys[row.Verdict], category(0))
		if !math.IsNaN(row.Low) && !math.IsNaN(row.High) {
			p.errorBar(pen{colour: k.pen.colour, width: 2}, float64(i), row.Interval)
		}
		if finite(row.Value) {
			p.symbol(k.symbol, k.pen.colour, p.at(float64(i), row.Value), 6)
		}
	}
}

// rowNames names some rows. Each name of a pair is shortened by itself, so that neither
// is lost. Where all are values of one fact, as in "hand = ace", that becomes the title.
func rowNames(rows []answer.ForestRow) (title string, names []string) {
	const joiner = " − "
	var from, less []string
	longest := 0.0
	for _, row := range rows {
		from, less = append(from, row.From), append(less, row.Less)
		longest = max(longest, tickStyle.width(row.Less))
	}
	title, from = withoutFact(from)
	room := longestName - tickStyle.width(joiner)
	all := tellApart(slices.Concat(from, less), room-min(room/2, longest))
	names = all[:len(rows)]
	for i, other := range all[len(rows):] {
		if other != "" {
			first := tickStyle.shorten(names[i], max(room/2, room-tickStyle.width(other)))
			names[i] = first + joiner + tickStyle.shorten(other, room-tickStyle.width(first))
		}
	}
	return title, names
}

func withoutFact(names []string) (fact string, values []string) {
	for _, name := range names {
		own, value, found := strings.Cut(name, " = ")
		if !found || values != nil && own != fact {
			return "", names
		}
		fact, values = own, append(values, value)
	}
	return fact, values
}
