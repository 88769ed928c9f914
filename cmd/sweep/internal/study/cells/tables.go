package cells

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/space"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// listing has a line for each of the rows.
func (v *View) listing(rows []*summary.Row, format func(words.Scale, stats.Interval) string) *answer.Grid {
	g := &answer.Grid{Header: []string{"cell"}, Text: 1 + len(v.Swept)}
	for _, d := range v.Swept {
		g.Header = append(g.Header, d.Name)
	}
	measures := append(slices.Clip(v.Leads), WinRate)
	if v.draws {
		measures = append(measures, Score)
	}
	g.Header = append(g.Header, "games")
	for _, m := range measures {
		g.Header = append(g.Header, v.Label(m))
	}
	g.Header = append(g.Header, v.EndNames()...)
	for _, row := range rows {
		entries := append(make([]string, 0, len(g.Header)), strconv.Itoa(row.Cell.Number))
		for i := range v.Swept {
			entries = append(entries, v.Swept[i].Labels[v.Swept[i].Level(row.Cell.At)])
		}
		entries = append(entries, words.Count(row.Games))
		for _, m := range measures {
			entries = append(entries, v.Figure(row, m, format))
		}
		g.Rows = append(g.Rows, append(entries, v.EndCounts(row)...))
	}
	return g
}

// How many rows a table for people has.
const (
	longestListing = 40  // that a terminal shows whole
	ShortListing   = 12  // that a terminal shows of more
	LongListing    = 100 // that the page and Markdown show of a study's own table
)

// Brief returns the cells as a terminal shows them: as matrices if they suit, and
// otherwise in a line each, which of many are only the fairest.
func (v *View) Brief() answer.Part {
	layouts := v.matrices()
	for _, format := range []func(words.Scale, stats.Interval) string{words.Scale.Full, words.Scale.Short} {
		if len(v.Rows) <= longestListing {
			layouts = append(layouts, []answer.Section{v.everyCell(format)})
		} else {
			layouts = append(layouts, []answer.Section{v.fairestCells(format)})
		}
	}
	return answer.Part{Layouts: layouts}
}

func (v *View) appendix() (sections []answer.Section) {
	if layouts := v.matrices(); layouts != nil {
		sections = layouts[0]
	}
	return append(slices.Concat(sections, v.effects()), v.everyCell(words.Scale.Full))
}

func (v *View) everyCell(format func(words.Scale, stats.Interval) string) answer.Section {
	return answer.Section{
		Heading: fmt.Sprintf("Results, with %s, and how many games ended in each way", v.Intervals()),
		Grid:    v.listing(v.Rows, format),
	}
}

func (v *View) fairestCells(format func(words.Scale, stats.Interval) string) answer.Section {
	nearest := v.Nearest()
	shown, rest := nearest[:ShortListing], nearest[ShortListing:]
	above := 0
	for _, row := range rest {
		if row.Score.Value > v.Experiment.Target(row.Cell) {
			above++
		}
	}
	return answer.Section{
		Heading: fmt.Sprintf("The %d cells nearest %s, with %s, and how many games ended in each way", len(shown), v.Target(), v.Intervals()),
		Grid:    v.listing(shown, format),
		Notes: []string{fmt.Sprintf("Of the other %s, %s lie above %s and %s do not. summary.csv has them all.",
			words.Plural(len(rest), "cell"), words.Count(above), v.Target(), words.Count(len(rest)-above))},
	}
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

func (v *View) pivot(down, across *space.Key) (sections []answer.Section) {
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
	for _, m := range slices.Compact([]experiment.Measure{WinRate, v.Fairness()}) {
		matrix(fmt.Sprintf("The %s, with %s", v.Label(m), v.Intervals()), func(row *summary.Row) string { return v.Figure(row, m, words.Scale.Short) })
	}
	if len(v.ends) > 1 {
		var widest float64
		matrix("", func(row *summary.Row) string {
			return strings.Join(v.eachEnd(func(end int) string {
				in := v.Share(row.Ends[end].Games, row.Games)
				widest = max(widest, in.Radius())
				if share := fmt.Sprintf("%2.0f", 100*in.Value); in.Value == 0 || share != " 0" {
					return share
				}
				return "<1"
			}), "/")
		})
		sections[len(sections)-1].Heading = fmt.Sprintf("How games ended, in percent (each ±%.2g or less): %s", 100*widest, strings.Join(v.EndNames(), "/"))
	}
	if slices.ContainsFunc(v.Rows, func(row *summary.Row) bool { return row.Games != v.Rows[0].Games }) {
		matrix("Games played", func(row *summary.Row) string { return words.Count(row.Games) })
	}
	return sections
}
