package figure

import (
	"cmp"
	"fmt"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/bins"
	"sweep/cmd/sweep/internal/report/chart"
)

var distributionLimits = limits{x: 1, y: 8, panels: 6, cells: 32}

const mostBins = 100

// measured cuts an arrangement to the rows that have a metric, if any do.
func (c *chooser) measured(a arrangement, metric int) (slice, bool) {
	a.rows = c.quantity(experiment.Measure{Stat: experiment.Mean, Index: metric}).known(a.rows)
	if len(a.rows) == 0 {
		return slice{}, false
	}
	return c.cut(a, distributionLimits), true
}

// binning returns bins that cover a metric in all the rows, and their axis.
func (c *chooser) binning(rows []*summary.Row, metric, most int, title string) (bins.Bins, answer.Axis) {
	var cells []*summary.Metric
	for _, row := range rows {
		cells = append(cells, &row.Metrics[metric])
	}
	b := bins.Of(cells, summary.Unit(c.e.Game.Metrics[metric]), most)
	return b, answer.Axis{
		Title: title, Places: []float64{b.Start(0), b.Last(b.N - 1)}, Step: b.Step, Covers: []float64{b.Edge(0), b.Edge(b.N)},
	}
}

// histogram returns nil if no game has the metric.
func (c *chooser) histogram(a arrangement, metric int, label string, plot experiment.Plot) *answer.Figure {
	s, ok := c.measured(a, metric)
	if !ok {
		return nil
	}
	fewest, _ := gamesRange(s.rows)
	b, x := c.binning(s.rows, metric, bins.Most(fewest, mostBins), label)
	x.Limits = plot.Limits
	y := answer.Axis{Title: cmp.Or(plot.Labels["y"], "share of games"), Scale: words.Rates, Log: plot.Log, Covers: []float64{0}}
	panels := s.panels(func(row *summary.Row) (entries []answer.Entry) {
		for i, games := range b.Count(row.Metrics[metric].Bins()) {
			beyond := x.Limits != nil && (b.Last(i) < x.Limits[0] || b.Start(i) > x.Limits[1])
			if games > 0 && !beyond {
				share, series := c.cells.Share(games, row.Metrics[metric].N), s.y.level(row)
				entries = append(entries,
					answer.Entry{Interval: share, X: 2 * i, Y: series}, answer.Entry{Interval: share, X: 2*i + 1, Y: series})
			}
		}
		return entries
	})
	var edges []float64 // two for each bin
	for i := range b.N {
		edges = append(edges, b.Edge(i), b.Edge(i+1))
	}
	data := curves(panels, x, y, s.y, edges)
	data.Wide, data.Filled = true, true
	f := c.start(s, label, "distribution of "+label+s.by())
	f.Details = append(f.Details, fmt.Sprintf("Each bin is %.6g wide.", b.Width()), c.intervals(shareOfGames, panels))
	f.Alt = fmt.Sprintf("Histogram of %s%s, which runs from %.6g to %.6g.", label, s.by(), b.Start(0), b.Last(b.N-1))
	f.Data = data
	return f
}

// wonBy returns nil if no game has a length.
func (c *chooser) wonBy(a arrangement) *answer.Figure {
	length, side := c.e.Game.Length, c.e.SideName()
	metric := c.e.Game.MetricIndex(length)
	s, ok := c.measured(a, metric)
	if !ok {
		return nil
	}
	b, x := c.binning(s.rows, metric, 2*mostBins, length)
	panels := s.panels(func(row *summary.Row) (entries []answer.Entry) {
		var won int64
		for i, games := range b.Count(c.cells.WonAt(row)) {
			won += games
			entries = append(entries, answer.Entry{Interval: c.cells.Share(won, row.Finished), X: i, Y: s.y.level(row)})
		}
		return entries
	})
	var at []float64
	for i := range b.N {
		at = append(at, b.Last(i))
	}
	data := curves(panels, x, answer.Axis{Title: side + " has won", Scale: words.Rates, Covers: []float64{0, 1}}, s.y, at)
	data.Wide = true
	f := c.start(s, "won_by", "chance of having won, by "+length)
	shown := fmt.Sprintf("The share of all games that the %s had won within so many %s.", chart.Brief(side), chart.Brief(length))
	f.Details = append(f.Details, shown, c.guarantee(shareOfGames, panels))
	f.Alt = fmt.Sprintf("Curves of the chance that the %s has won within each number of %s%s.", side, length, s.by())
	f.Data = data
	return f
}
