package splits

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// File is the name of the table.
const File = "splits.csv"

// Columns follow the cell and its keys in the table.
var Columns = []string{
	"fact", "value", "dealt", "games", "share", "share_low", "share_high",
	"score", "score_low", "score_high", "lift", "lift_low", "lift_high", "example_game",
}

// Table returns every split.
func (s *Splits) Table() answer.Table {
	keys := s.e.KeyColumns()
	t := &table.Table{Columns: []string{"cell"}}
	for _, key := range keys {
		t.Columns = append(t.Columns, key.Name)
	}
	t.Columns = append(t.Columns, Columns...)
	t.Rows = func(yield func([]sim.Value) bool) {
		var row []sim.Value
		for _, split := range s.All {
			cell := &s.e.Cells[split.Cell]
			row = append(row[:0], sim.IntValue(cell.Number))
			for i := range keys {
				row = append(row, keys[i].Value(cell.At))
			}
			row = append(row, sim.TextValue(split.Fact.Name), sim.TextValue(split.Value), sim.BoolValue(split.Fact.Dealt), table.Count(split.Games))
			row = appendInterval(row, split.Share, true)
			row = appendInterval(row, split.Score, !s.e.Game.NoWinners)
			row = appendInterval(row, split.Lift, split.HasLift)
			if !yield(append(row, table.Count(split.Example))) {
				return
			}
		}
	}
	return answer.Table{File: File, Field: "splits", Table: t}
}

func appendInterval(row []sim.Value, in stats.Interval, known bool) []sim.Value {
	if !known {
		return append(row, sim.Value{}, sim.Value{}, sim.Value{})
	}
	return append(row, table.Statistic(in.Value), table.Statistic(in.Low), table.Statistic(in.High))
}

// Listed returns all splits if there are no more than limit, the strongest first.
// Otherwise it returns the leads and other proved values, each in its strongest cell.
// The top of a long list of chance differences would look like a finding.
func (s *Splits) Listed(limit int) []*Split {
	ranked := s.ranked()
	if len(ranked) <= limit {
		return ranked
	}
	if s.e.Game.NoWinners {
		return ranked[:limit]
	}
	leads := s.Leads()
	room := limit - len(leads)
	var listed []*Split
	for _, split := range ranked {
		if slices.Contains(leads, split) {
			listed = append(listed, split)
		} else if split.Proved() && room > 0 && !slices.ContainsFunc(listed, split.sameValue) {
			listed = append(listed, split)
			room--
		}
	}
	return listed
}

// Section shows the [Splits.Listed] to people. With examples, each row ends in a
// game that can be replayed.
func (s *Splits) Section(limit int, examples bool) answer.Section {
	listed := s.Listed(limit)
	section := answer.Section{Heading: "Splits"}
	if len(listed) > 0 {
		section.Grid = s.grid(listed, examples)
		section.Notes = append(section.Notes, s.level())
	}
	if len(listed) < len(s.All) && len(listed) > 0 && len(s.e.Cells) > 1 && !s.e.Game.NoWinners {
		section.Notes = append(section.Notes, "Each value is shown in the cell where it is strongest.")
	}
	if len(listed) < len(s.All) {
		section.Notes = append(section.Notes, fmt.Sprintf("%s has all %s, of which %s a proved lift.", File, words.Plural(len(s.All), "split"), s.provedHave()))
	}
	return section
}

func (s *Splits) provedHave() string {
	proved := 0
	for _, split := range s.All {
		if split.Proved() {
			proved++
		}
	}
	switch proved {
	case 0:
		return "none has"
	case 1:
		return "1 has"
	}
	return words.Count(proved) + " have"
}

func (s *Splits) level() string {
	return fmt.Sprintf("With %s confidence, the bounds of all splits hold at once.", words.Percent(s.e.Confidence))
}

func (s *Splits) grid(listed []*Split, examples bool) *answer.Grid {
	manyCells, scored := len(s.e.Cells) > 1, !s.e.Game.NoWinners
	g := &answer.Grid{Header: []string{"fact", "value", "dealt"}, Text: 3, CellNumbers: manyCells}
	if manyCells {
		g.Header = append(g.Header, "cell")
	}
	g.Header = append(g.Header, "share")
	if scored {
		g.Header = append(g.Header, s.scoreLabel(), words.Rates.Heading("lift"))
	}
	if examples {
		g.Header = append(g.Header, "game")
	}
	for _, split := range listed {
		cell := s.e.Cells[split.Cell].Number
		row := []string{split.Fact.Name, split.Value, "no"}
		if split.Fact.Dealt {
			row[2] = "yes"
		}
		if manyCells {
			row = append(row, fmt.Sprint(cell))
		}
		if scored {
			row = append(row, words.Rates.Rough(split.Share.Value), words.Rates.Short(split.Score), split.liftText())
		} else {
			row = append(row, words.Rates.Short(split.Share))
		}
		if examples {
			row = append(row, fmt.Sprint(split.Example))
			g.Games = append(g.Games, answer.Game{Cell: cell, Number: split.Example})
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func (s *Split) liftText() string {
	if !s.HasLift {
		return "always there"
	}
	return words.Rates.Difference(s.Lift)
}

const (
	mostDrawn  = 24 // splits
	mostPanels = 4  // cells
)

// Figures draws the strongest lifts, with a panel for each of a few cells. It returns
// nothing if no split has a lift.
func (s *Splits) Figures() []answer.Figure {
	lifts := slices.DeleteFunc(s.ranked(), func(split *Split) bool { return !split.HasLift })
	if len(lifts) == 0 {
		return nil
	}
	var cells []int
	for _, split := range slices.Concat(s.Leads(), lifts) {
		if len(cells) < mostPanels && !slices.Contains(cells, split.Cell) {
			cells = append(cells, split.Cell)
		}
	}
	slices.Sort(cells)
	forest := &answer.Forest{Scale: words.Rates, Axis: s.scoreLabel() + " with it, less without, points", Legend: "with it, " + s.e.SideName() + " does"}
	drawn := 0
	for _, cell := range cells {
		panel := answer.ForestPanel{Title: s.e.Label(&s.e.Cells[cell])}
		for _, split := range lifts {
			if split.Cell == cell && len(panel.Rows) < mostDrawn/len(cells) {
				panel.Rows = append(panel.Rows, split.forestRow())
			}
		}
		forest.Panels = append(forest.Panels, panel)
		drawn += len(panel.Rows)
	}
	figure := answer.Figure{
		Name: "splits", Title: "Lift in " + s.scoreLabel() + " by each value of each fact",
		Details: []string{s.level(), "Only a dealt fact can be read as a cause."}, Alt: s.Findings()[0], Data: forest,
	}
	if drawn < len(lifts) {
		figure.Details = append(figure.Details, fmt.Sprintf("Shows %d of %s; %s has all.", drawn, words.Plural(len(lifts), "lift"), File))
	}
	return []answer.Figure{figure}
}

func (s *Split) forestRow() answer.ForestRow {
	row := answer.ForestRow{From: s.Name(), Interval: s.Lift, Verdict: stats.Undecided, Remark: "in " + words.Rates.Rough(s.Share.Value)}
	if s.Fact.Dealt {
		row.Remark = "dealt " + row.Remark
	}
	switch {
	case s.Proved() && s.Lift.Value > 0:
		row.Verdict = stats.Better
	case s.Proved():
		row.Verdict = stats.Worse
	}
	return row
}
