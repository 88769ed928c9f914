package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// shareOfGames is the quantity of the figures that split a cell's games into parts.
var shareOfGames = &quantity{scale: words.Rates, label: "share of games"}

// outcomes shows who won the games of a single cell.
func (c *chooser) outcomes(row *summary.Row) *answer.Figure {
	q := *shareOfGames
	if row.Draws == 0 { // or else no share of wins is the fair one
		q.fair.Target = c.fair.Target
	}
	data := &answer.Bars{Value: c.valueAxis(&q), Panels: make([]answer.Panel, 1)}
	var said []string
	add := func(label string, in stats.Interval) {
		data.Panels[0].Entries = append(data.Panels[0].Entries, answer.Entry{Interval: in, X: len(said)})
		data.Groups.Labels = append(data.Groups.Labels, label)
		said = append(said, label+" "+words.Rates.Full(in))
	}
	teams := tally.TeamsOf(&c.e.Game)
	var shown uint8 // sides, since team-mates have the same wins
	for side := range c.e.Game.Sides {
		if won := c.cells.Won(row, side); won.Games > 0 && shown&(1<<side) == 0 {
			add(c.e.TeamName(side)+" wins", c.cells.Share(won.Hits, won.Games))
			shown |= teams.Of(side)
		}
	}
	ours := c.e.TeamName(c.e.Side)
	if c.e.Game.Cooperative() {
		add(ours+" loses", c.cells.Share(row.Losses, row.Finished))
	}
	if row.Draws > 0 {
		add("draw", c.cells.Share(row.Draws, row.Finished))
	}
	f := c.start(slice{arrangement: arrangement{rows: c.cells.Rows}}, "win_rate", "who wins")
	f.Details = append(f.Details, c.guarantee(&q, data.Panels))
	f.Alt = "Bar chart of the outcomes: " + strings.Join(said, ", ") + "."
	f.Data = data
	return f
}

// listed builds a figure from the rows that can each have a line of their own.
func (c *chooser) listed(rows []*summary.Row, most limits, build func(slice) *answer.Figure) *answer.Figure {
	dimensions := varying(c.dimensions, rows)
	longest := longestFirst(dimensions)
	x := pick(longest, func(d dimension) bool { return c.ours(d) && d.size() == longest[0].size() })
	return c.fit(arrangement{rows: rows, x: x, facets: without(dimensions, x)}, most, build)
}

