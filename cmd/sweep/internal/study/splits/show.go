package splits

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

// File is the name of the table.
const File = "splits.csv"

// Columns follow the cell and its keys in the table.
var Columns = answer.Names(new(Splits).fileColumns()...)

type column = answer.Column[*Split]

func (s *Splits) fileColumns() []column {
	return slices.Concat(
		[]column{
			factColumn, valueColumn,
			{Name: "dealt", Value: func(split *Split) sim.Value { return sim.BoolValue(split.Fact.Dealt) }},
			answer.CountColumn("games", func(split *Split) int64 { return split.Games }),
		},
		answer.BoundsColumns("share", func(split *Split) (stats.Interval, bool) { return split.Share, true }),
		answer.BoundsColumns("score", func(split *Split) (stats.Interval, bool) { return split.Score, !s.e.Game.NoWinners }),
		answer.BoundsColumns("lift", func(split *Split) (stats.Interval, bool) { return split.Lift, split.HasLift }),
		[]column{{Name: "example_game", Value: exampleValue}},
	)
}

var (
	factColumn  = answer.TextColumn("fact", func(split *Split) string { return split.Fact.Name })
	valueColumn = answer.TextColumn("value", func(split *Split) string { return split.Value })
)

func exampleValue(split *Split) sim.Value { return table.Count(split.Example) }

func (s *Splits) cellOf(split *Split) *experiment.Cell { return &s.e.Cells[split.Cell] }

func (s *Splits) cellColumn() column {
	return answer.CellColumn(func(split *Split) int { return s.cellOf(split).Number })
}

// Game returns a split's example.
func (s *Splits) Game(split *Split) answer.Game {
	return answer.Game{Cell: s.cellOf(split).Number, Number: split.Example}
}

// Tables returns every split, after the holders if there are any.
func (s *Splits) Tables() (tables []answer.Table) {
	if s.holders != nil {
		tables = append(tables, answer.NewTable("holders", s.holders.all, s.holders.columns()...))
	}
	columns := slices.Concat([]column{s.cellColumn()}, answer.KeyColumns(s.e.KeyColumns(), s.cellOf), s.fileColumns())
	return append(tables, answer.NewTable("splits", s.All, columns...))
}

