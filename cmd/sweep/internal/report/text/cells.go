package text

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

var (
	winRate = experiment.Measure{Stat: experiment.WinRate}
	score   = experiment.Measure{Stat: experiment.Score}
)

// A view holds what the parts of one document share.
type view struct {
	*study.Results
	e     *experiment.Experiment
	swept []experiment.Dimension
	draws bool // whether any game was drawn, so that the score is worth showing
	leads []experiment.Measure
	ends  []int // worth showing: the game's own, and the forfeits that occurred
}

func newView(r *study.Results) *view {
	v := &view{Results: r, e: r.Experiment, swept: r.Experiment.Swept()}
	v.draws = slices.ContainsFunc(r.Rows, func(row *study.Row) bool { return row.Draws > 0 })
	for i, m := range v.e.Game.Metrics {
		if m.Lead {
			v.leads = append(v.leads, experiment.Measure{Stat: experiment.Mean, Index: i})
		}
	}
	for end := range v.e.Game.Ends {
		if end < v.e.OwnEnds || slices.ContainsFunc(r.Rows, func(row *study.Row) bool { return row.Ends[end].Games > 0 }) {
			v.ends = append(v.ends, end)
		}
	}
	return v
}

// eachEnd returns an entry for each end that is worth showing.
func (v *view) eachEnd(entry func(end int) string) []string {
	entries := make([]string, len(v.ends))
	for i, end := range v.ends {
		entries[i] = entry(end)
	}
	return entries
}

func (v *view) endNames() []string {
	return v.eachEnd(func(end int) string { return v.e.Game.Ends[end] })
}

func (v *view) endCounts(row *study.Row) []string {
	return v.eachEnd(func(end int) string { return Count(row.Ends[end].Games) })
}

// fairness returns the measure by which a cell is fair. Without draws the score
// is the win rate, which is the plainer word.
func (v *view) fairness() experiment.Measure {
	if v.draws {
		return score
	}
	return winRate
}

func (v *view) label(m experiment.Measure) string { return MeasureLabel(v.e, v.e.Side, m) }

func (v *view) intervals() string { return Percent(v.e.Confidence) + " intervals" }

// target words the fair score.
func (v *view) target() string {
	if target, shared := v.SharedTarget(); shared {
		return Percent(math.Round(target*1e4) / 1e4)
	}
	return "an equal share"
}

// ownTarget words one cell's fair score, for where cells differ in it.
func (v *view) ownTarget(row *study.Row) string {
	return fmt.Sprintf("%.3g%%", 100*v.e.Target(row.Cell))
}

func (v *view) gamesPerCell() string {
	byGames := func(a, b *study.Row) int { return cmp.Compare(a.Games, b.Games) }
	least, most := slices.MinFunc(v.Rows, byGames).Games, slices.MaxFunc(v.Rows, byGames).Games
	if least == most {
		return Plural(least, "game") + " a cell"
	}
	return Count(least) + " to " + Count(most) + " games a cell"
}

func (v *view) figure(row *study.Row, m experiment.Measure, format func(Scale, stats.Interval) string) string {
	if in, ok := v.Measure(row, m); ok {
		return format(ScaleOf(m), in)
	}
	return "none"
}

// nearest returns the rows, the fairest first.
func (v *view) nearest() []*study.Row {
	return slices.SortedStableFunc(slices.Values(v.Rows), func(a, b *study.Row) int { return cmp.Compare(v.Unfairness(a), v.Unfairness(b)) })
}

// listing has a line for each of the rows.
func (v *view) listing(rows []*study.Row, format func(Scale, stats.Interval) string) *Grid {
	g := &Grid{Header: []string{"cell"}, Text: 1 + len(v.swept)}
	for _, d := range v.swept {
		g.Header = append(g.Header, d.Name)
	}
	measures := append(slices.Clip(v.leads), winRate)
	if v.draws {
		measures = append(measures, score)
	}
	g.Header = append(g.Header, "games")
	for _, m := range measures {
		g.Header = append(g.Header, v.label(m))
	}
	g.Header = append(g.Header, v.endNames()...)
	for _, row := range rows {
		entries := append(make([]string, 0, len(g.Header)), strconv.Itoa(row.Index+1))
		for i := range v.swept {
			entries = append(entries, v.swept[i].Labels[v.swept[i].Level(row.Cell)])
		}
		entries = append(entries, Count(row.Games))
		for _, m := range measures {
			entries = append(entries, v.figure(row, m, format))
		}
		g.Rows = append(g.Rows, append(entries, v.endCounts(row)...))
	}
	return g
}

