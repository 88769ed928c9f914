package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

const mostParts = 20

// shares shows each metric's part of their total. It returns nil if no row has one.
func (m *maker) shares(c sim.Chart) *figure {
	var metrics []int
	for _, name := range c.Metrics {
		metrics = append(metrics, m.e.Game.MetricIndex(name))
	}
	totals := make([]float64, len(metrics))
	var rows []*study.Row
	for _, row := range m.Rows {
		some := false
		for i, metric := range metrics {
			if mean := row.Metrics[metric].Mean; mean > 0 {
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
	return m.listed(rows, limits{x: 16, y: 1, panels: 6, cells: 400 / len(kept)}, func(s slice) *figure {
		t := split(s, names, "share of the total", func(row *study.Row) (shown []stats.Interval) {
			var means []stats.Interval
			for _, metric := range metrics {
				in, _ := m.Measure(row, experiment.Measure{Stat: experiment.Mean, Index: metric})
				means = append(means, in)
			}
			all := sharesOf(means)
			for _, part := range kept {
				shown = append(shown, all[part])
			}
			return shown
		}).transposed()
		f := m.figure(s, c.Name, "shares"+s.by())
		if rest != nil {
			f.omitted = strings.TrimSpace(fmt.Sprintf("%s Shows the largest %d of %d parts.", f.omitted, len(kept), len(kept)+len(rest)))
		}
		f.details = append(f.details, "A share is one mean over the sum of all.", m.intervals(t))
		f.alt = fmt.Sprintf("%s, for %s%s.", cmp.Or(c.Title, "Shares"), strings.Join(names, ", "), s.by())
		if len(s.rows) == 1 {
			t.bars(f)
			return f
		}
		t.heat(f)
		f.panel.y = max(44*float64(t.y.size()), 240/float64(len(t.facets)))
		return f
	})
}

// sharesOf returns each mean's share of their sum, taking one below 0 as 0.
// Tallies keep no covariances, so each bound is the worst case: one mean at one
// end of its interval, and all others at the opposite end.
func sharesOf(means []stats.Interval) []stats.Interval {
	var sum stats.Interval
	for _, in := range means {
		sum = stats.Interval{Value: sum.Value + max(0, in.Value), Low: sum.Low + max(0, in.Low), High: sum.High + max(0, in.High)}
	}
	shares := make([]stats.Interval, len(means))
	for i, in := range means {
		if in.Value > 0 {
			shares[i] = stats.Interval{Value: in.Value / sum.Value, High: min(1, in.High/(in.High+sum.Low-max(0, in.Low)))}
		}
		if in.Low > 0 {
			shares[i].Low = in.Low / (in.Low + sum.High - in.High)
		}
	}
	return shares
}
