package chart

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

var (
	verdictSymbols  = map[stats.Verdict]symbol{stats.Balanced: disc, stats.Undecided: ring, answer.Rejected: cross}
	verdictOutlines = map[stats.Verdict]pen{stats.Balanced: {colour: green, width: 4}, stats.Undecided: {grey, 2, 4}}
)

// verdictKeys explains the marks that the table has.
func (t *table) verdictKeys() (keys []key) {
	seen := map[stats.Verdict]bool{}
	for d := range t.all() {
		seen[d.verdict] = true
	}
	for _, v := range []stats.Verdict{stats.Balanced, stats.Undecided, answer.Rejected} {
		if seen[v] {
			keys = append(keys, key{label: words.Verdict(v), pen: pen{colour: ink}, symbol: verdictSymbols[v]})
		}
	}
	return keys
}

// verdictMap shows scores with the bounds behind their verdicts.
func (m *maker) verdictMap(name string, data *answer.VerdictMap) *figure {
	q := m.quantity(score)
	q.name, q.tolerance = name, m.e.Fair.Tolerance
	q.of = func(row *summary.Row) (stats.Interval, bool) { return m.Verdicts[row.Index].Score, true }
	q.verdict = func(row *summary.Row) stats.Verdict { return m.Verdicts[row.Index].Verdict }

	dimensions := slices.Clone(m.dimensions)
	var across []string
	for _, key := range data.Across {
		across = append(across, brief(key.Name))
		dimensions = slices.DeleteFunc(dimensions, func(d dimension) bool { return d.source.Linked(&key) })
	}
	if across != nil {
		q.label = "worst-case " + q.label
	}
	dimensions = varying(dimensions, data.Rows)

	var f *figure
	if len(dimensions) >= 2 && !m.sparse(data.Rows, dimensions) {
		f = m.heatMap(forHeat(data.Rows, dimensions), q)
	} else {
		f = m.overview(data.Rows, dimensions, q)
	}
	if across != nil {
		f.details = append(f.details, "Each setting shows its worst cell across "+strings.Join(across, ", ")+".")
		f.foot = m.blank("", "", m.Rows).foot
	}
	return f
}
