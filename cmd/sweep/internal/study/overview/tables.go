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
type column struct {
	label string
	entry func(*summary.Row, Format) string
}

// columns returns the leading metrics, and then who won.
func (v *View) columns() (columns []column) {
	measures := slices.Clone(v.Leads)
	if !v.Experiment.Game.NoWinners && !v.seats {
		measures = append(measures, slices.Compact([]experiment.Measure{WinRate, v.Fairness()})...)
	}
	for _, m := range measures {
		columns = append(columns, column{v.Label(m), func(row *summary.Row, format Format) string { return v.Figure(row, m, format) }})
	}
	if v.seats {
		for side := range v.Experiment.Game.Sides {
			columns = append(columns, v.seatColumn(side))
		}
	}
	return columns
}

// listing has a line for each of the rows.
func (v *View) listing(rows []*summary.Row, format Format) *answer.Grid {
	columns := v.columns()
	g := &answer.Grid{Header: []string{"cell"}, Text: 1 + len(v.Swept)}
	for _, d := range v.Swept {
		g.Header = append(g.Header, d.Name)
	}
	g.Header = append(g.Header, "games")
	for _, c := range columns {
		g.Header = append(g.Header, c.label)
	}
	g.Header = append(g.Header, v.EndNames()...)
	for _, row := range rows {
		entries := append(make([]string, 0, len(g.Header)), strconv.Itoa(row.Cell.Number))
		for i := range v.Swept {
			entries = append(entries, v.Swept[i].Labels[v.Swept[i].Level(row.Cell.At)])
		}
		entries = append(entries, words.Count(row.Games))
		for _, c := range columns {
			entries = append(entries, c.entry(row, format))
		}
		g.Rows = append(g.Rows, append(entries, v.EndCounts(row)...))
	}
	return g
}

// Brief returns the cells as a terminal shows them: as matrices if they suit, and
// otherwise in a line each, which of many are only a few.
func (v *View) Brief() answer.Part {
	list := v.everyCell
	if len(v.Rows) > longestListing && v.Contest() {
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
	heading := which + ", with " + v.Intervals()
	if v.ends != nil {
		heading += ", and how many games ended in each way"
	}
	return answer.Section{Heading: heading, Grid: v.listing(rows, format), Notes: notes}
}

func (v *View) everyCell(format Format) answer.Section { return v.section("Results", v.Rows, format) }

func (v *View) fairestCells(format Format) answer.Section {
	nearest := v.Nearest()
	shown, rest := nearest[:ShortListing], nearest[ShortListing:]
	above, tied := 0, 0
	for _, row := range rest {
		if row.Score.Value > v.Experiment.Target(row.Cell) {
			above++
		}
		if Tied(v.Unfairness(row), v.Unfairness(shown[len(shown)-1])) {
			tied++
		}
	}
	note := fmt.Sprintf("The %s is above %s in %s of the other %s.", v.Label(Score), v.Target(), words.Count(above), words.Plural(len(rest), "cell"))
	if tied > 0 {
		note += fmt.Sprintf(" The last one shown ties with %s of those.", words.Count(tied))
	}
	return v.section(fmt.Sprintf("The %d cells nearest %s", len(shown), v.Target()), shown, format, note+" summary.csv has them all.")
}

// extremeCells is for a game in which no cell is fairer than another.
func (v *View) extremeCells(format Format) answer.Section {
	rows, label := v.Ranked(v.Fairness()), v.Label(v.Fairness())
	note := fmt.Sprintf("summary.csv has all %s.", words.Plural(len(v.Rows), "cell"))
	if len(rows) <= ShortListing {
		return v.section("The cells that have a "+label, rows, format, note)
	}
	const half = ShortListing / 2
	which := fmt.Sprintf("The %d lowest and %[1]d highest cells by %s", half, label)
	return v.section(which, slices.Concat(rows[:half], rows[len(rows)-half:]), format, note)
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
	for _, c := range v.columns() {
		matrix(fmt.Sprintf("The %s, with %s", c.label, v.Intervals()), func(row *summary.Row) string { return c.entry(row, words.Scale.Short) })
	}
	if len(v.ends) > 1 {
		heading := fmt.Sprintf("How games ended, in percent (each ±%g or less): %s", v.widestEnd(), strings.Join(v.EndNames(), "/"))
		matrix(heading, v.endShares)
	}
	if slices.ContainsFunc(v.Rows, func(row *summary.Row) bool { return row.Games != v.Rows[0].Games }) {
		matrix("Games played", func(row *summary.Row) string { return words.Count(row.Games) })
	}
	return sections
}

// widestEnd returns the largest radius of any ending's share, in points, rounded up.
func (v *View) widestEnd() float64 {
	var widest float64
	for _, row := range v.Rows {
		for _, end := range v.ends {
			if in, ok := v.Interval(row, ended(end)); ok {
				widest = max(widest, in.Radius())
			}
		}
	}
	return math.Ceil(1000*widest) / 10
}

func ended(end int) experiment.Measure { return experiment.Measure{Stat: experiment.Ended, Index: end} }

// endShares has 0 only for never, and 100 only for always.
func (v *View) endShares(row *summary.Row) string {
	return strings.Join(v.eachEnd(func(end int) string {
		in, ok := v.Interval(row, ended(end))
		share := fmt.Sprintf("%2.0f", 100*in.Value)
		switch {
		case !ok:
			return " -"
		case share == " 0" && in.Value > 0:
			return "<1"
		case share == "100" && in.Value < 1:
			return ">99"
		}
		return share
	}), "/")
}
