package chart

import (
	"slices"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/words"
)

// fromAnswer draws one of the answer's own figures.
func (m *maker) fromAnswer(wanted answer.Figure) *figure {
	f := m.blank(wanted.Name, wanted.Title, m.Rows)
	f.details = append(f.details, wanted.Details...)
	f.omitted, f.alt = wanted.Omitted, wanted.Alt
	switch data := wanted.Data.(type) {
	case *answer.VerdictMap:
		f = m.verdictMap(wanted.Name, data)
		f.details = slices.Concat(wanted.Details, f.details)
	case *answer.Forest:
		m.forest(f, data)
	case *answer.Matrix:
		m.matrix(f, data)
	}
	return f
}

func (m *maker) matrix(f *figure, data *answer.Matrix) {
	t := &table{
		quantity: &quantity{Scale: words.Rates, label: data.Label, target: data.Target},
		x:        dimension{name: data.ColumnTitle, labels: data.Columns},
		y:        dimension{name: data.RowTitle, labels: data.Rows},
		facets:   make([]facet, 1),
	}
	for y, rates := range data.Rates {
		for x, rate := range rates {
			t.facets[0].data = append(t.facets[0].data, datum{Interval: rate, x: x, y: y})
		}
	}
	f.details = append(f.details, m.intervals(t))
	t.heat(f)
}
