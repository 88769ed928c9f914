package audit

import (
	"fmt"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
	"sweep/stats"
)

// table returns audit.csv.
func (a *Audit) table() *table.Table {
	keys := a.e.KeyColumns()
	columns := []string{"cell"}
	for _, key := range keys {
		columns = append(columns, key.Name)
	}
	columns = append(columns, a.e.FreeColumn("test"), "games", "score", "score_low", "score_high", "verdict")
	for _, name := range []string{"rung", "without", "change_side", "change", "change_low", "change_high", "replay_cell"} {
		columns = append(columns, a.e.FreeColumn(name))
	}
	var rows [][]sim.Value
	for _, c := range a.Cells {
		for _, t := range c.tests {
			row := []sim.Value{sim.IntValue(c.Number)}
			for i := range keys {
				row = append(row, a.keyValue(c, t, keys, i))
			}
			rows = append(rows, append(row, a.results(c, t)...))
		}
	}
	return table.FromRows(columns, rows)
}

// keyValue gives a side's column the agent that played the test. A variant's
// parameter is blank where another agent has taken its seat.
func (a *Audit) keyValue(c *Cell, t *test, keys []experiment.Key, i int) sim.Value {
	key := &keys[i]
	if key.Side == experiment.NoSide {
		return key.Value(c.At)
	}
	played := t.setting.Agents[key.Side].Name
	switch {
	case i < len(a.e.Keys):
		return sim.TextValue(played)
	case played == c.given.setting.Agents[key.Side].Name:
		return key.Value(c.At)
	}
	return sim.Value{}
}

// results returns the columns after the keys.
func (a *Audit) results(c *Cell, t *test) []sim.Value {
	var denied, side sim.Value
	if t.denied != "" {
		denied = sim.TextValue(t.denied)
	}
	change, known := a.change(t)
	if known {
		side = sim.TextValue(a.sideName(change.side))
	}
	return slices.Concat(
		[]sim.Value{sim.TextValue(t.kind), table.Count(a.games(t))},
		intervalValues(a.score(t, a.e.Side)),
		[]sim.Value{sim.TextValue(string(c.Verdict)), table.CountOrBlank(int64(t.rung)), denied, side},
		intervalValues(change.Interval, known),
		[]sim.Value{sim.IntValue(t.lineup.Number)},
	)
}

func intervalValues(in stats.Interval, known bool) []sim.Value {
	if !known {
		return make([]sim.Value, 3)
	}
	return []sim.Value{table.Statistic(in.Value), table.Statistic(in.Low), table.Statistic(in.High)}
}

// brief has the verdicts of several cells, and the tests of the one that holds least.
func (a *Audit) brief(ranked []*Cell) (parts []answer.Part) {
	if len(ranked) > 1 {
		parts = append(parts, answer.Plain(a.verdictSection(ranked, 2*overview.ShortListing)))
	}
	wide, narrow := a.testSection(ranked[0], true), a.testSection(ranked[0], false)
	return append(parts, answer.Part{Layouts: [][]answer.Section{{wide}, {narrow}}})
}

func (a *Audit) sections(ranked []*Cell) (sections []answer.Section) {
	if len(ranked) > 1 {
		sections = append(sections, a.verdictSection(ranked, overview.LongListing))
	}
	for _, c := range ranked[:min(overview.ShortListing, len(ranked))] {
		sections = append(sections, a.testSection(c, true))
	}
	return sections
}

func (a *Audit) verdictSection(ranked []*Cell, most int) answer.Section {
	g := &answer.Grid{
		Header: []string{"setting", "cell", "as given", "top rung", words.Rates.Heading("change"), "verdict"},
		Text:   1, CellNumbers: true, Remarks: true,
	}
	for _, c := range ranked[:min(most, len(ranked))] {
		side := a.e.Side
		if change, known := a.change(c.top); known {
			side = change.side
		}
		g.Rows = append(g.Rows, []string{
			a.e.Label(c.Cell), strconv.Itoa(c.Number), a.scoreText(c.given, side, words.Scale.Short), a.scoreText(c.top, side, words.Scale.Short),
			a.changeText(c.top), string(c.Verdict),
		})
	}
	section := answer.Section{
		Heading: fmt.Sprintf("Verdicts, the worst first; they all hold at once with %s confidence", words.Percent(a.e.Confidence)),
		Grid:    g,
	}
	if len(ranked) > most {
		section.Notes = []string{fmt.Sprintf("audit.csv has the other %s.", words.Plural(len(ranked)-most, "cell"))}
	}
	return section
}

// changeText says whose change it is.
func (a *Audit) changeText(t *test) string {
	change, known := a.change(t)
	switch {
	case !known:
		return ""
	case change.same:
		return "the same agents"
	}
	return a.sideName(change.side) + " " + words.Rates.Difference(change.Interval)
}

// testSection lists a cell's tests. The wide form has a column for each side's agent.
func (a *Audit) testSection(c *Cell, wide bool) answer.Section {
	g := &answer.Grid{Header: []string{"test"}, CellNumbers: true, Remarks: true}
	if wide {
		for _, side := range a.e.Game.Sides {
			g.Header = append(g.Header, side.Name)
		}
	}
	g.Text = len(g.Header)
	g.Header = append(g.Header, "replay", "games", a.e.MeasureLabel(a.e.Side, overview.Score), words.Rates.Heading("change"))
	for _, t := range c.tests {
		row := []string{t.label()}
		if wide {
			for _, agent := range t.setting.Agents {
				row = append(row, agent.Name)
			}
		}
		g.Rows = append(g.Rows, append(row,
			strconv.Itoa(t.lineup.Number), words.Count(a.games(t)), a.scoreText(t, a.e.Side, words.Scale.Short), a.changeText(t)))
	}
	return answer.Section{
		Heading: fmt.Sprintf("The tests of %s, with %s bounds", a.name(c), words.Percent(a.e.Confidence)),
		Grid:    g,
		Notes: []string{
			"A step is measured from the level below it, a denied move from the top level, and the rest from as given.",
			"To watch a test, give its replay number to sweep replay as --cell.",
		},
	}
}

// label names a test for people.
func (t *test) label() string {
	switch t.kind {
	case asGiven:
		return "as given"
	case bestResponse:
		return "best response"
	case step:
		return fmt.Sprint("step to ", t.rung)
	case without:
		return "without " + t.denied
	}
	return fmt.Sprint("level ", t.rung)
}
