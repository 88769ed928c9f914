package chart

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// A quantity is the figure that a chart shows for each row.
type quantity struct {
	words.Scale
	name, label string
	of          func(*summary.Row) (stats.Interval, bool)
	target      float64 // the fair value, or 0 if there is not just one
	relative    bool    // whether each cell has a fair value of its own
	hidden      bool    // whether to leave figures off tiles and bars
	exact       bool    // whether the figures come without intervals
	fromZero    bool    // whether colours start at 0, as those of rates do

	// These are for an [experiment.PlotScale].
	limits    []float64
	log, logX bool
	tied      string // replaces the sentence for when no interval has a width

	// These are for an [answer.CellMap].
	tolerance float64
	goal      *answer.Reference
	worstOf   func(*summary.Row) string
	verdict   func(*summary.Row) stats.Verdict
}

func (m *maker) quantity(measure experiment.Measure) *quantity {
	q := &quantity{
		Scale: measure.Scale(), name: m.e.MeasureName(measure), label: m.e.MeasureLabel(m.e.Side, measure),
		of: func(row *summary.Row) (stats.Interval, bool) { return m.Interval(row, measure) },
	}
	if measure == winRate || measure == score {
		q.target, q.relative = m.fair.Target, m.fair.Relative
	}
	return q
}

// known returns the rows that have a value.
func (q *quantity) known(rows []*summary.Row) []*summary.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row *summary.Row) bool { _, ok := q.of(row); return !ok })
}

// A table has the figures of one chart, by panel and level.
type table struct {
	*quantity
	x, y   dimension
	facets []facet
}

type facet struct {
	title string
	data  []datum // by y, then x
}

type datum struct {
	stats.Interval
	x, y    int
	target  float64 // the cell's own
	verdict stats.Verdict
	worstOf string
}

func (t *table) all() iter.Seq[datum] {
	return func(yield func(datum) bool) {
		for _, f := range t.facets {
			for _, d := range f.data {
				if !yield(d) {
					return
				}
			}
		}
	}
}

// tabulate returns a slice's figures, and a figure with all but its panels.
func (m *maker) tabulate(s slice, q *quantity, kind string) (*table, *figure) {
	t := &table{quantity: q, x: s.x, y: s.y}
	for _, rows := range s.groups {
		f := facet{title: settings(rows[0], s.facets...)}
		for _, row := range rows {
			f.data = append(f.data, m.datum(q, row, s.x.level(row), s.y.level(row)))
		}
		slices.SortFunc(f.data, func(a, b datum) int { return cmp.Or(a.y-b.y, a.x-b.x) })
		t.facets = append(t.facets, f)
	}
	by := s.by()
	if by != "" && strings.Contains(q.label, " by ") {
		by = "," + by
	}
	f := m.figure(s, q.name, q.label+by)
	f.details = append(f.details, m.intervals(t))
	f.alt = m.describe(kind, s, q)
	return t, f
}

func (m *maker) datum(q *quantity, row *summary.Row, x, y int) datum {
	d := datum{x: x, y: y, target: m.e.Target(row.Cell)}
	d.Interval, _ = q.of(row)
	if q.verdict != nil {
		d.verdict = q.verdict(row)
	}
	if q.worstOf != nil {
		d.worstOf = q.worstOf(row)
	}
	return d
}

// figure starts a chart of a slice.
func (m *maker) figure(s slice, name, title string) *figure {
	var games extent
	for _, row := range s.rows {
		games.add(float64(row.Games))
	}
	each := " a cell."
	if len(s.rows) == 1 {
		each = "."
	}
	f := m.blank(name, title, s.rows)
	f.details, f.omitted, f.columns = append(f.details, counted(games, "game")+each), s.omitted, s.columns()
	if s.detail != "" {
		f.details = append(f.details, s.detail)
	}
	return f
}

// blank starts any chart. Its foot has what the rows have in common.
func (m *maker) blank(name, title string, rows []*summary.Row) *figure {
	foot := []string{brief(m.e.Game.Name)}
	for i := range m.e.Keys {
		if len(rows) == 0 {
			break
		}
		a := &m.e.Keys[i]
		value := a.Value(rows[0].Cell.At)
		if value.String() != "" && !slices.ContainsFunc(rows, func(row *summary.Row) bool { return a.Value(row.Cell.At) != value }) {
			foot = append(foot, brief(a.Name)+"="+brief(value.String()))
		}
	}
	origin := fmt.Sprint("seed ", m.e.Seed)
	if m.e.Imported {
		origin = "imported"
	}
	f := &figure{name: name, heading: m.e.Title, title: words.Capital(title), foot: strings.Join(append(foot, origin), " · ")}
	if m.answer.Unfinished {
		f.details = []string{fmt.Sprintf("Unfinished run, with games in %s of %s.", words.Count(len(m.Rows)), words.Plural(len(m.e.Cells), "cell"))}
	}
	return f
}

// counted returns "500 games" or "500 to 2,000 games".
func counted(n extent, noun string) string { return words.Span(int64(n.low), int64(n.high), noun) }

