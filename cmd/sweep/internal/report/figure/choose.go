package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/sim"
)

var (
	winRate = experiment.Measure{Stat: experiment.WinRate}
	score   = experiment.Measure{Stat: experiment.Score}
)

// The most charts that a game's declaration adds.
const mostLeads, mostOwn = 3, 8

// manyCells is the size of grid past which a chart is likely to fix some keys.
const manyCells = 600

// A chooser makes the figures of one answer.
type chooser struct {
	answer     *answer.Answer
	cells      *answer.Cells          // with no rows, if the answer has none
	e          *experiment.Experiment // of the cells
	dimensions []dimension            // those that vary among the rows, the most telling first
	fair       Fairness
	notes      []string
}

func newChooser(a *answer.Answer) *chooser {
	if !a.HasCells() {
		return &chooser{answer: a, cells: &answer.Cells{Summary: summary.New(a.Experiment)}, e: a.Experiment}
	}
	c := &chooser{answer: a, cells: a.Cells, e: a.Cells.Experiment, fair: FairnessOf(a.Cells.Summary)}
	for _, key := range c.e.Swept() {
		if d := newDimension(&key, c.cells.Rows); d.size() > 1 {
			c.dimensions = append(c.dimensions, d)
		}
	}
	// Where facets must be fixed, it is those that move the score least.
	if len(c.cells.Rows) > manyCells {
		rank := func(d dimension) int {
			return slices.IndexFunc(c.cells.Effects, func(e summary.Effect) bool { return e.Key.Name == d.name })
		}
		slices.SortStableFunc(c.dimensions, func(a, b dimension) int { return rank(a) - rank(b) })
	}
	return c
}

func (c *chooser) note(format string, args ...any) {
	c.notes = append(c.notes, words.Printable(fmt.Sprintf(format, args...)))
}

// ofCells returns the plots that the file asks for, or else the default ones. Some may be nil.
func (c *chooser) ofCells() (figures []*answer.Figure) {
	if len(c.cells.Rows) == 0 || c.cells.From != "" {
		return nil
	}
	if len(c.e.Plots) > 0 {
		for _, p := range c.e.Plots {
			figures = append(figures, c.custom(p))
		}
		return figures
	}
	invented := c.e != c.answer.Experiment
	if invented && c.cells.OmitRates {
		return nil
	}
	leads := c.leads()
	for i, q := range leads {
		figures = append(figures, c.views(q, i == 0)...)
	}
	rates := append(c.rates(leads == nil), c.effects())
	// Cells that stopped early may have few games, and seatings and a study's own cells have
	// no names that a chart could give.
	if c.cells.Sequential || invented || c.e.Roster != nil {
		return append(figures, rates...)
	}
	rates = append(rates, c.ends())
	if leads != nil {
		return slices.Concat(figures, c.declared(), rates)
	}
	return append(rates, c.declared()...)
}

// leads returns the means of the metrics that the game leads with, less any that repeats another.
func (c *chooser) leads() (leads []*quantity) {
	for _, lead := range c.e.Leads() {
		q := c.quantity(lead)
		q.name += "_mean"
		repeats := func(other *quantity) bool {
			return !slices.ContainsFunc(c.cells.Rows, func(row *summary.Row) bool {
				return math.Abs(q.interval(row).Value-other.interval(row).Value) > 1e-9
			})
		}
		if len(leads) < mostLeads && !slices.ContainsFunc(leads, repeats) {
			leads = append(leads, q)
		}
	}
	return leads
}

// declared returns the charts that the game asks for, if they have room for every cell.
func (c *chooser) declared() (figures []*answer.Figure) {
	charts := c.e.Game.Charts
	if len(charts) > mostOwn {
		c.note("only the first %d of the game's %d charts are drawn", mostOwn, len(charts))
		charts = charts[:mostOwn]
	}
	// With no win rate to show, the spread of the metric is the next thing to see.
	if c.e.Game.NoWinners && len(charts) == 0 {
		name := c.e.MeasureName(c.e.MainMeasure())
		charts = []sim.Chart{{Kind: sim.Distribution, Name: name, Metrics: []string{name}}}
	}
	var crowded []string
	for _, declared := range charts {
		f := c.own(declared)
		if f != nil && f.Omitted != "" {
			crowded = append(crowded, chart.Brief(f.Name))
		}
		figures = append(figures, whole(f))
	}
	if crowded != nil {
		c.note("there are too many cells to draw %s; --set chooses fewer", words.List(crowded))
	}
	return figures
}

// rates returns the charts of the win rate, after those of the score if there are draws. They lead if no metric does.
func (c *chooser) rates(lead bool) []*answer.Figure {
	switch {
	case c.cells.OmitRates || c.e.Game.NoWinners || !lead && c.cells.AlwaysWon():
		return nil
	case len(c.cells.Rows) == 1 && c.cells.Rows[0].HasScore():
		return []*answer.Figure{c.outcomes(c.cells.Rows[0])}
	case c.cells.HasDraws():
		return append(c.views(c.quantity(score), lead), c.views(c.quantity(winRate), false)...)
	}
	return c.views(c.quantity(winRate), lead)
}

