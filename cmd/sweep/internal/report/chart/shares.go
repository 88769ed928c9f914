package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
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
	var rows []*summary.Row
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
		t := split(s, names, "share of the total", func(row *summary.Row) (shown []stats.Interval) {
			all := m.MetricShares(row, metrics)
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
