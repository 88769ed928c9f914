package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// outcomes shows who won the games of a single cell.
func (m *maker) outcomes(row *summary.Row) *figure {
	t := &table{quantity: &quantity{Scale: words.Rates, label: "share of games", target: m.quantity(score).target}, facets: make([]facet, 1)}
	var said []string
	add := func(label string, in stats.Interval) {
		t.facets[0].data = append(t.facets[0].data, datum{Interval: in, x: len(t.x.labels)})
		t.x.labels, said = append(t.x.labels, label), append(said, label+" "+t.Full(in))
	}
	teams := tally.TeamsOf(&m.e.Game)
	var shown uint8 // sides, since team-mates have the same wins
	for side := range m.e.Game.Sides {
		if won := m.Won(row, side); won.Games > 0 && shown&(1<<side) == 0 {
			add(m.e.TeamName(side)+" wins", m.Share(won.Hits, won.Games))
			shown |= teams.Of(side)
		}
	}
	ours := m.e.TeamName(m.e.Side)
	if m.e.Game.Cooperative() {
		add(ours+" loses", m.Share(row.Losses, row.Finished))
	}
	if row.Draws > 0 {
		add(ours+" draws", m.Share(row.Draws, row.Finished))
		add(ours+" score", row.Score)
	}
	f := m.figure(slice{arrangement: arrangement{rows: m.Rows}}, "win_rate", "who wins")
	f.details, f.alt = append(f.details, m.intervals(t)), "Bar chart of the outcomes: "+strings.Join(said, ", ")+"."
	t.bars(f)
	return f
}

// split returns a table with a datum for each part of each row. The parts are its y.
func split(s slice, parts []string, label string, of func(*summary.Row) []stats.Interval) *table {
	t := &table{quantity: &quantity{Scale: words.Rates, label: label}, x: s.x, y: dimension{labels: parts}}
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

// listed builds a figure from the rows that can each have a line of their own.
func (m *maker) listed(rows []*summary.Row, most limits, build func(slice) *figure) *figure {
	dimensions := varying(m.dimensions, rows)
	if m.sparse(rows, dimensions) {
		return build(m.fairest(rows, dimensions, most.x))
	}
	longest := longestFirst(dimensions)
	x, _ := take(longest, func(d dimension) bool { return m.ours(d) && d.size() == longest[0].size() })
	return m.fit(arrangement{rows: rows, x: x, facets: without(dimensions, x)}, most, build)
}

// fairest lists the n rows of a sample that are nearest to fair, or the first n of a
// game that is no contest.
func (m *maker) fairest(rows []*summary.Row, dimensions []dimension, n int) (s slice) {
	s.rows = rows
	which := "come first"
	if m.e.Contest() {
		s.rows = slices.SortedStableFunc(slices.Values(rows), func(a, b *summary.Row) int { return cmp.Compare(m.Unfairness(a), m.Unfairness(b)) })
		which = "are nearest to fair"
	}
	if len(rows) > n {
		s.rows, s.omitted = s.rows[:n], fmt.Sprintf("Shows the %d of %s that %s.", n, words.Plural(len(rows), "cell"), which)
	}
	s.groups, s.x = [][]*summary.Row{s.rows}, dimension{cells: map[*summary.Row]int{}}
	for i, row := range s.rows {
		var values []string
		for _, d := range dimensions {
			values = append(values, d.labels[d.level(row)])
		}
		s.x.cells[row], s.x.labels = i, append(s.x.labels, fmt.Sprintf("cell %d: %s", row.Cell.Number, strings.Join(values, " / ")))
	}
	var names []string
	for _, d := range dimensions {
		names = append(names, d.name)
	}
	s.detail = "Each cell is given by " + strings.Join(names, " / ") + "."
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
		names = append(names, "("+words.Plural(len(rest), "other")+")")
	}
	return m.listed(m.Rows, limits{x: 20, y: 1, panels: 30, cells: 200}, func(s slice) *figure { return m.endsOf(s, kept, names) })
}

// endsOf takes the ends to show, and their names followed by any for the rest. Its
// shares are of all games, with any that crashed, so that they add up.
func (m *maker) endsOf(s slice, kept []int, names []string) *figure {
	t := split(s, names, "share of games", func(row *summary.Row) (shares []stats.Interval) {
		others := row.Games
		for _, end := range kept {
			shares, others = append(shares, m.Share(row.Ends[end].Games, row.Games)), others-row.Ends[end].Games
		}
		return append(shares, m.Share(others, row.Games))[:len(names)]
	})
	f := m.figure(s, "ends", "how games ended"+strings.Replace(s.by(), " ", ", ", 1))
	f.details = append(f.details, m.intervals(t))
	f.alt = fmt.Sprintf("Bars of the share of games that ended in each way (%s)%s.", strings.Join(names, ", "), s.by())
	if len(s.rows) == 1 {
		t.transposed().bars(f)
	} else {
		t.stack(f, m.endKeys(t.y, kept))
	}
	return f
}

// endKeys gives an ending the same colour in every chart of its game, if there are
// colours enough.
func (m *maker) endKeys(names dimension, kept []int) []key {
	keys := seriesKeys(names)
	if len(m.e.Game.Ends) < len(categories) {
		for i, end := range kept {
			keys[i].pen.colour = categories[end]
		}
	}
	return swatches(keys, 0.4)
}

// stack draws the parts of each row end to end.
func (t *table) stack(f *figure, keys []key) {
	f.addSeries(t.y, keys)
	x, y := valueAxis(t.label, t.Scale, 0, 1), t.x.slots().downwards()
	f.panel = point{curveSize(len(t.facets)).x * 0.9, float64(t.x.size()) * 32}
	if len(t.facets) > 12 {
		f.panel = point{290, float64(t.x.size()) * 22}
	}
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
				words := fmt.Sprintf("%.0f%%", 100*d.Value)
				if words == "100%" && d.Value < 1 {
					words = ">99%"
				}
				if st.width(words)+6 <= b.width() {
					p.write(st, middle, b.centre(), words)
				}
			}
		}})
	}
}
