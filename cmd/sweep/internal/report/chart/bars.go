package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// A barPainter paints the panels of one figure of bars.
type barPainter struct {
	data           *answer.Bars
	colours        []colour // by series
	groups, series float64  // how many, and at least 1
	values         axis
}

func (f *picture) bars(data *answer.Bars) {
	b := &barPainter{
		data:   data,
		groups: float64(max(1, len(data.Groups.Labels))),
		series: float64(max(1, len(data.Series.Labels))),
		values: axisOver(data.Value, barExtent(data)),
	}
	keys := seriesKeys(data.Series)
	if keys == nil {
		keys = []key{category(0)}
	}
	f.legendTitle = data.Series.Title
	for i, k := range keys {
		if i < len(data.Colours) {
			k = category(data.Colours[i])
		}
		b.colours = append(b.colours, mix(k.pen.colour, white, 0.3))
		f.addKeys(key{label: keys[i].label, swatch: b.colours[i]})
	}
	f.addKeys(referenceKey(data.Value.Reference))
	switch data.Form {
	case answer.Upright:
		b.upright(f)
	case answer.Stacked:
		b.stacked(f)
	default:
		b.level(f)
	}
}

// barExtent covers 0 and every interval, or the length of every stack.
func barExtent(data *answer.Bars) (values extent) {
	values.add(0)
	values.addAxis(data.Value)
	for _, source := range data.Panels {
		reached := map[int]float64{} // by group
		for _, e := range source.Entries {
			if data.Form == answer.Stacked {
				reached[e.X] += e.Value
				values.add(reached[e.X])
			} else {
				values.addInterval(e.Interval)
			}
		}
	}
	return values
}

// slot returns the middle of an entry's bar, and half its breadth, on the axis of groups.
func (b *barPainter) slot(e answer.Entry) (at, half float64) {
	pitch := 1 / (b.series + 0.6)
	return float64(e.X) + (float64(e.Y)-(b.series-1)/2)*pitch, 0.46 * pitch
}

// levelPanel starts a panel of level or stacked bars, with what is written beside each entry.
func (b *barPainter) levelPanel(source answer.Panel, beside func(answer.Entry) string) panel {
	p := panel{title: source.Title, x: b.values, y: slotAxis(b.data.Groups).downwards()}
	for _, e := range source.Entries {
		if text := beside(e); text != "" {
			at, _ := b.slot(e)
			p.aside = append(p.aside, tick{at, text})
		}
	}
	slices.SortFunc(p.aside, func(a, b tick) int { return cmp.Compare(a.at, b.at) })
	return p
}

// bar fills an entry's box.
func (b *barPainter) bar(p plane, e answer.Entry, place box) {
	p.fill(b.colours[e.Y], place)
	if e.Marked {
		p.rect(markPen, place)
	}
}

func (b *barPainter) level(f *picture) {
	slots := b.groups * (b.series + 0.6)
	f.panel = point{700, max(90, slots*max(22, min(40, 420/slots)))}
	if len(b.data.Panels) > 1 {
		f.panel = point{300, max(60, slots*22)}
	}
	for _, source := range b.data.Panels {
		next := b.levelPanel(source, func(e answer.Entry) string {
			if b.data.HideValues {
				return ""
			}
			return strings.TrimSpace(b.data.Value.Scale.Full(e.Interval) + " " + words.Verdict(e.Verdict))
		})
		next.draw = func(p plane) {
			for _, e := range source.Entries {
				at, half := b.slot(e)
				b.bar(p, e, between(p.at(0, at-half), p.at(e.Value, at+half)))
			}
			from, to := p.upright(0)
			p.rule(axisPen, from, to)
			p.reference(b.data.Value.Reference, p.x, p.upright)
			for _, e := range source.Entries {
				at, _ := b.slot(e)
				p.whisker(whiskerPen, p.at(p.x.clamp(e.Low), at), p.at(p.x.clamp(e.High), at), true)
			}
		}
		f.panels = append(f.panels, next)
	}
}

func (b *barPainter) upright(f *picture) {
	y := b.values
	if !y.cut {
		y.high = y.value(1.18) // for the figures
	}
	f.panel = panelSize(len(b.data.Panels))
	f.panel.x = max(f.panel.x, min(1500, max(28, 18*b.series)*b.groups))
	for _, source := range b.data.Panels {
		draw := func(p plane) { b.drawUpright(p, source.Entries) }
		f.panels = append(f.panels, panel{title: source.Title, x: slotAxis(b.data.Groups), y: y, draw: draw})
	}
}

// drawUpright writes the figures above the bars only if all of them fit.
func (b *barPainter) drawUpright(p plane, entries []answer.Entry) {
	labelled := !b.data.HideValues
	for _, e := range entries {
		at, half := b.slot(e)
		place := between(p.at(at-half, 0), p.at(at+half, e.Value))
		b.bar(p, e, place)
		value, _, _ := b.data.Value.Scale.Split(e.Interval)
		if figureStyle.width(value) > place.width() || p.at(at, max(0, e.High)).y-34 < p.top {
			labelled = false
		}
	}
	from, to := p.level(0)
	p.rule(axisPen, from, to)
	p.reference(b.data.Value.Reference, p.y, p.level)
	for _, e := range entries {
		at, half := b.slot(e)
		p.whisker(whiskerPen, p.at(at, p.y.clamp(e.Low)), p.at(at, p.y.clamp(e.High)), false)
		if labelled {
			top := p.at(at, max(0, e.High))
			value, spread, _ := b.data.Value.Scale.Split(e.Interval)
			if footStyle.width(spread) > 2*(p.at(at+half, 0).x-top.x) {
				spread = "" // the error bar shows it
			}
			reach := max(figureStyle.width(value), footStyle.width(spread)) / 2
			p.fill(white, box{top.x - reach, top.y - 38, top.x + reach, top.y - 4})
			p.write(figureStyle, middle, point{top.x, top.y - 29}, value)
			p.write(footStyle, middle, point{top.x, top.y - 12}, spread)
		}
	}
}

func (b *barPainter) stacked(f *picture) {
	for _, source := range b.data.Panels {
		next := b.levelPanel(source, func(e answer.Entry) string { return e.Remark })
		next.draw = func(p plane) { b.drawStacks(p, source.Entries) }
		f.panels = append(f.panels, next)
	}
	switch n := len(f.panels); {
	case f.panels[0].aside != nil:
		f.panel = point{640, b.groups * b.series * 34}
	case n == 1:
		f.panel = point{936, max(b.groups*32, min(320, b.groups*64))}
	case n > 12:
		f.panel = point{290, b.groups * 22}
	default:
		f.panel = point{0.9 * panelSize(n).x, b.groups * 32}
	}
}

// drawStacks takes entries that are shares.
func (b *barPainter) drawStacks(p plane, entries []answer.Entry) {
	reached := map[int]float64{} // by group
	for _, e := range entries {
		if e.Value == 0 {
			continue
		}
		place := between(p.at(reached[e.X], float64(e.X)-0.42), p.at(reached[e.X]+e.Value, float64(e.X)+0.42))
		reached[e.X] += e.Value
		b.bar(p, e, place)
		text := fmt.Sprintf("%.0f%%", 100*e.Value)
		if e.Value >= 0.995 && e.Value < 1 {
			text = ">99%"
		}
		st := style{15, false, inkOn(b.colours[e.Y])}
		if !b.data.HideValues && st.width(text)+6 <= place.width() {
			p.write(st, middle, place.centre(), text)
		}
	}
}
