package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

// outcomes shows who won the games of a single cell.
func (m *maker) outcomes(row *study.Row) *figure {
	t := &table{quantity: &quantity{Scale: text.Rates, label: "share of games", target: m.target}, facets: make([]facet, 1)}
	var said []string
	add := func(label string, in stats.Interval) {
		t.facets[0].data = append(t.facets[0].data, datum{Interval: in, x: len(t.x.labels)})
		t.x.labels, said = append(t.x.labels, label), append(said, label+" "+t.Full(in))
	}
	for side, s := range m.e.Game.Sides {
		if !m.e.Agent(row.Cell, side).Empty() {
			add(s.Name+" wins", stats.Wilson(row.WinsOf[side], row.Games, m.e.Confidence))
		}
	}
	if row.Draws > 0 {
		add(m.e.SideName()+" draws", stats.Wilson(row.Draws, row.Games, m.e.Confidence))
		add(m.e.SideName()+" score", row.Score)
	}
	f := m.figure(slice{arrangement: arrangement{rows: m.Rows}}, "win_rate", "who wins")
	f.details, f.alt = append(f.details, m.intervals(t)), "Bar chart of the outcomes: "+strings.Join(said, ", ")+"."
	t.bars(f)
	return f
}

// split returns a table with a datum for each part of each row. The parts are its y.
func split(s slice, parts []string, label string, of func(*study.Row) []stats.Interval) *table {
	t := &table{quantity: &quantity{Scale: text.Rates, label: label}, x: s.x, y: dimension{labels: parts}}
	for _, rows := range s.groups {
		f := facet{title: settings(rows[0], s.facets...)}
		for _, row := range rows {
			for part, in := range of(row) {
				f.data = append(f.data, datum{Interval: in, x: s.x.level(row), y: part})
			}
		}
		t.facets = append(t.facets, f)
	}
	return t
}

// transposed exchanges a table's x and y.
func (t *table) transposed() *table {
	t.x, t.y = t.y, t.x
	for _, f := range t.facets {
		for i := range f.data {
			f.data[i].x, f.data[i].y = f.data[i].y, f.data[i].x
		}
	}
	return t
}

// listed cuts rows to those that can each have a line of their own.
func (m *maker) listed(rows []*study.Row, most limits) slice {
	dimensions := varying(m.dimensions, rows)
	if m.sparse(rows, dimensions) {
		return m.fairest(rows, dimensions, most.x)
	}
	x, _ := take(longestFirst(dimensions), m.ours)
	return m.cut(arrangement{rows: rows, x: x, facets: without(dimensions, x)}, most)
}

// fairest lists the n rows of a sample that are nearest to fair, by cell number.
func (m *maker) fairest(rows []*study.Row, dimensions []dimension, n int) (s slice) {
	s.rows = slices.SortedStableFunc(slices.Values(rows), func(a, b *study.Row) int { return cmp.Compare(m.Unfairness(a), m.Unfairness(b)) })
	if len(rows) > n {
		s.rows, s.omitted = s.rows[:n], fmt.Sprintf("Shows the %d of %s that are nearest to fair.", n, text.Plural(len(rows), "cell"))
	}
	s.groups, s.x = [][]*study.Row{s.rows}, dimension{cells: map[*study.Row]int{}}
	for i, row := range s.rows {
		var values []string
		for _, d := range dimensions {
			values = append(values, d.labels[d.level(row)])
		}
		s.x.cells[row], s.x.labels = i, append(s.x.labels, strings.Join(values, " / "))
	}
	var names []string
	for _, d := range dimensions {
		names = append(names, d.name)
	}
	s.x.name = strings.Join(names, " / ")
	return s
}

