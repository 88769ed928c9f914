package chart

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

var (
	verdictSymbols = map[stats.Verdict]symbol{
		stats.Balanced: disc, goal.Met: disc, stats.Undecided: ring, answer.Rejected: cross, goal.Missed: cross,
	}
	verdictOutlines = map[stats.Verdict]pen{
		stats.Balanced: {colour: green, width: 4}, goal.Met: {colour: green, width: 4}, stats.Undecided: {grey, 2, 4},
	}
)

// verdictKeys explains the marks that the table has.
func (t *table) verdictKeys() (keys []key) {
	seen := map[stats.Verdict]bool{}
	for d := range t.all() {
		seen[d.verdict] = true
	}
	for _, v := range []stats.Verdict{stats.Balanced, goal.Met, stats.Undecided, answer.Rejected, goal.Missed} {
		if seen[v] {
			keys = append(keys, key{label: words.Verdict(v), pen: pen{colour: ink}, symbol: verdictSymbols[v]})
		}
	}
	return keys
}

// cellMap shows a study's own figures for some rows.
func (m *maker) cellMap(name string, data *answer.CellMap) *figure {
	var rows []*summary.Row
	marks := map[*summary.Row]answer.Mark{}
	for _, mark := range data.Marks {
		rows = append(rows, mark.Row)
		marks[mark.Row] = mark
	}
	q := &quantity{Scale: data.Scale, name: name, label: data.Label, goal: data.Goal}
	q.worstOf = func(row *summary.Row) string { return marks[row].Case }
	q.of = func(row *summary.Row) (stats.Interval, bool) { return marks[row].Interval, true }
	if data.Fair {
		q.target, q.relative = m.fair.Target, m.fair.Relative
	}
	if data.Marks[0].Verdict != "" {
		q.tolerance = m.e.Fair.Tolerance
		q.verdict = func(row *summary.Row) stats.Verdict { return marks[row].Verdict }
	}

	dimensions := slices.Clone(m.dimensions)
	var across []string
	for _, key := range data.Across {
		across = append(across, brief(key.Name))
		dimensions = slices.DeleteFunc(dimensions, func(d dimension) bool { return d.source.Linked(&key) })
	}
	if across != nil {
		q.label = "worst-case " + q.label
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
	return f
}