// views returns a quantity's overview and, if wanted, a heat map's numbers as lines, which
// show the slopes that colour cannot.
func (c *chooser) views(q *quantity, second bool) []*answer.Figure {
	rows := q.known(c.cells.Rows)
	if len(rows) == 0 {
		c.note("there is no chart of the %s, since no game has a value for it", q.label)
		return nil
	}
	if len(c.cells.Rows) == 1 {
		return nil // one bar would say no more than the answer
	}
	dimensions := varying(c.dimensions, rows)
	first := c.overview(rows, dimensions, q)
	_, isHeatMap := first.Data.(*answer.Matrix)
	if !second || !isHeatMap || c.cells.Sequential || !slices.ContainsFunc(dimensions, dimension.numeric) {
		return []*answer.Figure{first}
	}
	f := c.lines(forLines(rows, dimensions), q)
	f.Name += "_lines"
	f.Frame.Caption = f.Title + ", as lines"
	return []*answer.Figure{first, whole(f)}
}

// overview picks the form that suits the dimensions.
func (c *chooser) overview(rows []*summary.Row, dimensions []dimension, q *quantity) *answer.Figure {
	numeric := count(dimensions, dimension.numeric)
	pairings, twoSides := c.forMatrix(rows, dimensions)
	switch {
	case c.sparse(rows, dimensions):
		return c.scatter(rows, dimensions, q)
	case numeric >= 2:
		return c.heatMap(forHeat(rows, dimensions), q)
	case twoSides:
		return c.heatMap(pairings, q)
	case !forHeat(rows, dimensions).y.few():
		return c.heatMap(forHeat(rows, dimensions), q)
	case numeric == 1:
		return c.lines(forLines(rows, dimensions), q)
	}
	return c.bars(c.forBars(rows, dimensions), q, answer.Level)
}

// sparse reports whether the rows are scattered, with too many holes for tiles.
func (c *chooser) sparse(rows []*summary.Row, dimensions []dimension) bool {
	combinations := 1.0
	for _, d := range dimensions {
		combinations *= float64(d.size())
	}
	return c.answer.Scattered() && float64(len(rows)) < 0.75*combinations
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

// arranged gives x and y each the longest dimension that it prefers, and the rest to facets.
func arranged(rows []*summary.Row, dimensions []dimension, forX, forY func(dimension) bool) arrangement {
	x := pick(longestFirst(dimensions), forX)
	y := pick(longestFirst(without(dimensions, x)), forY)
	return arrangement{rows, x, y, without(dimensions, x, y)}
}

func forHeat(rows []*summary.Row, dimensions []dimension) arrangement {
	return arranged(rows, dimensions, dimension.numeric, dimension.numeric)
}

func forLines(rows []*summary.Row, dimensions []dimension) arrangement {
	return arranged(rows, dimensions, dimension.numeric, dimension.few)
}

// ours reports whether a dimension has the agents of the reported side.
func (c *chooser) ours(d dimension) bool { return d.agents() && d.source.Side == c.e.Side }

func (c *chooser) forBars(rows []*summary.Row, dimensions []dimension) arrangement {
	return arranged(rows, dimensions, func(d dimension) bool { return c.ours(d) || !d.few() }, dimension.agents)
}

// forMatrix sets one side's agents, the reported side's if it can, against another's.
func (c *chooser) forMatrix(rows []*summary.Row, dimensions []dimension) (arrangement, bool) {
	agents := slices.DeleteFunc(longestFirst(dimensions), func(d dimension) bool { return !d.agents() })
	y := pick(agents, c.ours)
	other := func(d dimension) bool { return d.agents() && d.source.Side != y.source.Side }
	x := pick(agents, other)
	if !other(x) {
		return arrangement{}, false
	}
	a := arrangement{rows, x, y, without(dimensions, x, y)}
	for _, d := range []*dimension{&a.x, &a.y} {
		if side := c.e.Game.Sides[d.source.Side].Name; d.name != side {
			d.name = side + " (" + d.name + ")"
		}
	}
	return a, true
}

// own makes a chart that the game declares.
func (c *chooser) own(declared sim.Chart) (f *answer.Figure) {
	series := pick(c.dimensions, c.ours)
	a := arrangement{rows: c.cells.Rows, y: series, facets: without(c.dimensions, series)}
	switch declared.Kind {
	case sim.Shares:
		f = c.shares(declared)
	case sim.WonBy:
		f = c.wonBy(a)
	default:
		f = c.histogram(a, c.e.Game.MetricIndex(declared.Metrics[0]), declared.Metrics[0], experiment.Plot{})
	}
	if f == nil {
		c.note("the chart %s is not drawn, since no game has a value for it", chart.Brief(declared.Name))
		return nil
	}
	f.Name = declared.Name
	f.Title = cmp.Or(declared.Title, f.Title)
	return f
}
