package tune

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// tables returns tune.csv, trials.csv and any slices.csv, which have the same key columns.
func (t *tuning) tables() []answer.Table {
	tables := []answer.Table{t.tuneTable(), t.trialsTable()}
	var sliced []caseRow
	for _, run := range t.runs {
		sliced = append(sliced, caseRows(run.slices)...)
	}
	if sliced != nil {
		tables = append(tables, t.slicesTable(sliced))
	}
	return tables
}

// tuneTable has the finalists, as the check found them.
func (t *tuning) tuneTable() answer.Table {
	e := t.list.Experiment
	columns := []answer.Column[*candidate]{answer.CountColumn(e.FreeColumn("rank"), (*candidate).rank)}
	for _, key := range e.KeyColumns() {
		shared := func(f *candidate) sim.Value {
			var values []sim.Value
			for _, cell := range present(f.cells) {
				values = append(values, key.Value(cell.listed.At))
			}
			if len(slices.Compact(values)) > 1 { // it is under across
				return sim.Value{}
			}
			return values[0]
		}
		columns = append(columns, answer.Column[*candidate]{Name: key.Name, Value: shared})
	}
	return answer.NewTable("tune", t.finalists(), append(columns, t.checkColumns()...)...)
}

func (t *tuning) checkColumns() []answer.Column[*candidate] {
	verdict := answer.VerdictColumn(func(f *candidate) stats.Verdict { return f.verdict })
	if t.goals == nil {
		verdict = verdict.ForFiles()
	}
	games := []answer.Column[*candidate]{answer.CountColumn("games", (*candidate).total)}
	return append(append(games, subjectColumns(t, t.estimate)...), verdict)
}

// subjectColumns has each subject's value and bounds. People read the three as one.
func subjectColumns[R any](t *tuning, estimate func(row R, subject int) goal.Estimate) (columns []answer.Column[R]) {
	for i, subject := range t.subjects {
		for part, name := range subject.Columns(t.list.Experiment) {
			column := answer.Column[R]{Name: name, Value: func(row R) sim.Value { return estimate(row, i).Values()[part] }}
			if part == 0 {
				column.Heading = name
				column.Text = func(row R) string { return figure(subject, estimate(row, i)) }
			}
			columns = append(columns, column)
		}
	}
	return columns
}

func figure(subject goal.Subject, estimate goal.Estimate) string {
	return estimate.Text(subject.Measure.Scale(), words.Scale.Full)
}

// cellColumns has a cell's number, keys and games.
func cellColumns[R any](t *tuning, cellOf func(R) *trialCell) []answer.Column[R] {
	number := answer.CellColumn(func(row R) int { return cellOf(row).invented.Number })
	keys := answer.KeyColumns(t.list.Experiment.KeyColumns(), func(row R) *experiment.Cell { return cellOf(row).listed })
	games := answer.CountColumn("games", func(row R) int64 { return cellOf(row).total.Tally.Games })
	return append(append([]answer.Column[R]{number}, keys...), games)
}

// trialsTable has each cell of the search, with its plain means or why it failed.
func (t *tuning) trialsTable() answer.Table {
	e := t.list.Experiment
	columns := cellColumns(t, func(cell *trialCell) *trialCell { return cell })
	for _, subject := range t.subjects {
		columns = append(columns, answer.FigureColumn(subject.Columns(e)[0], func(cell *trialCell) (float64, bool) {
			sample := subject.Sample(t.row(cell))
			return sample.Mean, sample.N > 0 && t.failure(cell) == nil
		}))
	}
	failure := answer.TextColumn(e.FreeColumn("failure"), func(cell *trialCell) string {
		if failed := t.failure(cell); failed != nil {
			return failed.what
		}
		return ""
	})
	return answer.NewTable("trials", t.trials, append(columns, failure)...)
}

// A caseRow is a candidate at one value of across.
type caseRow struct {
	candidate *candidate
	at        int
}

func caseRows(candidates []*candidate) (rows []caseRow) {
	for _, c := range candidates {
		for at, cell := range c.cells {
			if cell != nil {
				rows = append(rows, caseRow{c, at})
			}
		}
	}
	return rows
}

func (r caseRow) cell() *trialCell { return r.candidate.cells[r.at] }

func (r caseRow) estimate(subject int) goal.Estimate {
	return r.candidate.results[r.at][subject].Estimate
}

func (t *tuning) slicesTable(rows []caseRow) answer.Table {
	moved := answer.TextColumn(t.list.Experiment.FreeColumn("moved"), func(r caseRow) string {
		for d, place := range r.candidate.run.slices[0].setting {
			if r.candidate.setting[d] != place {
				return t.study.Dimensions[d].Name
			}
		}
		return ""
	})
	columns := append(cellColumns(t, caseRow.cell), moved)
	return answer.NewTable("slices", rows, append(columns, subjectColumns(t, caseRow.estimate)...)...)
}

