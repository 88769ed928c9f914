package page

import (
	"math"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/figure"
)

// A measure is a figure that each cell has, with the label and colours that the charts
// give it.
type measure struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Column is its first in the bounds. The win rate and the score have none, since
	// summary.csv has their intervals.
	Column int `json:"column"`
	// Offered says that the explorer and the filter list it.
	Offered bool       `json:"offered"`
	Fair    float64    `json:"fair"` // or 0
	Ramp    chart.Ramp `json:"ramp"`
}

// measures has all that the page shows of a cell.
type measures struct {
	WinRate measure   `json:"winRate"`
	Score   measure   `json:"score"`
	Wins    []measure `json:"wins"` // by side
	Unwon   measure   `json:"unwon"`
	Ends    []measure `json:"ends"`
	Means   []measure `json:"means"`
}

// describeMeasures follows the order of the columns that [bounds] writes.
func describeMeasures(cells *answer.Cells) measures {
	s, e := cells.Summary, cells.Experiment
	column := 0
	share := func(name, label string, count func(*summary.Row) summary.Count) measure {
		m := measure{Name: name, Label: label, Column: column, Offered: true}
		m.Ramp = ramp(cells, name, words.Rates, figure.Fairness{}, func(row *summary.Row) (float64, bool) {
			c := count(row)
			return float64(c.Hits) / float64(c.Games), c.Games > 0
		})
		column++
		return m
	}

	all := measures{WinRate: rate(cells, experiment.WinRate), Score: rate(cells, experiment.Score), Means: []measure{}}
	teams := map[string]bool{e.TeamName(e.Side): true}
	for side, seat := range e.Game.Sides {
		label := e.MeasureLabel(side, experiment.Measure{Stat: experiment.WinRate})
		wins := share("wins_"+seat.Name, label, func(row *summary.Row) summary.Count { return s.Won(row, side) })
		// Team-mates have the same wins, so one stands for them all.
		wins.Offered = !e.Game.NoWinners && !teams[e.TeamName(side)]
		teams[e.TeamName(side)] = true
		all.Wins = append(all.Wins, wins)
	}
	all.Unwon = share("unwon", "share of games that nobody won", s.Unwon)
	for end := range e.Game.Ends {
		ended := experiment.Measure{Stat: experiment.Ended, Index: end}
		all.Ends = append(all.Ends, share(e.MeasureName(ended), e.MeasureLabel(e.Side, ended), func(row *summary.Row) summary.Count { return s.Ended(row, end) }))
	}
	for metric := range e.Game.Metrics {
		mean := experiment.Measure{Stat: experiment.Mean, Index: metric}
		m := measure{Name: e.MeasureName(mean), Label: e.MeasureLabel(e.Side, mean), Column: column + 3*metric, Offered: true}
		m.Ramp = ramp(cells, m.Name, mean.Scale(), figure.Fairness{}, func(row *summary.Row) (float64, bool) {
			return row.Metrics[metric].Mean, row.Metrics[metric].N > 0
		})
		all.Means = append(all.Means, m)
	}
	return all
}

// rate describes the reported side's win rate or score.
func rate(cells *answer.Cells, stat experiment.Stat) measure {
	e, of, fair := cells.Experiment, experiment.Measure{Stat: stat}, figure.FairnessOf(cells.Summary)
	if goalOn(cells, e.MeasureName(of)) != nil {
		fair = figure.Fairness{}
	}
	m := measure{Name: e.MeasureName(of), Label: e.MeasureLabel(e.Side, of), Offered: !e.Game.NoWinners, Fair: fair.Target}
	m.Ramp = ramp(cells, m.Name, words.Rates, fair, func(row *summary.Row) (float64, bool) {
		value := row.Score.Value
		if stat == experiment.WinRate {
			value = row.WinRate.Value
		}
		if fair.Relative {
			value -= e.Target(row.Cell)
		}
		return value, row.HasScore()
	})
	return m
}

// ramp spans all rows, so that a colour keeps its meaning as the view changes.
func ramp(cells *answer.Cells, name string, scale words.Scale, fair figure.Fairness, of func(*summary.Row) (float64, bool)) chart.Ramp {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range cells.Rows {
		if value, ok := of(row); ok {
			low, high = min(low, value), max(high, value)
		}
	}
	if low > high {
		low, high = 0, 0
	}
	return chart.RampOf(&answer.Matrix{Scale: scale, Target: fair.Target, Relative: fair.Relative, Goal: goalOn(cells, name)}, low, high)
}

// goalOn returns the stated goal by which the cells were judged in a measure, or nil.
func goalOn(cells *answer.Cells, name string) *answer.Reference {
	e := cells.Experiment
	if cells.Verdicts == nil || e.Goals == nil {
		return nil
	}
	for _, g := range goal.Listed(e, &e.Cells[0]) {
		if e.MeasureName(g.Measure) == name {
			return &answer.Reference{Low: g.Min, High: g.Max}
		}
	}
	return nil
}
