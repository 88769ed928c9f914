package chart

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/sim"
)

var (
	winRate = experiment.Measure{Stat: experiment.WinRate}
	score   = experiment.Measure{Stat: experiment.Score}
)

// The most charts that a game's declaration adds.
const mostLeads, mostOwn = 3, 8

// A maker turns an answer into figures.
type maker struct {
	*answer.Cells // with no rows, if the answer has none
	answer        *answer.Answer
	e             *experiment.Experiment
	dimensions    []dimension // those that vary among the rows, the most telling first
	fair          Fairness
	notes         []string
}

func newMaker(a *answer.Answer) *maker {
	if !a.HasCells() {
		return &maker{Cells: &answer.Cells{Summary: summary.New(a.Experiment)}, answer: a, e: a.Experiment}
	}
	r := a.Cells
	m := &maker{Cells: r, answer: a, e: r.Experiment, fair: FairnessOf(r.Summary)}
	for _, d := range m.e.Swept() {
		if d := newDimension(&d, r.Rows); d.size() > 1 {
			m.dimensions = append(m.dimensions, d)
		}
	}
	// Where facets must be fixed, it is those that move the score least.
	if len(r.Rows) > mostLabelled {
		rank := func(d dimension) int {
			return slices.IndexFunc(r.Effects, func(e summary.Effect) bool { return e.Key.Name == d.name })
		}
		slices.SortStableFunc(m.dimensions, func(a, b dimension) int { return rank(a) - rank(b) })
	}
	return m
}

func (m *maker) note(format string, args ...any) {
	m.notes = append(m.notes, printable(fmt.Sprintf(format, args...)))
}

// figures returns the answer's own, and then the plots that the file
// asks for or else the default ones. Some may be nil.
func (m *maker) figures() (figures []*figure) {
	for _, wanted := range m.answer.Figures {
		figures = append(figures, m.fromAnswer(wanted))
	}
	if len(m.Rows) == 0 {
		return figures
	}
	if len(m.e.Plots) > 0 {
		for i := range m.e.Plots {
			figures = append(figures, m.custom(&m.e.Plots[i]))
		}
		return figures
	}
	leads, rates := m.measures()
	if m.OmitRates {
		rates = nil
	}
	for i, q := range leads {
		figures = append(figures, m.views(q, i == 0)...)
	}
	var own []*figure
	for _, c := range m.e.Game.Charts[:min(mostOwn, len(m.e.Game.Charts))] {
		own = append(own, m.own(c))
	}
	if len(m.e.Game.Charts) > mostOwn {
		m.note("only the first %d of the game's %d charts are drawn", mostOwn, len(m.e.Game.Charts))
	}
	// With no win rate to show, the spread of the metric is the next thing to see.
	if m.e.Game.NoWinners && len(m.e.Game.Charts) == 0 {
		name := m.e.MeasureName(m.e.MainMeasure())
		own = append(own, m.own(sim.Chart{Kind: sim.Distribution, Name: name, Metrics: []string{name}}))
	}
	if leads != nil {
		figures, own = append(figures, own...), nil
	}
	for i, q := range rates {
		figures = append(figures, m.views(q, i == 0 && leads == nil)...)
	}
	return slices.Concat(figures, []*figure{m.effects(), m.ends()}, own)
}

// measures returns the metrics that the game leads with, and the rates worth drawing.
func (m *maker) measures() (leads, rates []*quantity) {
	for _, lead := range m.e.Leads() {
		if len(leads) < mostLeads {
			q := m.quantity(lead)
			q.name += "_mean"
			leads = append(leads, q)
		}
	}
	if m.e.Game.NoWinners || leads != nil && m.AlwaysWon() {
		return leads, nil
	}
	if len(m.Rows) > 1 && m.HasDraws() {
		rates = append(rates, m.quantity(score))
	}
	return leads, append(rates, m.quantity(winRate))
}

// views returns a quantity's overview and, if wanted, a second view that shows
// the intervals which colour cannot.
func (m *maker) views(q *quantity, second bool) []*figure {
	rows := q.known(m.Rows)
	if len(rows) == 0 {
		m.note("there is no chart of the %s, since no game has a value for it", q.label)
		return nil
	}
	if len(m.Rows) == 1 && q.Rate {
		return []*figure{m.outcomes(rows[0])}
	}
	dimensions := varying(m.dimensions, rows)
	first := m.overview(rows, dimensions, q)
	var f *figure
	switch {
	case !second || first.ramp == nil:
		return []*figure{first}
	case count(dimensions, dimension.numeric) > 0:
		f = m.lines(forLines(rows, dimensions), q)
		f.name, f.caption = f.name+"_lines", f.title+", as lines"
	case len(rows) <= 60:
		f = m.barChart(m.forBars(rows, dimensions), q)
		f.name, f.caption = f.name+"_bars", f.title+", as bars"
	}
	return []*figure{first, f}
}

