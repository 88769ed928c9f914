package chart

import (
	"cmp"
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
	if data.Form == answer.Upright && !b.values.cut {
		b.values.high = b.values.value(1.18) // for the figures
	}
	for _, source := range data.Panels {
		f.panels = append(f.panels, b.panel(source))
	}
	f.panel = b.panelSize(f.panels)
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

// draw takes a plane that has the groups on x.
func (b *barPainter) draw(p plane, entries []answer.Entry) {
	for _, e := range entries {
		at, half := b.slot(e)
		place := between(p.at(at-half, 0), p.at(at+half, e.Value))
		p.fill(b.colours[e.Y], place)
		p.spot(place, e.Cell, "")
		if e.Marked {
			p.rect(markPen, place)
		}
	}
	p.across(axisPen, 0)
	p.reference(b.data.Value.Reference)
	for _, e := range entries {
		at, _ := b.slot(e)
		p.errorBar(whiskerPen, at, e.Interval)
	}
}

// panel has the figures of level bars, or the remarks of stacked ones, beside it.
func (b *barPainter) panel(source answer.Panel) panel {
	p := panel{title: source.Title, x: b.values, y: slotAxis(b.data.Groups).downwards()}
	switch b.data.Form {
	case answer.Upright:
		p.x, p.y = slotAxis(b.data.Groups), b.values
		p.draw = func(p plane) {
			b.draw(p, source.Entries)
			b.writeAbove(p, source.Entries)
		}
	case answer.Stacked:
		p.draw = func(p plane) { b.drawStacks(p, source.Entries) }
	default:
		p.draw = func(p plane) { b.draw(p.turn(), source.Entries) }
	}
	for _, e := range source.Entries {
		text := e.Remark
		if b.data.Form == answer.Level && !b.data.HideValues {
			text = strings.TrimSpace(b.data.Value.Scale.Full(e.Interval) + " " + words.Verdict(e.Verdict))
		}
		if at, _ := b.slot(e); text != "" {
			p.aside = append(p.aside, tick{at, text})
		}
	}
	slices.SortFunc(p.aside, func(a, b tick) int { return cmp.Compare(a.at, b.at) })
	return p
}

// panelSize returns the size of each of some panels.
func (b *barPainter) panelSize(panels []panel) point {
	n, slots := len(panels), b.groups*(b.series+0.6)
	switch form := b.data.Form; {
	case form == answer.Upright:
		return point{max(panelSize(n).x, min(1500, max(28, 18*b.series)*b.groups)), panelSize(n).y}
	case form == answer.Level && n == 1:
		return point{700, max(90, slots*max(22, min(40, 420/slots)))}
	case form == answer.Level:
		return point{300, max(60, slots*22)}
	case panels[0].aside != nil:
		return point{640, b.groups * b.series * 34}
	case n == 1:
		return point{936, max(b.groups*32, min(320, b.groups*64))}
	case n > 12:
		return point{290, b.groups * 22}
	}
	return point{0.9 * panelSize(n).x, b.groups * 32}
}

// writeAbove gives upright bars their figures, if all of them fit.
func (b *barPainter) writeAbove(p plane, entries []answer.Entry) {
	_, half := b.slot(answer.Entry{})
	width := 2 * half * p.box.width() / b.groups
	crowded := func(e answer.Entry) bool {
		value, _, _ := b.data.Value.Scale.Split(e.Interval)
		return figureStyle.width(value) > width || p.at(0, max(0, e.High)).y-34 < p.top
	}
	if b.data.HideValues || slices.ContainsFunc(entries, crowded) {
		return
	}
	for _, e := range entries {
		at, _ := b.slot(e)
		top := p.at(at, max(0, e.High))
		value, spread, _ := b.data.Value.Scale.Split(e.Interval)
		if footStyle.width(spread) > width {
			spread = "" // the error bar shows it
		}
		reach := max(figureStyle.width(value), footStyle.width(spread)) / 2
		p.fill(white, box{top.x - reach, top.y - 38, top.x + reach, top.y - 4})
		p.write(figureStyle, middle, point{top.x, top.y - 29}, value)
		p.write(footStyle, middle, point{top.x, top.y - 12}, spread)
	}
}

// drawStacks takes entries that are shares.
func (b *barPainter) drawStacks(p plane, entries []answer.Entry) {
	reached := map[int]float64{} // by group
	for _, e := range entries {
		place := between(p.at(reached[e.X], float64(e.X)-0.42), p.at(reached[e.X]+e.Value, float64(e.X)+0.42))
		reached[e.X] += e.Value
		p.fill(b.colours[e.Y], place)
		text := wholePercent(e.Value)
		st := style{15, false, inkOn(b.colours[e.Y])}
		if !b.data.HideValues && st.width(text)+6 <= place.width() {
			p.write(st, middle, place.centre(), text)
		}
	}
}
