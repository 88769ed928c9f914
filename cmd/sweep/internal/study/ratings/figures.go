package ratings

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// The most agents that a figure can show and still be read.
const (
	forestAgents = 40
	crossAgents  = 30
)

func (d division) figures() (figures []answer.Figure) {
	if d.main != noGroup {
		figures = append(figures, d.ratingsFigure())
	}
	// Rows and columns are the same agents, or those of the first two sides.
	if pools := d.pools(); len(d.meetings) > 0 {
		figures = append(figures, d.crossFigure(pools[0], pools[min(1, len(pools)-1)]))
	}
	return figures
}

func (d division) ratingsFigure() answer.Figure {
	forest := &answer.Forest{Axis: "rating, in Elo points", Plain: true}
	figure := answer.Figure{
		Name: "ratings", Title: d.titled("Ratings"), Data: forest,
		Details: []string{fmt.Sprintf("%s, with %s intervals.", words.Plural(d.Games(), "game"), words.Percent(d.confidence))},
		Alt:     "Each agent's rating and its interval, the strongest first.",
	}
	pools := d.pools()
	most := forestAgents / len(pools)
	for _, pool := range pools {
		var panel answer.ForestPanel
		if d.Sided {
			panel.Title = d.Seats[d.pool(pool[0].Agent)]
		}
		if len(pool) > most {
			figure.Omitted = fmt.Sprintf("Shows the strongest %d; %s has all.", most, RatingsFile)
		}
		for _, s := range pool[:min(most, len(pool))] {
			row := answer.ForestRow{From: d.Agents[s.Agent].Name, Interval: s.Rating, Remark: fmt.Sprint("tier ", s.Tier)}
			if !s.Rated {
				row.Value, row.Remark = math.Inf(1), row.Remark+", no rating"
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

func (d division) crossFigure(rows, columns []Standing) answer.Figure {
	matrix := &answer.Matrix{Label: "finished ahead", Scale: words.Rates, Target: 0.5, RowTitle: "agent" + d.asSide(rows), ColumnTitle: "rival" + d.asSide(columns)}
	figure := answer.Figure{
		Name: "cross_table", Title: d.titled("How often each agent finished ahead of each rival"), Data: matrix,
		Details: []string{"These are the games themselves, not the ratings. A tie counts as half."},
		Alt:     "A table of each agent against each rival, the strongest first.",
	}
	if max(len(rows), len(columns)) > crossAgents {
		figure.Omitted = fmt.Sprintf("Shows the strongest %d.", crossAgents)
	}
	rows, columns = rows[:min(crossAgents, len(rows))], columns[:min(crossAgents, len(columns))]
	for _, s := range columns {
		matrix.Columns = append(matrix.Columns, d.Agents[s.Agent].Name)
	}
	for _, s := range rows {
		values := slices.Repeat([]stats.Interval{answer.Exactly(math.NaN())}, len(columns))
		for i, rival := range columns {
			if r, met := d.meetings.record(s.Agent, rival.Agent); met {
				values[i] = stats.ScoreInterval(r.seen, d.confidence)
			}
		}
		matrix.Rows, matrix.Values = append(matrix.Rows, d.Agents[s.Agent].Name), append(matrix.Values, values)
	}
	return figure
}
