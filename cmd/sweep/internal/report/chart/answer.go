package chart

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
)

// fromAnswer draws one of the answer's own figures.
func (m *maker) fromAnswer(wanted answer.Figure) *figure {
	rows := m.Rows
	if wanted.BeyondCells {
		rows = nil
	}
	f := m.blank(wanted.Name, wanted.Title, rows)
	f.details = append(f.details, wanted.Details...)
	f.omitted, f.alt = wanted.Omitted, wanted.Alt
	switch data := wanted.Data.(type) {
	case *answer.CellMap:
		f = m.cellMap(wanted.Name, data)
		f.details = slices.Concat(wanted.Details, f.details)
	case *answer.Forest:
		m.forest(f, data)
	case *answer.Matrix:
		m.matrix(f, data)
	case *answer.Curves:
		f.curves(data)
	}
	return f
}
