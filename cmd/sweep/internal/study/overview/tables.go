package overview

import (
	"fmt"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
)

// How many rows a table for people has.
const (
	longestListing = 40  // that a terminal shows whole
	ShortListing   = 12  // that a terminal shows of more
	LongListing    = 100 // that the page and Markdown show of a study's own table
)

// Featured is how many of the cells nearest to an aim the page features.
const Featured = 3

// A column is a figure that tables show for each row.
type column = answer.Column[*summary.Row]

// columns returns the leading metrics, and then who won.
func (v *View) columns(format Format) (columns []column) {
	measures := slices.Clone(v.Leads)
	if !v.Experiment.Game.NoWinners && !v.seats {
		measures = append(measures, slices.Compact([]experiment.Measure{WinRate, v.Fairness()})...)
	}
	for _, m := range measures {
		columns = append(columns, column{Heading: v.Label(m), Text: func(row *summary.Row) string {
			return v.Figure(row, m, format)
		}})
	}
	if v.seats {
		for side := range v.Experiment.Game.Sides {
			columns = append(columns, v.seatColumn(side, format))
		}
	}
	return columns
}

// Brief returns the cells as a terminal shows them: as matrices if they suit, and
// otherwise in a line each, which of many are only a few.
func (v *View) Brief() answer.Part {
	which, rows := v.briefRows()
	return answer.Part{Layouts: append(v.matrices(),
		[]answer.Section{v.section(which, rows, words.Scale.Full)},
		[]answer.Section{v.section(which, rows, words.Scale.Short)})}
}

// briefRows returns those that a terminal lists, and says which they are.
func (v *View) briefRows() (which string, rows []*summary.Row) {
	if len(v.Rows) <= longestListing {
		return "Results", v.Rows
	}
	if v.Experiment.Contest() {
		return fmt.Sprintf("The %d cells nearest %s", ShortListing, v.Target()), v.Nearest()[:ShortListing]
	}
	rows = v.Ranked(v.Fairness())
	if len(rows) > ShortListing {
		rows = slices.Delete(rows, ShortListing/2, len(rows)-ShortListing/2)
	}
	return "The lowest and highest cells by " + v.Label(v.Fairness()), rows
}

func (v *View) appendix() (sections []answer.Section) {
	if layouts := v.matrices(); layouts != nil {
		sections = layouts[0]
	}
	return append(sections, v.section("Results", v.Rows, words.Scale.Full))
}

// section lists some rows, under a heading that starts by saying which.
func (v *View) section(which string, rows []*summary.Row, format Format) answer.Section {
	listing := answer.Listing{Heading: which + v.withIntervals()}
	if v.ends != nil {
		listing.Heading += ", and how many games ended in each way"
	}
	if len(rows) < len(v.Rows) {
		listing.Notes = []string{fmt.Sprintf("summary.csv has all %s.", words.Plural(len(v.Rows), "cell"))}
	}
	columns := slices.Concat(
		[]column{answer.TextColumn("cell", func(row *summary.Row) string { return strconv.Itoa(row.Cell.Number) })},
		answer.KeyColumns(v.Swept, func(row *summary.Row) *experiment.Cell { return row.Cell }),
		[]column{answer.CountColumn("games", func(row *summary.Row) int64 { return row.Games })},
		v.columns(format),
		EndColumns(v, func(row *summary.Row) *summary.Row { return row }),
	)
	return answer.List(listing, rows, columns...)
}

// withIntervals goes on with a heading, to say what its figures have.
func (v *View) withIntervals() string {
	if v.Sequential {
		return ", as estimates"
	}
	return ", with " + words.Percent(v.Experiment.Confidence) + " intervals"
}

// matrices pivots two swept keys, in each way round that is worth reading.
func (v *View) matrices() (layouts [][]answer.Section) {
	if len(v.Swept) != 2 || v.Leads != nil {
		return nil
	}
	for _, order := range [][2]int{{0, 1}, {1, 0}} {
		down, across := &v.Swept[order[0]], &v.Swept[order[1]]
		sparse := len(down.Values)*len(across.Values) > 4*len(v.Rows)
		if len(down.Values) <= longestListing && len(across.Values) <= 12 && !sparse {
			layouts = append(layouts, v.pivot(down, across))
		}
	}
	return layouts
}

func (v *View) pivot(down, across *experiment.Key) (sections []answer.Section) {
	matrix := func(heading string, entry func(*summary.Row) string) {
		g := &answer.Grid{Header: append([]string{down.Name + ` \ ` + across.Name}, across.Labels...), Text: 1}
		for _, label := range down.Labels {
			g.Rows = append(g.Rows, append([]string{label}, make([]string, len(across.Labels))...))
		}
		for _, row := range v.Rows {
			g.Rows[down.Level(row.Cell.At)][1+across.Level(row.Cell.At)] = entry(row)
		}
		sections = append(sections, answer.Section{Heading: heading, Grid: g})
	}
	for _, c := range v.columns(words.Scale.Short) {
		matrix("Results: "+c.Heading+v.withIntervals(), c.Text)
	}
	if slices.ContainsFunc(v.Rows, func(row *summary.Row) bool { return row.Games != v.Rows[0].Games }) {
		matrix("Games played", func(row *summary.Row) string { return words.Count(row.Games) })
	}
	return sections
}
