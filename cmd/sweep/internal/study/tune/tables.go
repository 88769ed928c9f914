package tune

import (
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A sheet has the key columns of every cell that was played, so that all of the
// study's files have the same ones.
type sheet struct {
	e     *experiment.Experiment
	keys  []experiment.Key
	index map[int]int // into e.Cells, by a cell's number
}

func (t *tuning) newSheet() *sheet {
	s := &sheet{e: t.games.Experiment.WithCells(t.games.Invented()), index: map[int]int{}}
	s.keys = s.e.KeyColumns()
	for i, cell := range s.e.Cells {
		s.index[cell.Number] = i
	}
	return s
}

func (s *sheet) keyNames() (names []string) {
	for _, k := range s.keys {
		names = append(names, k.Name)
	}
	return names
}

// keyValues returns the values that some cells share, with a blank where they differ.
func (s *sheet) keyValues(cells ...*trialCell) []sim.Value {
	var values []sim.Value
	for _, k := range s.keys {
		var seen []sim.Value
		for _, cell := range cells {
			if cell != nil {
				seen = append(seen, k.Value(s.e.Cells[s.index[cell.Number]].At))
			}
		}
		if len(slices.Compact(seen)) > 1 {
			seen[0] = sim.Value{}
		}
		values = append(values, seen[0])
	}
	return values
}

// tuneTable returns tune.csv: the finalists, as the check found them.
func (t *tuning) tuneTable(s *sheet) *table.Table {
	columns := slices.Concat([]string{s.e.FreeColumn("rank")}, s.keyNames(), []string{"games"})
	for _, subject := range t.subjects {
		columns = append(columns, subject.Columns(s.e)...)
	}
	var rows [][]sim.Value
	for _, q := range t.quests {
		for rank, f := range q.finalists {
			row := slices.Concat([]sim.Value{sim.IntValue(rank + 1)}, s.keyValues(f.cells...), []sim.Value{table.Count(f.total())})
			for subject := range t.subjects {
				row = append(row, t.estimate(f, subject).Values()...)
			}
			rows = append(rows, append(row, sim.TextValue(string(f.verdict))))
		}
	}
	return table.FromRows(append(columns, "verdict"), rows)
}

// trialsTable returns trials.csv: each cell of the search, with its plain means.
func (t *tuning) trialsTable(s *sheet) *table.Table {
	columns := slices.Concat([]string{"cell"}, s.keyNames(), []string{"games"})
	for _, subject := range t.subjects {
		columns = append(columns, subject.Columns(s.e)[0])
	}
	var rows [][]sim.Value
	for _, cell := range t.cells {
		row := slices.Concat([]sim.Value{sim.IntValue(cell.Number)}, s.keyValues(cell), []sim.Value{table.Count(cell.total.Tally.Games)})
		rows = append(rows, append(row, t.trialValues(cell)...))
	}
	return table.FromRows(append(columns, s.e.FreeColumn("failure")), rows)
}

// trialValues returns a cell's mean for each subject, and then why it failed.
func (t *tuning) trialValues(cell *trialCell) []sim.Value {
	values := make([]sim.Value, len(t.subjects)+1)
	if failed := t.failure(cell); failed != nil {
		values[len(t.subjects)] = sim.TextValue(failed.what)
		return values
	}
	row := cell.played(t.games.Experiment).row
	for i, subject := range t.subjects {
		if sample := subject.Sample(row); sample.N > 0 {
			values[i] = table.Statistic(sample.Mean)
		}
	}
	return values
}

// sections shows the finalists, and each first one at every value of across. With
// `each`, a terminal gets only the first of each.
func (t *tuning) sections(brief bool) []answer.Section {
	shown := t.firsts()
	if len(shown) == 0 {
		return nil
	}
	if !brief || len(t.Each) == 1 {
		shown = nil
		for _, q := range t.quests {
			shown = append(shown, q.finalists...)
		}
	}
	figures := answer.Section{Heading: "The final check", Grid: t.figuresGrid(shown), Notes: []string{
		"All of the check's bounds hold at once, with " + words.Percent(t.games.Experiment.Confidence) + " confidence.",
	}}
	if names := t.observed(shown); names != nil {
		figures.Notes = append(figures.Notes, "Those on "+words.List(names)+" rest on the range seen, so a rare, huge value could break them.")
	}
	sections := []answer.Section{{Heading: "The settings", Grid: t.settingsGrid(shown)}, figures}
	if len(t.Across) > 1 {
		if t.goals != nil {
			sections[1].Notes = append(sections[1].Notes, "A goal is shown at its worst, with bounds that take in every case.")
		}
		if t.Objectives != nil {
			sections[1].Notes = append(sections[1].Notes, "An objective is the mean of the cases.")
		}
		sections = append(sections, answer.Section{Heading: "The answer in every case", Grid: t.acrossGrid()})
	}
	return sections
}

// observed names the metrics that have no limits to bound them by.
func (t *tuning) observed(finalists []*finalist) (names []string) {
	for i, name := range t.subjectNames() {
		if slices.ContainsFunc(finalists, func(f *finalist) bool { return t.estimate(f, i).Unbounded }) {
			names = append(names, name)
		}
	}
	return names
}

// name is a finalist's rank, after its value of `each`.
func (t *tuning) name(f *finalist) string {
	rank := "#" + strconv.Itoa(slices.Index(f.quest.finalists, f)+1)
	if len(t.Each) == 1 {
		return rank
	}
	return t.Each[f.quest.each] + " " + rank
}

// settingsGrid has a row for each finalist, or for each key if those are more.
func (t *tuning) settingsGrid(finalists []*finalist) *answer.Grid {
	rows := [][]string{{""}}
	for _, d := range t.Dimensions {
		rows[0] = append(rows[0], d.Name)
	}
	for _, f := range finalists {
		row := []string{t.name(f)}
		for _, l := range f.levels {
			text := ""
			if l != nil {
				text = l.Text
			}
			row = append(row, text)
		}
		rows = append(rows, row)
	}
	if len(t.Dimensions) > max(len(finalists), 5) {
		turned := make([][]string, len(rows[0]))
		for _, row := range rows {
			for i, text := range row {
				turned[i] = append(turned[i], text)
			}
		}
		rows = turned
	}
	return &answer.Grid{Header: rows[0], Rows: rows[1:], Text: 1}
}

func (t *tuning) subjectNames() (names []string) {
	for _, subject := range t.subjects {
		names = append(names, subject.Columns(t.games.Experiment)[0])
	}
	return names
}

func figure(subject goal.Subject, estimate goal.Estimate) string {
	return estimate.Text(subject.Measure.Scale(), words.Scale.Full)
}

func (t *tuning) figuresGrid(finalists []*finalist) *answer.Grid {
	g := &answer.Grid{Header: slices.Concat([]string{"", "games"}, t.subjectNames()), Text: 1, Remarks: t.goals != nil}
	if g.Remarks {
		g.Header = append(g.Header, "verdict")
	}
	for _, f := range finalists {
		row := []string{t.name(f), words.Count(f.total())}
		for i, subject := range t.subjects {
			row = append(row, figure(subject, t.estimate(f, i)))
		}
		if g.Remarks {
			row = append(row, string(f.verdict))
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func (t *tuning) acrossGrid() *answer.Grid {
	g := &answer.Grid{Header: slices.Concat([]string{"", "case", "cell"}, t.subjectNames()), Text: 2, CellNumbers: true}
	for _, f := range t.firsts() {
		for at, results := range f.results {
			if results == nil {
				continue
			}
			row := []string{t.name(f), t.Across[at], strconv.Itoa(f.cells[at].Number)}
			for _, r := range results {
				row = append(row, figure(r.Subject, r.Estimate))
			}
			g.Rows = append(g.Rows, row)
		}
	}
	return g
}
