package chart

import "sweep/cmd/sweep/internal/model/answer"

func (m *maker) matrix(f *figure, data *answer.Matrix) {
	t := &table{
		quantity: &quantity{Scale: data.Scale, label: data.Label, target: data.Target, exact: true},
		x:        dimension{name: data.ColumnTitle, labels: tellApart(data.Columns, longestSlant)},
		y:        dimension{name: data.RowTitle, labels: tellApart(data.Rows, longestName)},
		facets:   make([]facet, 1),
	}
	if data.Board {
		const mostFigures = 15 * 15 // past which they hide the pattern
		t.fromZero, t.hidden = true, len(data.Rows)*len(data.Columns) > mostFigures
	}
	for y, values := range data.Values {
		for x, in := range values {
			if !finite(in.Value) {
				continue
			}
			t.facets[0].data = append(t.facets[0].data, datum{Interval: in, x: x, y: y})
			if in.Radius() > 0 {
				t.exact = false
			}
		}
	}
	if !t.exact {
		f.details = append(f.details, m.intervals(t))
	}
	t.heat(f)
	if data.Board {
		f.square(t.x.size(), t.y.size())
	}
}

// square sizes a figure's one panel so that its tiles are squares.
func (f *figure) square(columns, rows int) {
	const longest, largestTile = 900.0, 130.0 // pixels
	tile := min(largestTile, longest/float64(max(columns, rows)))
	f.panel, f.rigid = point{tile * float64(columns), tile * float64(rows)}, true
	f.panels[0].x.names = false // so that crowded labels are skipped, and not slanted
}
