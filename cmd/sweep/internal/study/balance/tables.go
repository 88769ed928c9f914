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
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
	"sweep/stats"
)

type cellColumn = answer.Column[*summary.Row]

// table returns balance.csv. It has the columns of summary.csv, with the bounds behind the
// verdicts in place of its own, and then those of any other goals.
func (d *describer) table() answer.Table {
	e := d.e
	var bounds []cellColumn
	for _, s := range d.subjects {
		for i, name := range s.Columns(e) {
			bounds = append(bounds, cellColumn{Name: name, Value: func(row *summary.Row) sim.Value {
				return d.estimate(row, s).Values()[i]
			}})
		}
	}
	results := func(all []experiment.Column) (columns []cellColumn) {
		for _, c := range all {
			column := cellColumn{Name: c.Name, Value: func(row *summary.Row) sim.Value { return d.view.Value(row, c) }}
			if i := slices.Index(answer.Names(bounds...), c.Name); i >= 0 {
				if c.Stat != experiment.ScoreOf { // which an empty seat has too
					column = bounds[i]
				}
				bounds = slices.Delete(bounds, i, i+1)
			}
			columns = append(columns, column)
		}
		return columns
	}
	// Scripts expect the verdict straight after the last first_REASON.
	reserved := e.ReservedColumns()
	columns := slices.Concat(
		[]cellColumn{answer.CellColumn(func(row *summary.Row) int { return row.Cell.Number })},
		answer.KeyColumns(e.KeyColumns(), func(row *summary.Row) *experiment.Cell { return row.Cell }),
		results(reserved),
		[]cellColumn{answer.VerdictColumn(func(row *summary.Row) stats.Verdict { return d.b.Cells[row.Index].Verdict })},
		results(e.Columns()[len(reserved):]),
	)
	if d.hasSeveralGoals() {
		missed := func(row *summary.Row) sim.Value { return d.b.results[row.Index].goals.MissedValue(e) }
		columns = append(columns, cellColumn{Name: e.FreeColumn("missed"), Value: missed})
	}
	return answer.NewTable("balance", d.view.Rows, append(columns, bounds...)...)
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
	b := d.b
	list := func(heading string, settings []*Setting, most int) {
		if settings != nil {
			listing := answer.Listing{Heading: heading, Most: most, File: "balance.csv"}
			sections = append(sections, answer.List(listing, settings, d.settingColumns(settings[0], format)...))
		}
	}
	list("Balanced: proved to "+d.aim(), b.with(stats.Balanced), 3*most)
	list("Undecided, nearest first", b.with(stats.Undecided), most)
	list("Ruled out by the requirement "+b.require.text, b.where(d.failsRequirement), most/2)
	const few = 3
	if d.hasSeveralGoals() {
		list("Ruled out, nearest first",
			b.where(func(s *Setting) bool { return s.Culprit != nil && !d.failsRequirement(s) }), most)
	} else if b.Settings[0].Verdict != stats.Balanced {
		list("Too high, nearest first", b.with(stats.TooHigh), few)
		list("Too low, nearest first", b.with(stats.TooLow), few)
	}
	last := &sections[len(sections)-1]
	if d.stated {
		last.Notes = append(last.Notes, "The goals: "+d.goals()+". A setting stops at its first miss, and may have others.")
	}
	last.Notes = append(last.Notes, answer.AllAtOnce(d.e.Confidence).String())
	return sections
}

// goals words the file's.
func (d *describer) goals() string {
	var goals []string
	for _, g := range goal.Stated(d.e, d.e.Goals) {
		text := d.e.MeasureName(g.Measure) + " " + g.Range()
		if g.Measure == overview.Score && d.everySeat {
			text += " for every side"
		}
		goals = append(goals, text)
	}
	return strings.Join(goals, "; ")
}

type settingColumn = answer.Column[*Setting]

// settingColumns suits settings that were ruled out as the first was, or not at all. It shows
// the cell that rules each out, or else its worst.
func (d *describer) settingColumns(first *Setting, format overview.Format) []settingColumn {
	rowOf := func(s *Setting) *summary.Row { return cmp.Or(s.Culprit, s.Worst) }
	where := "worst case"
	if first.Culprit != nil {
		where = "ruled out at"
	}
	columns := d.cellColumns(where, rowOf, format)
	if _, shared := d.view.SharedTarget(); !shared && !d.stated {
		columns = append(columns, settingColumn{Heading: "fair", Text: func(s *Setting) string {
			return d.view.OwnTarget(rowOf(s))
		}})
	}
	if !d.stated {
		return append(columns, overview.EndColumns(d.view, rowOf)...)
	}
	if first.Culprit != nil && !d.failsRequirement(first) {
		missed := func(s *Setting) string { return strings.Join(d.b.results[s.Culprit.Index].goals.Missed(d.e), ", ") }
		columns = append(columns, answer.TextColumn("missed", missed))
	}
	return columns
}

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
		heading := subject.Label(d.e)
		if subject.Measure.Stat == experiment.Ended {
			heading = d.e.MeasureName(subject.Measure)
		}
		text := func(s *Setting) string { return d.estimate(rowOf(s), subject).Text(subject.Measure.Scale(), format) }
		columns = append(columns, settingColumn{Heading: heading, Text: text})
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