// intervals bounds them all, for the figures that have no room for their own.
func (m *maker) intervals(t *table) string {
	var radius float64
	for d := range t.all() {
		radius = max(radius, d.Radius())
	}
	scale, level := t.Scale, words.Percent(m.e.Confidence)
	if radius == 0 {
		return cmp.Or(t.tied, "No cell has two games that differ in this, so there is no "+level+" interval to show.")
	}
	unit := math.Pow(10, math.Floor(math.Log10(radius))-1)
	if scale.Rate && radius > 0.001 {
		unit = max(unit, 0.001) // as the figures have it
	}
	roundedUp, _ := strconv.ParseFloat(strconv.FormatFloat(math.Ceil(radius/unit)*unit, 'g', 2, 64), 64)
	if t.verdict != nil {
		return fmt.Sprintf("All bounds hold at once, with %s confidence, and are ±%s or less.", level, scale.Amount(roundedUp))
	}
	return fmt.Sprintf("The %s intervals are ±%s or less.", level, scale.Amount(roundedUp))
}

// describe is a chart's alternative text.
func (m *maker) describe(kind string, s slice, q *quantity) string {
	value := func(row *summary.Row) stats.Interval { in, _ := q.of(row); return in }
	byValue := func(a, b *summary.Row) int { return cmp.Compare(value(a).Value, value(b).Value) }
	low, high := slices.MinFunc(s.rows, byValue), slices.MaxFunc(s.rows, byValue)
	opening := fmt.Sprintf("%s of the %s%s", kind, q.label, s.by())
	if low == high {
		return fmt.Sprintf("%s: %s in %s.", opening, q.Full(value(low)), words.Plural(low.Games, "game"))
	}
	all := slices.Concat([]dimension{s.x, s.y}, s.facets)
	return fmt.Sprintf("%s, from %s at %s to %s at %s.", opening, q.Full(value(low)), settings(low, all...), q.Full(value(high)), settings(high, all...))
}

// valueAxis covers every interval, the target and its tolerance, and the values given.
func (t *table) valueAxis(also ...float64) axis {
	var e extent
	e.add(also...)
	for d := range t.all() {
		e.add(d.Low, d.Value, d.High)
	}
	if t.target > 0 {
		e.add(t.target-max(0.02, t.tolerance), t.target+max(0.02, t.tolerance))
	}
	if t.goal != nil {
		e.add(t.goal.Low, t.goal.High)
	}
	return t.scaled(e)
}

var bandColour = translucent(green, 0.16)

// drawTarget draws the goal, or the fair value and its tolerance. ends returns the
// two ends of the line at a value on the axis.
func (q *quantity) drawTarget(p plane, on *axis, ends func(value float64) (point, point)) {
	drawReference(p, q.goal, on, ends)
	if q.target == 0 || on.clamp(q.target) != q.target {
		return
	}
	if q.tolerance > 0 {
		low, _ := ends(max(0, q.target-q.tolerance))
		_, high := ends(min(1, q.target+q.tolerance))
		p.fill(bandColour, between(low, high))
	}
	from, to := ends(q.target)
	p.rule(targetPen, from, to)
}

func (p plane) level(y float64) (point, point)   { return p.at(p.x.low, y), p.at(p.x.high, y) }
func (p plane) upright(x float64) (point, point) { return p.at(x, p.y.low), p.at(x, p.y.high) }

func (q *quantity) targetKeys() []key {
	if q.goal != nil {
		return []key{referenceKey(q.goal)}
	}
	if q.target == 0 || q.limits != nil && (q.target < q.limits[0] || q.target > q.limits[1]) {
		return nil
	}
	k := key{label: "fair: " + percent(q.target), pen: targetPen}
	if q.tolerance > 0 {
		k.label, k.swatch = k.label+" ±"+q.Amount(q.tolerance), bandColour
	}
	return []key{k}
}

// category returns how the nth of some series looks, where they have no order.
func category(n int) key {
	return key{pen: pen{colour: categories[n%len(categories)], width: 3}, symbol: disc + symbol(n%4)}
}

// seriesKeys returns how each level of a series looks.
func seriesKeys(d dimension) (keys []key) {
	for level := range d.size() {
		k := category(level)
		if d.numeric() && d.size() > 2 {
			k.pen.colour = ordered.at(float64(level) / float64(d.size()-1))
		}
		if d.labels != nil {
			k.label = d.labels[level]
		}
		keys = append(keys, k)
	}
	return keys
}

// addSeries puts a series first in the legend, unless it is the zero dimension.
func (f *figure) addSeries(d dimension, keys []key) {
	if d.labels != nil {
		f.legendTitle, f.legend = d.name, slices.Concat(keys, f.legend)
	}
}

// swatches turns keys for lines into keys for areas, mixed with some white.
func swatches(keys []key, tint float64) (filled []key) {
	for _, k := range keys {
		filled = append(filled, key{label: k.label, swatch: blend(k.pen.colour, white, tint)})
	}
	return filled
}