// Listed returns all splits if there are no more than limit, the strongest first.
// Otherwise it returns the leads and other proved values, each in its strongest cell.
// The top of a long list of chance differences would look like a finding.
func (s *Splits) Listed(limit int) []*Split {
	ranked := s.ranked()
	if len(ranked) <= limit || s.e.Game.NoWinners {
		return ranked[:min(limit, len(ranked))]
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

// Sections shows up to so many holders, and the [Splits.Listed] to people. With examples, each split's
// row ends in a game that can be replayed.
func (s *Splits) Sections(holders, limit int, examples bool) (sections []answer.Section) {
	if s.holders != nil {
		sections = append(sections, s.holders.section(holders))
	}
	if s.unheld != nil {
		sections = append(sections, s.section(limit, examples))
	}
	return sections
}

func (s *Splits) section(limit int, examples bool) answer.Section {
	listed := s.Listed(limit)
	listing := answer.Listing{Heading: "Splits"}
	if len(listed) < len(s.All) {
		listing.Notes = append(listing.Notes, fmt.Sprintf("Shows %s of %s; %s has all.", words.Count(len(listed)), words.Plural(len(s.All), "split"), File))
	}
	if len(listed) == 0 {
		return answer.Section{Heading: listing.Heading, Notes: listing.Notes}
	}
	if slices.ContainsFunc(s.cells, func(c Cell) bool { return c.Story != nil && c.Story.Deals.TooMany }) {
		listing.Notes = append(listing.Notes, "There are too many different deals to tell which values are dealt together.")
	}
	return answer.List(listing, listed, s.listedColumns(listed, examples)...)
}

// Guarantee says how far the bounds can be trusted.
func (s *Splits) Guarantee() answer.Guarantee {
	return answer.Guarantee{Confidence: s.e.Confidence, Together: true, Of: "the splits"}
}

func (s *Splits) listedColumns(listed []*Split, examples bool) []column {
	link := func(split *Split) answer.Link { return answer.Link{Names: []string{split.Name()}} }
	columns := []column{factColumn, valueColumn.Linked(link), answer.TextColumn("dealt", func(split *Split) string {
		return map[bool]string{true: "yes", false: "no"}[split.Fact.Dealt]
	})}
	if slices.ContainsFunc(listed, func(split *Split) bool { return split.pooled }) {
		columns = append(columns, answer.TextColumn("lift in games alike in", (*Split).alikeIn))
	}
	if len(s.e.Cells) > 1 {
		columns = append(columns, s.cellColumn())
	}
	if s.e.Game.NoWinners {
		columns = append(columns, column{Heading: "share", Text: func(split *Split) string { return words.Rates.Short(split.Share) }})
	} else {
		columns = append(columns,
			column{Heading: "share", Text: func(split *Split) string { return words.Rates.Rough(split.Share.Value) }},
			column{Heading: s.scoreLabel(), Text: func(split *Split) string { return words.Rates.Short(split.Score) }},
			column{Heading: words.Rates.Heading("lift"), Text: (*Split).liftText},
		)
	}
	if examples {
		columns = append(columns, column{Heading: "example game", Value: exampleValue, Game: s.Game})
	}
	return columns
}

func (s *Split) liftText() string {
	if !s.HasLift {
		return "nothing to compare"
	}
	return words.Rates.Difference(s.Lift)
}

const (
	mostDrawn  = 24 // splits
	mostPanels = 4  // cells
)

// Figures draws the holders' lifts, and the other splits'.
func (s *Splits) Figures() []answer.Figure {
	if s.holders == nil {
		return s.liftFigure()
	}
	return append(s.holders.figures(s.Guarantee(), s.owners()), s.liftFigure()...)
}

// liftFigure draws the strongest lifts, with a panel for each of a few cells. It returns
// nothing unless there are several, and one is proved.
func (s *Splits) liftFigure() []answer.Figure {
	leads := s.Leads()
	lifts := slices.DeleteFunc(s.ranked(), func(split *Split) bool { return !split.HasLift })
	if len(lifts) < 2 || len(leads) == 0 {
		return nil
	}
	var cells []int
	for _, split := range slices.Concat(leads, lifts) {
		if len(cells) < mostPanels && !slices.Contains(cells, split.Cell) {
			cells = append(cells, split.Cell)
		}
	}
	slices.Sort(cells)
	forest := &answer.Forest{Scale: words.Rates, Axis: "score with it, less without, in points", Legend: "with it, " + s.e.SideName() + "'s score is"}
	drawn := 0
	for _, cell := range cells {
		panel := answer.ForestPanel{Title: s.e.Label(&s.e.Cells[cell])}
		shown := study.First(study.Filter(lifts, func(split *Split) bool { return split.Cell == cell }), mostDrawn/len(cells))
		slices.SortStableFunc(shown, func(a, b *Split) int {
			return cmp.Or(cmp.Compare(a.Fact.Name, b.Fact.Name), cmp.Compare(b.Lift.Value, a.Lift.Value))
		})
		for _, split := range shown {
			panel.Rows = append(panel.Rows, answer.ForestRow{
				From: split.Name(), Interval: split.Lift, Verdict: split.Lift.Difference(0), Remark: split.liftText(),
			})
		}
		forest.Panels = append(forest.Panels, panel)
		drawn += len(panel.Rows)
	}
	figure := answer.Figure{
		Name: "splits", Title: "How much more " + s.e.SideName() + " scores with each value than without",
		Details: []string{s.Guarantee().String()}, Alt: s.sentence(leads[0]), Data: forest,
	}
	if drawn < len(lifts) {
		figure.Details = append(figure.Details, fmt.Sprintf("Shows the strongest %d of %s; %s has all.", drawn, words.Plural(len(lifts), "lift"), File))
	}
	return []answer.Figure{figure}
}
