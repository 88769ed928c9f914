package chart

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

const (
	mostForests, mostCrossTables  = 3, 6
	mostContests, mostDifferences = 9, 42 // in one forest plot
	mostCrossed                   = 24    // agents of a side
)

var differenceKeys = []key{
	{label: string(stats.Better), pen: pen{colour: blue, width: 3}, symbol: triangle},
	{label: string(stats.Worse), pen: pen{colour: orange, width: 3}, symbol: diamond},
	{label: string(stats.Equivalent), pen: pen{colour: green, width: 3}, symbol: square},
	{label: string(stats.Undecided), pen: pen{colour: grey, width: 3}, symbol: ring},
}

// leading returns up to n of a contest's differences: any on fresh deals, and
// then those among the best agents. Where all pairs are compared, the higher
// ranked agent of each comes first.
func (m *maker) leading(c *study.Contest, n int) []*study.Difference {
	rank := map[string]int{}
	for i, s := range c.Standings {
		rank[s.Agent] = i + 1
	}
	order := func(d *study.Difference) int {
		if d.Fresh {
			return 0
		}
		if m.Best {
			return rank[d.A]
		}
		return min(rank[d.A], rank[d.B])*len(rank) + max(rank[d.A], rank[d.B])
	}
	sorted := slices.SortedStableFunc(slices.Values(c.Differences), func(a, b *study.Difference) int { return order(a) - order(b) })
	sorted = sorted[:min(n, len(sorted))]
	for i, d := range sorted {
		if m.e.Compare.Baseline == "" && !m.Best && rank[d.A] > rank[d.B] {
			sorted[i] = c.Between(d.B, d.A)
		}
	}
	return sorted
}

// forests shows the differences of each contest.
func (m *maker) forests() (figures []*figure) {
	contests := slices.DeleteFunc(text.Contests(m.Results), func(c *study.Contest) bool { return len(c.Differences) == 0 })
	shown := contests[:min(mostForests*mostContests, len(contests))]
	for part := range slices.Chunk(shown, mostContests) {
		figures = append(figures, m.forest(part))
	}
	if len(shown) < len(contests) {
		last := figures[len(figures)-1]
		last.omitted = strings.TrimSpace(fmt.Sprintf("%s Shows no contest past the first %d of %s.", last.omitted, len(shown), text.Count(len(contests))))
	}
	return figures
}

func (m *maker) forest(shown []*study.Contest) *figure {
	compare, all, drawn := m.e.Compare, 0, 0
	for _, c := range shown {
		all += len(c.Differences)
	}
	scale, label := text.ScaleOf(compare.Measure), text.CompareLabel(m.Results, shown[0])
	if slices.ContainsFunc(shown, func(c *study.Contest) bool { return text.CompareLabel(m.Results, c) != label }) {
		label = "each side's own " + m.e.MeasureName(compare.Measure)
	}
	f := m.blank("differences", "differences in "+label, m.Rows)
	var values, deals extent
	values.add(-compare.Margin, compare.Margin)
	longest, verdicts := 0, map[string]int{}
	for _, c := range shown {
		differences := m.leading(c, mostDifferences/len(shown))
		p := panel{title: text.ContestName(m.Results, c), draw: func(p plane) { drawDifferences(p, differences, compare.Margin) }}
		var names []string
		for i, d := range differences {
			words := fmt.Sprintf("%s, %s, %s", scale.Difference(d.Interval), d.Verdict, text.Plural(d.Games, "deal"))
			if d.Fresh {
				words = strings.Replace(words, " deal", " fresh deal", 1)
			}
			names, p.aside = append(names, pairName(d)), append(p.aside, tick{float64(i), words})
			values.add(d.Low, d.High)
			deals.add(float64(d.Games))
			verdicts[string(d.Verdict)]++
		}
		p.y = slotAxis("", names).downwards()
		f.panels, longest, drawn = append(f.panels, p), max(longest, len(names)), drawn+len(names)
	}
	x := differenceAxis(scale, values, compare.LowerIsBetter)
	for i := range f.panels {
		f.panels[i].x, f.panels[i].y.low = x, float64(longest)-0.5
	}
	var said []string
	for _, k := range differenceKeys {
		if n := verdicts[k.label]; n > 0 {
			f.legend, said = append(f.legend, k), append(said, fmt.Sprint(n, " ", k.label))
		}
	}
	f.legendTitle, f.legend = "The first agent is", append(f.legend, key{label: "margin: ±" + scale.Amount(compare.Margin), swatch: bandColour})
	f.details = append(f.details, fmt.Sprintf("Taken deal by deal, over %s. All bounds hold at once, with %s confidence.", counted(deals, "deal"), text.Percent(m.e.Confidence)))
	if drawn < all {
		f.omitted = fmt.Sprintf("Shows %d of %s: those of the best agents.", drawn, text.Plural(all, "difference"))
	}
	f.columns, f.panel = 1, point{680, max(60, 30*float64(longest))}
	f.alt = fmt.Sprintf("Forest plot of the differences in %s between pairs of agents: %s.", label, strings.Join(said, ", "))
	return f
}

