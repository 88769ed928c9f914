package overview

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
	list := v.everyCell
	if len(v.Rows) > longestListing && v.Experiment.Contest() {
		list = v.fairestCells
	} else if len(v.Rows) > longestListing {
		list = v.extremeCells
	}
	layouts := append(v.matrices(), []answer.Section{list(words.Scale.Full)}, []answer.Section{list(words.Scale.Short)})
	return answer.Part{Layouts: layouts}
}

func (v *View) appendix() (sections []answer.Section) {
	if layouts := v.matrices(); layouts != nil {
		sections = layouts[0]
	}
	return append(slices.Concat(sections, v.effects()), v.everyCell(words.Scale.Full))
}

// section lists some rows, under a heading that starts by saying which.
func (v *View) section(which string, rows []*summary.Row, format Format, notes ...string) answer.Section {
	heading := which + v.withIntervals()
	if v.ends != nil {
		heading += ", and how many games ended in each way"
	}
	columns := slices.Concat(
		[]column{answer.TextColumn("cell", func(row *summary.Row) string { return strconv.Itoa(row.Cell.Number) })},
		answer.KeyColumns(v.Swept, func(row *summary.Row) *experiment.Cell { return row.Cell }),
		[]column{answer.CountColumn("games", func(row *summary.Row) int64 { return row.Games })},
		v.columns(format),
		EndColumns(v, func(row *summary.Row) *summary.Row { return row }),
	)
	return answer.List(answer.Listing{Heading: heading, Notes: notes}, rows, columns...)
}

// withIntervals goes on with a heading, to say what its figures have.
func (v *View) withIntervals() string {
	if v.Sequential {
		return ", as estimates"
	}
	return ", with " + v.Intervals()
}

func (v *View) everyCell(format Format) answer.Section { return v.section("Results", v.Rows, format) }

func (v *View) fairestCells(format Format) answer.Section {
	which := fmt.Sprintf("The %d cells nearest %s", ShortListing, v.Target())
	return v.section(which, v.Nearest()[:ShortListing], format, v.whereAllAre())
}

func (v *View) whereAllAre() string {
	return fmt.Sprintf("summary.csv has all %s.", words.Plural(len(v.Rows), "cell"))
}

// extremeCells is for a game in which no cell is fairer than another.
func (v *View) extremeCells(format Format) answer.Section {
	rows := v.Ranked(v.Fairness())
	if len(rows) <= ShortListing {
		return v.section("The cells with a value for "+v.Phrase(v.Fairness()), rows, format, v.whereAllAre())
	}
	const half = ShortListing / 2
	which := fmt.Sprintf("The %d lowest and %[1]d highest cells by %s", half, v.Label(v.Fairness()))
	return v.section(which, slices.Concat(rows[:half], rows[len(rows)-half:]), format, v.whereAllAre())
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
	if len(v.ends) > 1 {
		matrix(v.endsHeading(), v.endShares)
	}
	if slices.ContainsFunc(v.Rows, func(row *summary.Row) bool { return row.Games != v.Rows[0].Games }) {
		matrix("Games played", func(row *summary.Row) string { return words.Count(row.Games) })
	}
	return sections
}

// endsHeading names the endings, and gives the largest radius of any share, rounded up.
func (v *View) endsHeading() string {
	var names []string
	var widest float64
	for _, end := range v.ends {
		names = append(names, v.Experiment.Game.Ends[end])
		for _, row := range v.Rows {
			if in, ok := v.Interval(row, ended(end)); ok {
				widest = max(widest, in.Radius())
			}
		}
	}
	within := fmt.Sprintf(" (each ±%g or less)", math.Ceil(1000*widest)/10)
	if v.Sequential {
		within = ""
	}
	return "How games ended, in percent" + within + ": " + strings.Join(names, "/")
}

func ended(end int) experiment.Measure { return experiment.Measure{Stat: experiment.Ended, Index: end} }

// endShares has 0 only for never, and 100 only for always.
func (v *View) endShares(row *summary.Row) string {
	var shares []string
	for _, end := range v.ends {
		sample := row.Sample(ended(end))
		share := fmt.Sprintf("%2.0f", 100*sample.Mean)
		switch {
		case sample.N == 0:
			share = " -"
		case share == " 0" && sample.Mean > 0:
			share = "<1"
		case share == "100" && sample.Mean < 1:
			share = ">99"
		}
		shares = append(shares, share)
	}
	return strings.Join(shares, "/")
}