// largest returns the indexes of the n greatest totals that are not 0, in their
// own order, and those of the others that are not 0.
func largest(totals []float64, n int) (kept, rest []int) {
	for i, total := range totals {
		if total > 0 {
			kept = append(kept, i)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	if len(kept) > n {
		kept, rest = kept[:n], kept[n:]
	}
	slices.Sort(kept)
	return kept, rest
}

// The most parts of a bar, which leaves one colour for the rest, and of a chart of shares.
const mostEnds, mostShares = 7, 20

// ends shows how games ended, if it has room for every cell, and tells more than the win rate does.
func (c *chooser) ends() *answer.Figure {
	totals := make([]float64, len(c.e.Game.Ends))
	for _, row := range c.cells.Rows {
		for i, end := range row.Ends {
			totals[i] += float64(end.Games)
		}
	}
	kept, rest := largest(totals, mostEnds)
	if len(kept) < 2 || !slices.ContainsFunc(c.cells.Rows, endsAreTelling) {
		return nil
	}
	var names []string
	for _, end := range kept {
		names = append(names, c.e.Game.Ends[end])
	}
	if rest != nil {
		names = append(names, "("+words.Plural(len(rest), "other")+")")
	}
	most := limits{x: 20, y: 1, panels: 6, cells: 48}
	return whole(c.listed(c.cells.Rows, most, func(s slice) *answer.Figure { return c.endsOf(s, kept, names) }))
}

// endsAreTelling reports whether a tenth of a row's games or more lie outside its commonest
// ending, and its endings are not just its wins, draws and losses under other names.
func endsAreTelling(row *summary.Row) bool {
	var commonest int64
	isResult := true
	for _, end := range row.Ends {
		commonest = max(commonest, end.Games)
		isResult = isResult && slices.Contains([]int64{0, row.Wins, row.Draws, row.Losses}, end.Games)
	}
	return 10*(row.Games-commonest) >= row.Games && !isResult
}

// endsOf takes the ends to show, and their names followed by any for the rest. Its
// shares are of all games, with any that crashed, so that they add up.
func (c *chooser) endsOf(s slice, kept []int, names []string) *answer.Figure {
	data := &answer.Bars{Form: answer.Stacked, Value: c.valueAxis(shareOfGames), Groups: s.x.axis(), Series: answer.Axis{Labels: names}}
	data.Panels = s.panels(func(row *summary.Row) (parts []answer.Entry) {
		others := row.Games
		for part := range names {
			games := others
			if part < len(kept) {
				games = row.Ends[kept[part]].Games
			}
			others -= games
			parts = append(parts, answer.Entry{Interval: c.cells.Share(games, row.Games), X: s.x.level(row), Y: part})
		}
		return parts
	})
	if len(s.rows) == 1 { // each part has room for a bar of its own
		data = &answer.Bars{Value: data.Value, Groups: data.Series, Panels: data.Panels}
		for i := range data.Panels[0].Entries {
			e := &data.Panels[0].Entries[i]
			e.X, e.Y = i, 0
		}
	} else if len(c.e.Game.Ends) <= mostEnds {
		data.Colours = kept // so that an ending has the same colour in every chart of its game
	}
	f := c.start(s, "ends", "how games ended"+strings.Replace(s.by(), " ", ", ", 1))
	f.Details = append(f.Details, c.intervals(shareOfGames, data.Panels))
	f.Alt = fmt.Sprintf("Bars of the share of games that ended in each way (%s)%s.", strings.Join(names, ", "), s.by())
	f.Data = data
	return f
}

// shares shows each metric's part of their total. It returns nil if no row has one.
func (c *chooser) shares(declared sim.Chart) *answer.Figure {
	var metrics []int
	for _, name := range declared.Metrics {
		metrics = append(metrics, c.e.Game.MetricIndex(name))
	}
	totals := make([]float64, len(metrics))
	var rows []*summary.Row
	for _, row := range c.cells.Rows {
		for i, metric := range metrics {
			totals[i] += max(0, row.Metrics[metric].Mean)
		}
		if slices.ContainsFunc(metrics, func(metric int) bool { return row.Metrics[metric].Mean > 0 }) {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil
	}
	kept, rest := largest(totals, mostShares)
	var parts dimension
	for _, part := range kept {
		parts.labels = append(parts.labels, slices.Concat(declared.Labels, declared.Metrics)[part])
	}
	q := &quantity{scale: words.Rates, label: "share of the total"}
	return c.listed(rows, limits{x: 16, y: 1, panels: 6, cells: 240 / len(kept)}, func(s slice) *answer.Figure {
		panels := s.panels(func(row *summary.Row) (shown []answer.Entry) {
			all := c.cells.MetricShares(row, metrics)
			for i, part := range kept {
				shown = append(shown, answer.Entry{Interval: all[part], X: i, Y: s.x.level(row)})
			}
			return shown
		})
		f := c.start(s, declared.Name, "shares"+s.by())
		if rest != nil {
			f.Details = append(f.Details, fmt.Sprintf("Shows the largest %d of %d parts.", len(kept), len(kept)+len(rest)))
		}
		f.Details = append(f.Details, "A share is one mean over the sum of all.", c.tileIntervals(q, panels))
		f.Alt = fmt.Sprintf("%s, for %s%s.", cmp.Or(declared.Title, "Shares"), strings.Join(parts.labels, ", "), s.by())
		f.Data = matrix(panels, parts, s.x, q)
		if len(s.rows) == 1 {
			f.Data = &answer.Bars{Value: c.valueAxis(q), Groups: parts.axis(), Panels: panels}
		}
		return f
	})
}