// pairName shortens each agent, so that neither is lost.
func pairName(d *study.Difference) string {
	const joiner = " − "
	room := longestName - tickStyle.width(joiner)
	a := tickStyle.shorten(d.A, max(room/2, room-tickStyle.width(d.B)))
	return a + joiner + tickStyle.shorten(d.B, room-tickStyle.width(a))
}

func differenceAxis(scale text.Scale, values extent, lowerIsBetter bool) axis {
	title, factor := "first agent less second", 1.0
	if scale.Rate {
		title, factor = title+", in points", 100
	}
	if lowerIsBetter {
		title += " (lower is better)"
	}
	x := valueAxis(title, text.Scale{}, values.low*factor, values.high*factor)
	x.low, x.high = x.low/factor, x.high/factor
	for i := range x.ticks {
		t := &x.ticks[i]
		if t.at /= factor; t.at > 0 {
			t.label = "+" + t.label
		}
	}
	return x.padded()
}

func drawDifferences(p plane, differences []*study.Difference, margin float64) {
	p.fill(bandColour, between(p.at(-margin, p.y.low), p.at(margin, p.y.high)))
	from, to := p.upright(0)
	p.rule(pen{colour: ink, width: 1}, from, to)
	for i, d := range differences {
		k, y := differenceKeys[slices.IndexFunc(differenceKeys, func(k key) bool { return k.label == string(d.Verdict) })], float64(i)
		p.whisker(pen{colour: k.pen.colour, width: 2}, p.at(d.Low, y), p.at(d.High, y), true)
		p.symbol(k.symbol, k.pen.colour, p.at(d.Value, y), 5)
	}
}

// crossTables returns none if the scores are not worth drawing.
func (m *maker) crossTables() (figures []*figure) {
	if _, rates := m.measures(); rates == nil {
		return nil
	}
	tables := m.Comparison.CrossTables
	if len(tables) > mostCrossTables {
		m.note("only the first %d of %s are drawn", mostCrossTables, text.Plural(len(tables), "cross table"))
	}
	for _, c := range tables[:min(mostCrossTables, len(tables))] {
		figures = append(figures, m.crossTable(c))
	}
	return figures
}

// mixed labels a side's agents with their weights. If there are too many, it
// keeps those that weigh most.
func mixed(side string, agents []string, weights []float64) (d dimension, kept []int) {
	ranks := make([]float64, len(weights))
	for i, w := range weights {
		ranks[i] = 1 + w
	}
	kept, _ = largest(ranks, mostCrossed)
	for _, i := range kept {
		label := agents[i]
		if weights[i] >= 0.005 {
			label += fmt.Sprintf(" [%.0f%%]", 100*weights[i])
		}
		d.labels = append(d.labels, label)
	}
	d.name = side
	return d, kept
}

func (m *maker) crossTable(c *study.CrossTable) *figure {
	sides := m.e.Game.Sides
	t := &table{quantity: &quantity{Scale: text.Rates, label: text.MeasureLabel(m.e, 0, score), target: m.e.Target(&m.e.Cells[c.Cell])}, facets: make([]facet, 1)}
	if m.e.Side == 1 {
		t.target = 1 - t.target
	}
	var rows, columns []int
	t.y, rows = mixed(sides[0].Name, c.Rows, c.RowMix)
	t.x, columns = mixed(sides[1].Name, c.Columns, c.ColumnMix)
	var deals extent
	for y, row := range rows {
		for x, column := range columns {
			s := c.Scores[row][column]
			t.facets[0].data = append(t.facets[0].data, datum{Interval: s.Interval, x: x, y: y})
			deals.add(float64(s.Games))
		}
	}
	if m.Comparison.BothSeats {
		t.label, t.y.name, t.x.name = "row agent's score from both seats", "agent", "opponent"
	}
	title := t.label + " in each pairing"
	if c.Setting != "" {
		title += ", at " + c.Setting
	}
	f := m.blank("cross_table", title, m.Rows)
	f.details = append(f.details, counted(deals, "deal")+" a pairing.", m.intervals(t),
		"[Brackets] give the equilibrium mix, by the estimated scores.")
	if pairings := len(c.Rows) * len(c.Columns); len(rows)*len(columns) < pairings {
		f.omitted = fmt.Sprintf("Shows %d of %s, keeping the agents that weigh most in the mix.", len(rows)*len(columns), text.Plural(pairings, "pairing"))
	}
	f.alt = fmt.Sprintf("Cross table of the %s, with the equilibrium mix: %s against %s.", title, strings.Join(t.y.labels, ", "), strings.Join(t.x.labels, ", "))
	t.heat(f)
	return f
}