// overview picks the form that suits the dimensions.
func (m *maker) overview(rows []*summary.Row, dimensions []dimension, q *quantity) *figure {
	numeric := count(dimensions, dimension.numeric)
	switch matrix, twoSides := m.forMatrix(rows, dimensions); {
	case m.sparse(rows, dimensions):
		return m.scatter(rows, dimensions, q)
	case numeric >= 2:
		return m.heatMap(forHeat(rows, dimensions), q)
	case twoSides:
		return m.heatMap(matrix, q)
	case len(dimensions) >= 2 && forHeat(rows, dimensions).y.size() > lineLimits.y:
		return m.heatMap(forHeat(rows, dimensions), q)
	case numeric == 1:
		return m.lines(forLines(rows, dimensions), q)
	}
	return m.barChart(m.forBars(rows, dimensions), q)
}

// sparse reports whether the rows are scattered, with too many holes for tiles.
func (m *maker) sparse(rows []*summary.Row, dimensions []dimension) bool {
	combinations := 1.0
	for _, d := range dimensions {
		combinations *= float64(d.size())
	}
	return m.answer.Scattered() && float64(len(rows)) < 0.75*combinations
}

// longestFirst keeps the order of equals.
func longestFirst(dimensions []dimension) []dimension {
	return slices.SortedStableFunc(slices.Values(dimensions), func(a, b dimension) int { return cmp.Compare(b.size(), a.size()) })
}

// without keeps the order of the rest.
func without(dimensions []dimension, used ...dimension) []dimension {
	return slices.DeleteFunc(slices.Clone(dimensions), func(d dimension) bool {
		return slices.ContainsFunc(used, func(u dimension) bool { return u.source == d.source })
	})
}

func forHeat(rows []*summary.Row, dimensions []dimension) arrangement {
	x, rest := take(longestFirst(dimensions), dimension.numeric)
	y, _ := take(rest, dimension.numeric)
	return arrangement{rows, x, y, without(dimensions, x, y)}
}

func forLines(rows []*summary.Row, dimensions []dimension) arrangement {
	x, rest := take(longestFirst(dimensions), dimension.numeric)
	series, _ := take(rest, func(d dimension) bool { return d.size() <= lineLimits.y })
	return arrangement{rows, x, series, without(dimensions, x, series)}
}

// ours reports whether a dimension has the agents of the reported side.
func (m *maker) ours(d dimension) bool { return d.agents() && d.source.Side == m.e.Side }

func (m *maker) forBars(rows []*summary.Row, dimensions []dimension) arrangement {
	x, rest := take(longestFirst(dimensions), func(d dimension) bool { return m.ours(d) || d.size() > barLimits.y })
	series, _ := take(rest, dimension.agents)
	return arrangement{rows, x, series, without(dimensions, x, series)}
}

// forMatrix sets one side's agents, the reported side's if it can, against another's.
func (m *maker) forMatrix(rows []*summary.Row, dimensions []dimension) (arrangement, bool) {
	agents := slices.DeleteFunc(longestFirst(dimensions), func(d dimension) bool { return !d.agents() })
	y, rest := take(agents, m.ours)
	other := func(d dimension) bool { return d.agents() && d.source.Side != y.source.Side }
	x, _ := take(rest, other)
	if !other(x) {
		return arrangement{}, false
	}
	a := arrangement{rows, x, y, without(dimensions, x, y)}
	for _, d := range []*dimension{&a.x, &a.y} {
		if side := m.e.Game.Sides[d.source.Side].Name; d.name != side {
			d.name = side + " (" + d.name + ")"
		}
	}
	return a, true
}

// own draws a chart that the game declares.
func (m *maker) own(c sim.Chart) (f *figure) {
	if c.Kind == sim.Shares {
		f = m.shares(c)
	} else {
		series, facets := take(m.dimensions, m.ours)
		a := arrangement{rows: m.Rows, y: series, facets: facets}
		if c.Kind == sim.WonBy {
			f = m.wonBy(a)
		} else {
			metric := m.e.Game.MetricIndex(c.Metrics[0])
			f = m.histogram(a, metric, c.Metrics[0], experiment.PlotScale{})
		}
	}
	if f == nil {
		m.note("the chart %s is not drawn, since no game has a value for it", brief(c.Name))
		return nil
	}
	f.name, f.title = c.Name, cmp.Or(c.Title, f.title)
	return f
}