// sections shows the finalists, each first one at every value of across, and the slices.
// With `each`, a terminal gets only the first finalist of each.
func (t *tuning) sections(brief bool) []answer.Section {
	shown := t.finalists()
	if brief && len(t.study.Each) > 1 {
		shown = t.firsts()
	}
	check := answer.Listing{Heading: "The final check"}
	if len(t.study.Across) > 1 {
		check.Notes = append(check.Notes,
			"A goal is shown at its worst, with bounds that take in every case. An objective is their mean.")
	}
	columns := append([]answer.Column[*candidate]{label(" ", t.name)}, t.checkColumns()...)
	sections := []answer.Section{t.settingsSection(shown), answer.List(check, shown, columns...)}
	if len(t.study.Across) > 1 {
		columns := []answer.Column[caseRow]{
			label(" ", func(r caseRow) string { return t.name(r.candidate) }),
			label("case", func(r caseRow) string { return t.study.Across[r.at] }),
			answer.CellColumn(func(r caseRow) int { return r.cell().invented.Number }),
		}
		columns = append(columns, subjectColumns(t, caseRow.estimate)...)
		listing := answer.Listing{Heading: "The answer in every case"}
		sections = append(sections, answer.List(listing, caseRows(t.firsts()), columns...))
	}
	for _, run := range t.runs {
		if run.slices != nil && (!brief || len(t.study.Each) == 1) {
			sections = append(sections, t.slicesSection(run))
		}
	}
	return sections
}

// label is a column of words that only people see.
func label[R any](heading string, text func(R) string) answer.Column[R] {
	return answer.Column[R]{Heading: heading, Text: text, Kind: answer.Words}
}

func (f *candidate) rank() int64 { return int64(slices.Index(f.run.finalists, f) + 1) }

// name is a finalist's rank, after its value of `each`.
func (t *tuning) name(f *candidate) string {
	return strings.TrimSpace(t.study.Each[f.run.each] + " #" + strconv.FormatInt(f.rank(), 10))
}

func (t *tuning) dimensions() []int {
	dimensions := make([]int, len(t.study.Dimensions))
	for d := range dimensions {
		dimensions[d] = d
	}
	return dimensions
}

// settingsSection has a row for each finalist, or for each key if those are more.
func (t *tuning) settingsSection(finalists []*candidate) answer.Section {
	var settings int
	var games int64
	for _, run := range t.runs {
		settings += run.settings
	}
	for _, cell := range t.trials {
		games += cell.total.Tally.Games
	}
	effort := fmt.Sprintf("The search tried %s in %s.", words.Plural(settings, "setting"), words.Plural(games, "game"))
	listing := answer.Listing{Heading: "The settings", Notes: []string{effort}}
	value := func(f *candidate, d int) string {
		if f.levels[d] == nil {
			return ""
		}
		return f.levels[d].Text
	}
	if len(t.study.Dimensions) > max(len(finalists), 5) {
		columns := []answer.Column[int]{label(" ", func(d int) string { return t.study.Dimensions[d].Name })}
		for _, f := range finalists {
			columns = append(columns, answer.Column[int]{Heading: t.name(f), Text: func(d int) string { return value(f, d) }})
		}
		return answer.List(listing, t.dimensions(), columns...)
	}
	columns := []answer.Column[*candidate]{label(" ", t.name)}
	for d, dimension := range t.study.Dimensions {
		text := func(f *candidate) string { return value(f, d) }
		columns = append(columns, answer.Column[*candidate]{Heading: dimension.Name, Text: text})
	}
	return answer.List(listing, finalists, columns...)
}

// slicesSection has the least and the most of each subject along each key.
func (t *tuning) slicesSection(run *searchRun) answer.Section {
	columns := []answer.Column[int]{
		label("key", func(d int) string { return t.study.Dimensions[d].Name }),
		label("values", func(d int) string {
			var values []string
			for _, c := range run.along(d) {
				values = append(values, c.levels[d].Text)
			}
			return strings.Join(values, ", ")
		}),
	}
	for i, subject := range t.subjects {
		text := func(d int) string { return t.effectText(run.effects(d, i)) }
		columns = append(columns, answer.Column[int]{Heading: subject.Columns(t.list.Experiment)[0], Text: text})
	}
	notes := []string{fmt.Sprintf("These are the least and the most seen, with the other keys held. Each has %s, "+
		"and its bounds in slices.csv.", words.Plural(run.slices[0].games, "game"))}
	sliced := slices.DeleteFunc(t.dimensions(), func(d int) bool { return run.along(d) == nil })
	listing := answer.Listing{Heading: "One key at a time, from " + t.name(run.finalists[0]), Notes: notes}
	return answer.List(listing, sliced, columns...)
}

// effectText words the greatest of a key's effects on a subject.
func (t *tuning) effectText(effects []effect) string {
	if effects == nil {
		return ""
	}
	e := slices.MaxFunc(effects, effect.compare)
	scale := t.subjects[e.subject].Measure.Scale()
	text := scale.Rough(e.of(e.low).Value) + " to " + scale.Rough(e.of(e.high).Value) + t.inCase(e.at)
	switch {
	case e.proved:
		return text
	case e.of(e.low).Unbounded:
		return "about " + text
	}
	return "no change proved"
}
