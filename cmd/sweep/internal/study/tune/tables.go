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
	var sliced []*trialCell
	for _, run := range t.runs {
		sliced = append(sliced, cellsOf(run.slices)...)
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
			value := key.Value(f.cells[0].listed.At)
			if slices.ContainsFunc(f.cells, func(c *trialCell) bool { return key.Value(c.listed.At) != value }) {
				return sim.Value{} // it is under across
			}
			return value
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
	return slices.Concat(games, subjectColumns(t, t.estimate), t.startColumns(), []answer.Column[*candidate]{verdict})
}

// startColumns marks today's setting, and has each finalist's gain over it.
func (t *tuning) startColumns() (columns []answer.Column[*candidate]) {
	if t.study.Start == nil {
		return nil
	}
	e := t.list.Experiment
	for _, o := range t.study.Objectives {
		name, scale := t.subjectOf(o).Columns(e)[0]+"_gain", o.Measure.Scale()
		for part, suffix := range []string{"", "_low", "_high"} {
			value := func(f *candidate) sim.Value { return t.gain(f, o).Values()[part] }
			columns = append(columns, answer.Column[*candidate]{Name: e.FreeColumn(name + suffix), Value: value})
		}
		columns = append(columns, answer.Column[*candidate]{Heading: scale.Heading("gain"), Text: func(f *candidate) string {
			if f.isStart {
				return ""
			}
			return t.gain(f, o).Text(scale, words.Scale.Difference)
		}})
	}
	isStart := func(f *candidate) sim.Value { return sim.BoolValue(f.isStart) }
	return append(columns, answer.Column[*candidate]{Name: e.FreeColumn("start"), Value: isStart})
}

// subjectColumns has each subject's value and bounds. People read the three as one.
func subjectColumns[R any](t *tuning, estimate func(row R, subject goal.Subject) goal.Estimate) (columns []answer.Column[R]) {
	for _, subject := range t.subjects {
		for part, name := range subject.Columns(t.list.Experiment) {
			column := answer.Column[R]{Name: name, Value: func(row R) sim.Value { return estimate(row, subject).Values()[part] }}
			if part == 0 {
				column.Heading = subject.Heading(t.list.Experiment)
				column.Text = func(row R) string { return figure(subject, estimate(row, subject)) }
			}
			columns = append(columns, column)
		}
	}
	return columns
}

func figure(subject goal.Subject, estimate goal.Estimate) string {
	return estimate.Text(subject.Measure.Scale(), words.Scale.Full)
}

func (c *trialCell) number() int { return c.invented.Number }

func (c *trialCell) estimate(subject goal.Subject) goal.Estimate { return c.results.Of(subject) }

// cellColumns has a cell's number, keys and games.
func (t *tuning) cellColumns() []answer.Column[*trialCell] {
	keys := answer.KeyColumns(t.list.Experiment.KeyColumns(), func(c *trialCell) *experiment.Cell { return c.listed })
	games := answer.CountColumn("games", func(c *trialCell) int64 { return c.total.Tally.Games })
	return append(slices.Insert(keys, 0, answer.CellColumn((*trialCell).number)), games)
}

// trialsTable has each cell of the search, with its plain means or why it failed.
func (t *tuning) trialsTable() answer.Table {
	e := t.list.Experiment
	columns := t.cellColumns()
	for _, subject := range t.subjects {
		columns = append(columns, answer.FigureColumn(subject.Columns(e)[0], func(cell *trialCell) (float64, bool) {
			sample := subject.Sample(cell.row)
			return sample.Mean, sample.N > 0 && !cell.failed()
		}))
	}
	failure := answer.TextColumn(e.FreeColumn("failure"), func(cell *trialCell) string {
		if cell.failed() {
			return cell.failure.what
		}
		return ""
	})
	return answer.NewTable("trials", t.trials, append(columns, failure)...)
}

func (t *tuning) slicesTable(cells []*trialCell) answer.Table {
	moved := answer.TextColumn(t.list.Experiment.FreeColumn("moved"), func(cell *trialCell) string {
		for d, place := range cell.candidate.run.slices[0].setting {
			if cell.candidate.setting[d] != place {
				return t.study.Dimensions[d].Name
			}
		}
		return ""
	})
	columns := append(t.cellColumns(), moved)
	return answer.NewTable("slices", cells, append(columns, subjectColumns(t, (*trialCell).estimate)...)...)
}

// sections shows the finalists, each first one at every value of across, and the slices.
// With `each`, a terminal gets only the first finalist of each.
func (t *tuning) sections(brief bool) []answer.Section {
	shown := t.finalists()
	if brief && len(t.study.Each) > 1 {
		shown = t.firsts()
	}
	columns := append([]answer.Column[*candidate]{t.nameColumn()}, t.checkColumns()...)
	sections := []answer.Section{t.settingsSection(shown), answer.List(answer.Listing{Heading: "The final check"}, shown, columns...)}
	if len(t.study.Across) > 1 {
		columns := []answer.Column[*trialCell]{
			label(" ", func(c *trialCell) string { return t.name(c.candidate) }),
			label("case", func(c *trialCell) string { return t.study.Across[c.at] }),
			answer.CellColumn((*trialCell).number),
		}
		listing := answer.Listing{Heading: "The answer in every case", Notes: []string{
			"The final check shows a goal at its worst, with bounds that take in every case, and an objective as their mean.",
		}}
		columns = append(columns, subjectColumns(t, (*trialCell).estimate)...)
		sections = append(sections, answer.List(listing, cellsOf(t.firsts()), columns...))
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

// name is a finalist's rank, after its value of `each`.
func (t *tuning) name(f *candidate) string {
	name := strings.TrimSpace(t.study.Each[f.run.each] + " #" + strconv.FormatInt(f.rank(), 10))
	if f.isStart {
		name += " today"
	}
	return name
}

// nameColumn leads to each finalist's games.
func (t *tuning) nameColumn() answer.Column[*candidate] {
	return label(" ", t.name).Linked(func(f *candidate) answer.Link { return answer.Link{Cell: f.cells[0].number()} })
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
	listing := answer.Listing{Heading: "The settings"}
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
	columns := []answer.Column[*candidate]{t.nameColumn()}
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
	for _, subject := range t.subjects {
		text := func(d int) string { return t.effectText(run, d, subject) }
		columns = append(columns, answer.Column[int]{Heading: subject.Heading(t.list.Experiment), Text: text})
	}
	notes := []string{fmt.Sprintf("These are the least and the most seen, with the other keys held. Each has %s, "+
		"and its bounds in slices.csv.", words.Plural(run.slices[0].games, "game"))}
	sliced := slices.DeleteFunc(t.dimensions(), func(d int) bool { return run.along(d) == nil })
	listing := answer.Listing{Heading: "One key at a time, from " + t.name(run.finalists[0]), Notes: notes}
	return answer.List(listing, sliced, columns...)
}

// effectText words the greatest of a key's effects on a subject.
func (t *tuning) effectText(run *searchRun, d int, subject goal.Subject) string {
	e, measured := t.greatestEffect(run, d, subject)
	scale := subject.Measure.Scale()
	text := scale.Rough(e.low.Value) + " to " + scale.Rough(e.high.Value) + t.inCase(e.at)
	switch {
	case measured && e.proved():
		return text
	case e.low.Unbounded:
		return "about " + text
	}
	return "no change proved"
}