// largest returns the indexes of the n greatest totals that are not 0, in their
// own order, and those of the others that are not 0.
func largest(totals []float64, n int) (kept, rest []int) {
	for i, total := range totals {
		if total > 0 {
			kept = append(kept, i)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	if len(kept) > n {
		kept, rest = kept[:n], kept[n:]
	}
	slices.Sort(kept)
	return kept, rest
}

// ends shows how games ended, unless all ended alike.
func (m *maker) ends() *figure {
	totals := make([]float64, len(m.e.Game.Ends))
	for _, row := range m.Rows {
		for i, end := range row.Ends {
			totals[i] += float64(end.Games)
		}
	}
	kept, rest := largest(totals, len(categories)-1)
	if len(kept) < 2 {
		return nil
	}
	var names []string
	for _, end := range kept {
		names = append(names, m.e.Game.Ends[end])
	}
	if rest != nil {
		names = append(names, "("+text.Plural(len(rest), "other")+")")
	}
	s := m.listed(m.Rows, limits{x: 20, y: 1, panels: 12, cells: 144})
	t := split(s, names, "share of games", func(row *study.Row) (shares []stats.Interval) {
		others := row.Games
		for _, end := range kept {
			shares, others = append(shares, stats.Wilson(row.Ends[end].Games, row.Games, m.e.Confidence)), others-row.Ends[end].Games
		}
		return append(shares, stats.Wilson(others, row.Games, m.e.Confidence))[:len(names)]
	})
	f := m.figure(s, "ends", "how games ended"+strings.Replace(s.by(), " ", ", ", 1))
	f.details = append(f.details, m.intervals(t))
	f.alt = fmt.Sprintf("Bars of the share of games that ended in each way (%s)%s.", strings.Join(names, ", "), s.by())
	if len(s.rows) == 1 {
		t.transposed().bars(f)
	} else {
		t.stack(f)
	}
	return f
}

// stack draws the parts of each row end to end.
func (t *table) stack(f *figure) {
	keys := swatches(seriesKeys(t.y))
	f.addSeries(t.y, keys)
	x, y := valueAxis(t.label, t.Scale, 0, 1), t.x.slots().downwards()
	f.panel = point{curveSize(len(t.facets)).x * 0.9, float64(t.x.size()) * 32}
	if len(t.facets) == 1 {
		f.panel.y = max(f.panel.y, min(320, float64(t.x.size())*64))
	}
	for _, facet := range t.facets {
		f.panels = append(f.panels, panel{title: facet.title, x: x, y: y, draw: func(p plane) {
			reached := make([]float64, t.x.size())
			for _, d := range facet.data {
				if d.Value == 0 {
					continue
				}
				b := between(p.at(reached[d.x], float64(d.x)-0.42), p.at(reached[d.x]+d.Value, float64(d.x)+0.42))
				reached[d.x] += d.Value
				p.fill(keys[d.y].swatch, b)
				st := style{15, false, inkOn(keys[d.y].swatch)}
				if words := fmt.Sprintf("%.0f%%", 100*d.Value); st.width(words)+6 <= b.width() {
					p.write(st, middle, b.centre(), words)
				}
			}
		}})
	}
}

// shares shows each metric's part of their total. It returns nil if no row has one.
func (m *maker) shares(c sim.Chart) *figure {
	const mostParts = 20
	means := func(row *study.Row) (all []stats.Interval, sum stats.Interval) {
		for _, name := range c.Metrics {
			in, _ := m.Measure(row, experiment.Measure{Stat: experiment.Mean, Index: m.e.Game.MetricIndex(name)})
			in = stats.Interval{Value: max(0, in.Value), Low: max(0, in.Low), High: max(0, in.High)}
			all, sum = append(all, in), stats.Interval{Value: sum.Value + in.Value, Low: sum.Low + in.Low, High: sum.High + in.High}
		}
		return all, sum
	}
	totals := make([]float64, len(c.Metrics))
	var rows []*study.Row
	for _, row := range m.Rows {
		some := false
		for i, name := range c.Metrics {
			if mean := row.Metrics[m.e.Game.MetricIndex(name)].Mean; mean > 0 {
				totals[i], some = totals[i]+mean, true
			}
		}
		if some {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil
	}
	kept, rest := largest(totals, mostParts)
	var names []string
	for _, part := range kept {
		names = append(names, slices.Concat(c.Labels, c.Metrics)[part])
	}
	s := m.listed(rows, limits{x: 16, y: 1, panels: 6, cells: 400 / len(kept)})
	t := split(s, names, "share of the total", func(row *study.Row) (shares []stats.Interval) {
		all, sum := means(row)
		// Tallies keep no covariances, so each bound sets a part at one end of
		// its interval and all others at the opposite end: the worst case.
		for _, part := range kept {
			in, share := all[part], stats.Interval{}
			if in.Value > 0 {
				share = stats.Interval{Value: in.Value / sum.Value, High: min(1, in.High/(in.High+sum.Low-in.Low))}
			}
			if in.Low > 0 {
				share.Low = in.Low / (in.Low + sum.High - in.High)
			}
			shares = append(shares, share)
		}
		return shares
	}).transposed()
	f := m.figure(s, c.Name, "shares"+s.by())
	if rest != nil {
		f.omitted = strings.TrimSpace(fmt.Sprintf("%s Shows the largest %d of %d parts.", f.omitted, len(kept), len(kept)+len(rest)))
	}
	f.details = append(f.details, "Each is a mean over the sum of all the means.", m.intervals(t))
	f.alt = fmt.Sprintf("%s, for %s%s.", cmp.Or(c.Title, "Shares"), strings.Join(names, ", "), s.by())
	if len(s.rows) == 1 {
		t.bars(f)
		return f
	}
	t.heat(f)
	f.panel.y = max(44*float64(t.y.size()), 240/float64(len(t.facets)))
	return f
}
