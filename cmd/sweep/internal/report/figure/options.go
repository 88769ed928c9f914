package figure

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/stats"
)

// plotted returns the figure that a plot asks for: a measure, or a metric's percentile.
func (c *chooser) plotted(p experiment.Plot) *quantity {
	q := c.quantity(p.Measure)
	q.plot = p
	if p.Percentile == 0 {
		return q
	}
	q.label = words.Percentile(p.Percentile, q.name)
	found := map[*summary.Row]stats.Interval{} // since each takes a search
	q.of = func(row *summary.Row) (stats.Interval, bool) {
		metric := &row.Metrics[p.Measure.Index]
		if _, known := found[row]; !known && metric.N > 0 {
			found[row], _ = metric.Percentile(p.Percentile, c.e.Confidence)
		}
		return found[row], metric.N > 0
	}
	return q
}

// ordinal takes a number below 100.
// checkScale turns off a logarithmic axis that the rows do not allow. It returns sentences
// on what the plot's options do to the rows.
func (c *chooser) checkScale(q *quantity, a arrangement) (details []string) {
	p := &q.plot
	if p.LogX && (!a.x.numeric() || a.x.numbers[0] <= 0) {
		c.note("the x axis of the plot %s is not logarithmic, since not all values of %s are numbers above 0",
			chart.Brief(p.Name), chart.Brief(a.x.name))
		p.LogX = false
	}
	if p.Kind == experiment.Histogram {
		return nil
	}
	valued := func(test func(float64) bool) int {
		return count(a.rows, func(row *summary.Row) bool { return test(q.interval(row).Value) })
	}
	if p.Limits != nil {
		if n := valued(func(x float64) bool { return x < p.Limits[0] || x > p.Limits[1] }); n > 0 {
			details = append(details, "Beyond the limits, and drawn at them: "+words.Plural(n, "cell")+".")
		}
	} else if p.Log && valued(func(x float64) bool { return x <= 0 }) > 0 {
		c.note("the plot %s is not logarithmic, since some of its values are 0 or less; "+
			"limits that start above 0 would draw those at the edge", chart.Brief(p.Name))
		p.Log = false
	}
	if p.Percentile > 0 && slices.ContainsFunc(a.rows, func(row *summary.Row) bool {
		_, bounded := row.Metrics[p.Measure.Index].Percentile(p.Percentile, c.e.Confidence)
		return !bounded
	}) {
		details = append(details,
			"Some cells have too few games to bound it, so their intervals reach the end of the metric's range.")
	}
	return details
}

// sortedBy orders a dimension's levels by the mean of their figures, which is never shown.
func (d dimension) sortedBy(q *quantity, rows []*summary.Row, sign int) dimension {
	if d.source == nil {
		return d
	}
	cells := map[int]float64{}
	d.order = map[int]float64{}
	for _, row := range rows {
		level := d.source.Level(row.Cell.At)
		d.order[level] += float64(sign) * q.interval(row).Value
		cells[level]++
	}
	for level, n := range cells {
		d.order[level] /= n
	}
	return d.among(rows)
}