const (
	longestListing = 40 // rows that the terminal shows whole
	shortListing   = 12 // rows that it shows of more
)

// list shows the rows in a line each: all of them, or if there are more than
// limit, the fairest.
func (v *view) list(limit, width int) Section {
	s := Section{Heading: fmt.Sprintf("Results, with %s, and how many games ended in each way", v.intervals())}
	rows := v.Rows
	if len(rows) > limit {
		rows = v.nearest()[:shortListing]
		s.Heading = fmt.Sprintf("The %d cells nearest %s, with %s, and how many games ended in each way", len(rows), v.target(), v.intervals())
		above := 0
		for _, row := range v.nearest()[len(rows):] {
			if row.Score.Value > v.e.Target(row.Cell) {
				above++
			}
		}
		rest := len(v.Rows) - len(rows)
		s.Notes = []string{fmt.Sprintf("Of the other %s, %s lie above %s and %s do not. summary.csv has them all.", Plural(rest, "cell"), Count(above), v.target(), Count(rest-above))}
	}
	if s.Grid = v.listing(rows, Scale.Full); len(rows) <= longestListing {
		if _, total := s.Grid.widths(); total > width {
			s.Grid = v.listing(rows, Scale.Short)
		}
	}
	return s
}

// matrices pivots two swept dimensions, or returns nil if that would not fit.
func (v *view) matrices(width int) []Section {
	if len(v.swept) != 2 || v.leads != nil {
		return nil
	}
	for _, order := range [][2]int{{0, 1}, {1, 0}} {
		down, across := &v.swept[order[0]], &v.swept[order[1]]
		if len(down.Values) > longestListing || len(across.Values) > 12 || len(down.Values)*len(across.Values) > 4*len(v.Rows) {
			continue
		}
		sections := v.pivot(down, across)
		if !slices.ContainsFunc(sections, func(s Section) bool { _, total := s.Grid.widths(); return total > width }) {
			return sections
		}
	}
	return nil
}

func (v *view) pivot(down, across *experiment.Dimension) (sections []Section) {
	matrix := func(heading string, entry func(*study.Row) string) {
		g := &Grid{Header: append([]string{down.Name + ` \ ` + across.Name}, across.Labels...), Text: 1}
		for _, label := range down.Labels {
			g.Rows = append(g.Rows, append([]string{label}, make([]string, len(across.Labels))...))
		}
		for _, row := range v.Rows {
			g.Rows[down.Level(row.Cell)][1+across.Level(row.Cell)] = entry(row)
		}
		sections = append(sections, Section{Heading: heading, Grid: g})
	}
	for _, m := range slices.Compact([]experiment.Measure{winRate, v.fairness()}) {
		matrix(fmt.Sprintf("The %s, with %s", v.label(m), v.intervals()), func(row *study.Row) string { return v.figure(row, m, Scale.Short) })
	}
	if len(v.ends) > 1 {
		var widest float64
		matrix("", func(row *study.Row) string {
			return strings.Join(v.eachEnd(func(end int) string {
				in := stats.Wilson(row.Ends[end].Games, row.Games, v.e.Confidence)
				widest = max(widest, in.Radius())
				if share := fmt.Sprintf("%2.0f", 100*in.Value); in.Value == 0 || share != " 0" {
					return share
				}
				return "<1"
			}), "/")
		})
		sections[len(sections)-1].Heading = fmt.Sprintf("How games ended, in percent (each ±%.2g or less): %s", 100*widest, strings.Join(v.endNames(), "/"))
	}
	if slices.ContainsFunc(v.Rows, func(row *study.Row) bool { return row.Games != v.Rows[0].Games }) {
		matrix("Games played", func(row *study.Row) string { return Count(row.Games) })
	}
	return sections
}
