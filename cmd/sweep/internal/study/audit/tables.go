package audit

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
	"sweep/stats"
)

const tableFile = "audit.csv"

type column = answer.Column[*test]

func (a *Audit) table() answer.Table {
	var tests []*test
	for _, c := range a.Cells {
		tests = append(tests, c.tests...)
	}
	return answer.NewTable("audit", tests, a.columns(true)...)
}

// columns describes a test. With agents, people see who played each side.
func (a *Audit) columns(agents bool) []column {
	free := a.e.FreeColumn
	kind := answer.TextColumn(free("test"), func(t *test) string { return t.kind })
	columns := []column{
		answer.CellColumn(func(t *test) int { return t.cell.Number }).ForFiles(),
		{Heading: "test", Text: (*test).label, Kind: answer.Words},
	}
	for i, key := range a.e.KeyColumns() {
		c := column{Name: key.Name, Kind: answer.Words, Value: func(t *test) sim.Value { return a.keyValue(t, &key, i) }}
		if agents && key.Side != experiment.NoSide && i < len(a.e.Keys) {
			c.Heading = key.Name
		}
		columns = append(columns, c)
	}
	replay := answer.CellColumn(func(t *test) int { return t.lineup.Number })
	changeBounds := answer.BoundsColumns("change", func(t *test) (stats.Interval, bool) {
		change, known := a.decisive(t)
		return change.bounds, known
	})
	for i := range changeBounds {
		changeBounds[i].Name = free(changeBounds[i].Name)
	}
	return slices.Concat(
		columns,
		[]column{
			kind.ForFiles(),
			{Heading: "replay cell", Kind: answer.CellNumbers, Value: replay.Value},
			answer.CountColumn("games", a.games),
		},
		answer.BoundsColumns("score", func(t *test) (stats.Interval, bool) { return a.score(t, a.e.Side) }),
		[]column{
			answer.VerdictColumn(func(t *test) stats.Verdict { return a.Cells[t.cell.Number-1].Verdict }).ForFiles(),
			{Name: free("rung"), Value: func(t *test) sim.Value { return table.CountOrBlank(int64(t.rung)) }},
			answer.TextColumn(free("without"), func(t *test) string { return t.denied }).ForFiles(),
			answer.TextColumn(free("change_side"), a.changeSide).ForFiles(),
		},
		changeBounds,
		[]column{
			{Name: free("replay_cell"), Value: replay.Value},
			{Heading: a.e.MeasureLabel(a.e.Side, overview.Score), Text: func(t *test) string { return a.scoreText(t, a.e.Side) }},
			{Heading: words.Rates.Heading("change"), Text: a.changeText, Kind: answer.Words},
		},
	)
}

// keyValue gives a side's column the agent that played the test. A variant's parameter, which
// has an index past the experiment's own keys, is blank where another agent has taken its seat.
func (a *Audit) keyValue(t *test, key *experiment.Key, index int) sim.Value {
	if key.Side == experiment.NoSide {
		return key.Value(t.cell.At)
	}
	played := t.setting.Agents[key.Side].Name
	switch {
	case index < len(a.e.Keys):
		return sim.TextValue(played)
	case played == a.e.Agent(t.cell, key.Side).Name:
		return key.Value(t.cell.At)
	}
	return sim.Value{}
}

func (a *Audit) changeSide(t *test) string {
	if change, known := a.decisive(t); known {
		return a.sideName(change.side)
	}
	return ""
}

func (a *Audit) changeText(t *test) string {
	change, known := a.decisive(t)
	switch {
	case !known:
		return ""
	case change.same:
		return "the same agents"
	}
	return a.sideName(change.side) + " " + words.Rates.Difference(change.bounds)
}

func (a *Audit) scoreText(t *test, side int) string {
	if in, ok := a.score(t, side); ok {
		return words.Rates.Short(in)
	}
	return "none"
}

// list shows the verdicts of several cells, and the tests of those that hold least.
func (a *Audit) list(out *answer.Answer, ranked []*Cell) {
	if len(ranked) > 1 {
		out.Brief = append(out.Brief, answer.Plain(a.verdictSection(ranked, 2*overview.ShortListing)))
		out.Sections = append(out.Sections, a.verdictSection(ranked, overview.LongListing))
	}
	wide, narrow := a.testSection(ranked[0], true), a.testSection(ranked[0], false)
	out.Brief = append(out.Brief, answer.Part{Layouts: [][]answer.Section{{wide}, {narrow}}})
	for _, c := range ranked[:min(overview.ShortListing, len(ranked))] {
		out.Sections = append(out.Sections, a.testSection(c, true))
	}
}

func (a *Audit) verdictSection(ranked []*Cell, most int) answer.Section {
	return answer.List(answer.Listing{Heading: "Verdicts, the worst first", Most: most, File: tableFile}, ranked,
		answer.TextColumn("setting", func(c *Cell) string { return a.e.Label(c.given.cell) }),
		answer.CellColumn(func(c *Cell) int { return c.Number }),
		answer.Column[*Cell]{Heading: words.Rates.Heading("change"), Text: func(c *Cell) string { return a.changeText(c.deciding) }},
		answer.TextColumn("the result", func(c *Cell) string { return a.verdictPhrase(c, "the top rung") }),
	)
}

func (a *Audit) testSection(c *Cell, agents bool) answer.Section {
	listing := answer.Listing{Heading: "The tests of " + a.name(c), Notes: []string{
		"A step is measured from the level below it, a denied move from the top level, and the rest from as given.",
		"To watch a test, give its replay cell to sweep replay as --cell.",
	}}
	return answer.List(listing, c.tests, a.columns(agents)...)
}
