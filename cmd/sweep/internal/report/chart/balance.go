package chart

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

var (
	verdictSymbols  = map[stats.Verdict]symbol{stats.Balanced: disc, stats.Undecided: ring, study.Rejected: cross}
	verdictOutlines = map[stats.Verdict]pen{stats.Balanced: {colour: green, width: 4}, stats.Undecided: {grey, 2, 4}}
)

func verdictWords(v stats.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

// verdictKeys explains the marks that the table has.
func (t *table) verdictKeys() (keys []key) {
	seen := map[stats.Verdict]bool{}
	for d := range t.all() {
		seen[d.verdict] = true
	}
	for _, v := range []stats.Verdict{stats.Balanced, stats.Undecided, study.Rejected} {
		if seen[v] {
			keys = append(keys, key{label: verdictWords(v), pen: pen{colour: ink}, symbol: verdictSymbols[v]})
		}
	}
	return keys
}

// balance shows each setting by its worst case, with the bounds behind its verdict.
func (m *maker) balance() *figure {
	q := m.quantity(score)
	q.name, q.tolerance = "balance", m.e.Balance.Tolerance
	q.of = func(row *study.Row) (stats.Interval, bool) { return m.Balance.Cells[row.Index].Score, true }
	q.verdict = func(row *study.Row) stats.Verdict { return m.Balance.Cells[row.Index].Verdict }

	keys, rows, dimensions := m.e.Keys(), m.Rows, m.dimensions
	var across []string
	for _, axis := range m.e.Balance.Across {
		across = append(across, brief(keys[axis].Name))
		dimensions = slices.DeleteFunc(slices.Clone(dimensions), func(d dimension) bool { return d.source.Linked(&keys[axis]) })
	}
	if len(m.Balance.Settings) > 1 && across != nil {
		rows = nil
		for _, s := range m.Balance.Settings {
			rows = append(rows, s.Worst)
		}
		slices.SortFunc(rows, func(a, b *study.Row) int { return a.Index - b.Index })
		q.label = "worst-case " + q.label
	} else {
		dimensions, across = m.dimensions, nil
	}
	dimensions = varying(dimensions, rows)

	var f *figure
	if len(dimensions) >= 2 && !m.sparse(rows, dimensions) {
		f = m.heatMap(forHeat(rows, dimensions), q)
	} else {
		f = m.overview(rows, dimensions, q)
	}
	if across != nil {
		f.details = append(f.details, "Each setting shows its worst cell across "+strings.Join(across, ", ")+".")
		f.foot = m.blank("", "", m.Rows).foot
	}
	tally := fmt.Sprintf("Balanced, within ±%s of %s: %s of %s, with %s undecided.", q.Amount(q.tolerance), q.targetName(),
		text.Count(m.Balance.Count(stats.Balanced)), text.Plural(len(m.Balance.Settings), "setting"), text.Count(m.Balance.Count(stats.Undecided)))
	f.details = append([]string{tally}, f.details...)
	return f
}
