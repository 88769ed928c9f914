package balance

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
	"sweep/stats"
)

type cellColumn = answer.Column[*summary.Row]

// table returns balance.csv. It has the columns of summary.csv, with the bounds behind the
// verdicts in place of its own, and then those of any other goals.
func (d *describer) table() answer.Table {
	e := d.e
	var plain, further []cellColumn
	for _, c := range e.Columns() {
		plain = append(plain, cellColumn{Name: c.Name, Value: func(row *summary.Row) sim.Value { return d.view.Value(row, c) }})
	}
	if d.hasSeveralGoals() {
		missed := func(row *summary.Row) sim.Value { return d.b.results[row.Index].goals.MissedValue(e) }
		further = append(further, cellColumn{Name: e.FreeColumn("missed"), Value: missed})
	}
	for _, s := range d.subjects {
		for part, name := range s.Columns(e) {
			column := cellColumn{Name: name, Value: func(row *summary.Row) sim.Value { return d.estimate(row, s).Values()[part] }}
			if i := slices.Index(answer.Names(plain...), name); i < 0 {
				further = append(further, column)
			} else if s.Side == e.Side { // another side keeps its plain score, which an empty seat has too
				plain[i] = column
			}
		}
	}
	// Scripts expect the verdict straight after the last first_REASON.
	verdict := answer.VerdictColumn(func(row *summary.Row) stats.Verdict { return d.b.Cells[row.Index].Verdict })
	return answer.NewTable("balance", d.view.Rows, slices.Concat(
		[]cellColumn{answer.CellColumn(func(row *summary.Row) int { return row.Cell.Number })},
		answer.KeyColumns(e.KeyColumns(), func(row *summary.Row) *experiment.Cell { return row.Cell }),
		slices.Insert(plain, len(e.ReservedColumns()), verdict),
		further,
	)...)
}

// estimate returns a subject's figure in a cell. Where only two rivals are seated, the
// reported side's score alone is judged, and the others' follow from it.
func (d *describer) estimate(row *summary.Row, s goal.Subject) goal.Estimate {
	e, results := d.e, d.b.results[row.Index].all
	if s.Side == e.Side || e.JudgesEverySeat(row.Cell) || e.Agent(row.Cell, s.Side).Empty() {
		return results.Of(s)
	}
	in := results.Of(goal.Subject{Measure: s.Measure, Side: e.Side})
	if e.TeamName(s.Side) != e.TeamName(e.Side) {
		in.Interval = stats.Interval{Value: 1 - in.Value, Low: 1 - in.High, High: 1 - in.Low}
	}
	return in
}

// sections lists the settings by verdict. Most is the usual length of a list.
func (d *describer) sections(most int, format overview.Format) (sections []answer.Section) {
	rowOf := func(s *Setting) *summary.Row { return cmp.Or(s.Culprit, s.Worst) }
	list := func(heading string, settings []*Setting, most int, where string, last ...settingColumn) {
		if settings != nil {
			listing := answer.Listing{Heading: heading, Most: most, File: "balance.csv"}
			sections = append(sections, answer.List(listing, settings, append(d.cellColumns(where, rowOf, format), last...)...))
		}
	}
	var ends []settingColumn
	if !d.stated { // so that a setting which is fair only by its draws or timeouts stands out
		ends = overview.EndColumns(d.view, rowOf)
	}
	list("Balanced: proved to "+d.aim(), d.b.with(stats.Balanced), 3*most, "worst case", ends...)
	list("Undecided, nearest first", d.b.with(stats.Undecided), most, "worst case", ends...)
	ruledOut := study.Filter(d.b.Settings, func(s *Setting) bool { return s.Culprit != nil })
	list("Ruled out, nearest first", ruledOut, most/2, "ruled out at", answer.TextColumn("missed", d.missed))
	return sections
}

// goals ends a subtitle with the file's goals.
func (d *describer) goals() (text string) {
	for _, g := range goal.Stated(d.e, d.e.Goals) {
		text += "; goal: " + d.e.MeasureName(g.Measure) + " " + g.Range()
	}
	return text
}

// missed names the goals that rule a setting out, or else `require`.
func (d *describer) missed(s *Setting) string {
	return cmp.Or(strings.Join(d.b.results[s.Culprit.Index].goals.Missed(d.e), ", "), "require")
}

type settingColumn = answer.Column[*Setting]

// cellColumns shows a setting by one of its cells. Where heads that cell's values along `across`.
func (d *describer) cellColumns(where string, rowOf func(*Setting) *summary.Row, format overview.Format) []settingColumn {
	columns := []settingColumn{answer.TextColumn("setting", func(s *Setting) string { return s.Label })}
	if d.b.across != nil {
		columns = append(columns, answer.TextColumn(where, func(s *Setting) string { return d.acrossValues(rowOf(s)) }))
	}
	columns = append(columns,
		answer.CellColumn(func(s *Setting) int { return rowOf(s).Cell.Number }),
		answer.CountColumn("games", func(s *Setting) int64 { return rowOf(s).Games }))
	for _, subject := range d.subjects {
		text := func(s *Setting) string { return d.estimate(rowOf(s), subject).Text(subject.Measure.Scale(), format) }
		columns = append(columns, settingColumn{Heading: subject.Heading(d.e), Text: text})
	}
	return columns
}

// worstCases lists every setting with its worst cell, whatever its verdict. It returns
// nothing unless settings are judged across some keys.
func (d *describer) worstCases() []answer.Section {
	if d.b.across == nil {
		return nil
	}
	listing := answer.Listing{
		Heading: "Every setting, with its worst case", Most: 2000, File: "balance.csv",
		Notes: []string{"A setting stops once it is ruled out, so its worst case is the worst of the games played by then."},
	}
	columns := d.cellColumns("worst case", func(s *Setting) *summary.Row { return s.Worst }, words.Scale.Full)
	verdict := answer.VerdictColumn(func(s *Setting) stats.Verdict { return s.Verdict })
	return []answer.Section{answer.List(listing, d.b.Settings, append(columns, verdict)...)}
}
