package ratings

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
	"sweep/stats/rating"
)

// The most agents that a figure can show and still be read.
const (
	forestAgents = 40
	crossAgents  = 30
)

func (l *league) figures() (figures []answer.Figure) {
	if l.hasRatings() {
		figures = append(figures, l.ratingsFigure())
	}
	// Rows and columns are the same agents, or those of the first two sides.
	if pools := l.fit.Pools(); len(l.fit.Standings) > 1 {
		figures = append(figures, l.crossFigure(pools[0], pools[min(1, len(pools)-1)]))
	}
	return figures
}

func (l *league) ratingsFigure() answer.Figure {
	forest := &answer.Forest{Axis: "rating, in Elo", Plain: true}
	figure := answer.Figure{
		Name: "ratings", Title: l.titled("Each agent's rating"), Data: forest,
		Details: []string{fmt.Sprintf("%s, with %s intervals.", words.Plural(l.fit.League.Games(), "game"), words.Percent(l.fit.Confidence))},
		Alt:     "Each agent's rating and its interval, the strongest first.",
	}
	pools := l.fit.Pools()
	most := forestAgents / len(pools)
	for _, pool := range pools {
		panel := answer.ForestPanel{Title: l.side(pool[0].Agent)}
		if len(pool) > most {
			figure.Omitted = fmt.Sprintf("Shows the strongest %d; %s has all.", most, RatingsFile)
		}
		for _, s := range pool[:min(most, len(pool))] {
			row := answer.ForestRow{From: l.name(s.Agent), Interval: s.Rating, Remark: fmt.Sprintf("%d, tier %d", int(math.Round(s.Rating.Value)), s.Tier)}
			if !s.Rated {
				row.Value = math.Inf(1)
				row.Remark = fmt.Sprint("no rating, tier ", s.Tier)
			}
			if s.Rated || !math.IsInf(row.Low, 0) || !math.IsInf(row.High, 0) {
				panel.Rows = append(panel.Rows, row)
			}
		}
		if panel.Rows != nil {
			forest.Panels = append(forest.Panels, panel)
		}
	}
	return figure
}

func (l *league) crossFigure(rows, columns []rating.Standing) answer.Figure {
	matrix := &answer.Matrix{
		Label: "finished ahead", Scale: words.Rates, Target: 0.5,
		RowTitle: "agent" + l.asSide(rows[0].Agent), ColumnTitle: "rival" + l.asSide(columns[0].Agent),
	}
	figure := answer.Figure{
		Name: "cross_table", Title: l.titled("How often each agent finished ahead of each rival"), Data: matrix,
		Details: []string{"These are the games themselves, not the ratings. A tie counts as half."},
		Alt:     "A table of each agent against each rival, the strongest first.",
	}
	if max(len(rows), len(columns)) > crossAgents {
		figure.Omitted = fmt.Sprintf("Shows the strongest %d.", crossAgents)
	}
	rows, columns = rows[:min(crossAgents, len(rows))], columns[:min(crossAgents, len(columns))]
	for _, s := range columns {
		matrix.Columns = append(matrix.Columns, l.name(s.Agent))
	}
	for _, s := range rows {
		values := slices.Repeat([]stats.Interval{answer.Exactly(math.NaN())}, len(columns))
		for i, rival := range columns {
			if r, met := l.fit.Record(s.Agent, rival.Agent); met {
				values[i] = stats.ScoreInterval(r.Seen, l.fit.Confidence)
			}
		}
		matrix.Rows = append(matrix.Rows, l.name(s.Agent))
		matrix.Values = append(matrix.Values, values)
	}
	return figure
}
