package chart

import (
	"slices"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

var differenceKeys = []key{
	{label: string(stats.Better), pen: pen{colour: blue, width: 3}, symbol: triangle},
	{label: string(stats.Worse), pen: pen{colour: orange, width: 3}, symbol: diamond},
	{label: string(stats.Equivalent), pen: pen{colour: green, width: 3}, symbol: square},
	{label: string(stats.Undecided), pen: pen{colour: grey, width: 3}, symbol: ring},
}

// pairName shortens each name, so that neither is lost.
func pairName(d answer.ForestRow) string {
	const joiner = " − "
	room := longestName - tickStyle.width(joiner)
	a := tickStyle.shorten(d.From, max(room/2, room-tickStyle.width(d.Less)))
	return a + joiner + tickStyle.shorten(d.Less, room-tickStyle.width(a))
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
		if t.at /= factor; t.at > 0 {
			t.label = "+" + t.label
		}
	}
	return x.padded()
}

func drawDifferences(p plane, differences []answer.ForestRow, margin float64) {
	p.fill(bandColour, between(p.at(-margin, p.y.low), p.at(margin, p.y.high)))
	from, to := p.upright(0)
	p.rule(pen{colour: ink, width: 1}, from, to)
	for i, d := range differences {
		k, y := differenceKeys[slices.IndexFunc(differenceKeys, func(k key) bool { return k.label == string(d.Verdict) })], float64(i)
		p.whisker(pen{colour: k.pen.colour, width: 2}, p.at(d.Low, y), p.at(d.High, y), true)
		p.symbol(k.symbol, k.pen.colour, p.at(d.Value, y), 5)
	}
}

func (m *maker) forest(f *figure, data *answer.Forest) {
	var values extent
	values.add(-data.Margin, data.Margin)
	longest := 0
	verdicts := map[string]bool{}
	for _, group := range data.Panels {
		p := panel{title: group.Title, draw: func(p plane) { drawDifferences(p, group.Rows, data.Margin) }}
		var names []string
		for i, row := range group.Rows {
			names = append(names, pairName(row))
			p.aside = append(p.aside, tick{float64(i), row.Remark})
			values.add(row.Low, row.High)
			verdicts[string(row.Verdict)] = true
		}
		p.y = slotAxis("", names).downwards()
		f.panels = append(f.panels, p)
		longest = max(longest, len(names))
	}
	x := differenceAxis(data.Axis, data.Scale, values)
	for i := range f.panels {
		f.panels[i].x, f.panels[i].y.low = x, float64(longest)-0.5
	}
	for _, k := range differenceKeys {
		if verdicts[k.label] {
			f.legend = append(f.legend, k)
		}
	}
	f.legendTitle = data.Legend
	f.legend = append(f.legend, key{label: "margin: ±" + data.Scale.Amount(data.Margin), swatch: bandColour})
	f.columns, f.panel = 1, point{680, max(60, 30*float64(longest))}
}
