package experiment

import (
	"sweep/cmd/sweep/internal/model/words"
)

// A Column is one of the result columns of summary.csv, which follow the keys.
type Column struct {
	Name  string
	Stat  Stat
	Index int // of its side, metric or end
}

// A Stat says what a [Column] holds.
type Stat int

const (
	SideName Stat = iota
	Games
	Wins
	Losses
	Draws
	WinRate
	WinRateLow
	WinRateHigh
	Score
	ScoreLow
	ScoreHigh
	WinsOf
	Mean
	SD
	Min
	Median
	Max
	Ended
	ShortestGame
	LongestGame
	FirstGame
	ScoreOf
	Percentile // which is a [Measure], and no column
)

// FixedColumns is indexed by Stat.
var FixedColumns = []string{"side", "games", "wins", "losses", "draws", "win_rate", "win_rate_low", "win_rate_high", "score",
	"score_low", "score_high"}

// Columns returns the result columns, in order.
func (e *Experiment) Columns() []Column {
	columns := e.ReservedColumns()
	for i, side := range e.Game.Sides {
		columns = append(columns, Column{e.FreeColumn("score_" + side.Name), ScoreOf, i})
	}
	return columns
}

// FreeColumn returns a name for a column that gives way to the user's names: the
// one asked for, with underscores after it for as long as a key or a reserved
// column has that.
func (e *Experiment) FreeColumn(name string) string {
	taken := e.KeyNames()
	for _, c := range e.ReservedColumns() {
		taken = append(taken, c.Name)
	}
	for words.Find(taken, name) >= 0 {
		name += "_"
	}
	return name
}

// ReservedColumns returns the result columns whose names no key may have.
func (e *Experiment) ReservedColumns() (columns []Column) {
	for stat, name := range FixedColumns {
		columns = append(columns, Column{Name: name, Stat: Stat(stat)})
	}
	for i, side := range e.Game.Sides {
		columns = append(columns, Column{"wins_" + side.Name, WinsOf, i})
	}
	for i, metric := range e.Game.Metrics {
		name := metric.Name
		columns = append(columns, Column{name + "_mean", Mean, i}, Column{name + "_sd", SD, i},
			Column{name + "_min", Min, i}, Column{name + "_median", Median, i}, Column{name + "_max", Max, i})
	}
	ends := e.Game.Ends
	if e.CountCrashes {
		ends = ends[:e.CrashEnd()]
	}
	for i, end := range ends {
		columns = append(columns, Column{"end_" + end, Ended, i})
	}
	if i := e.Game.MetricIndex(e.Game.Length); i >= 0 {
		columns = append(columns, Column{"shortest_game", ShortestGame, i}, Column{"longest_game", LongestGame, i})
	}
	for i, end := range ends {
		columns = append(columns, Column{"first_" + end, FirstGame, i})
	}
	if i := e.CrashEnd(); i >= 0 {
		name := e.Game.Ends[i]
		columns = append(columns, Column{"end_" + name, Ended, i}, Column{"first_" + name, FirstGame, i})
	}
	return columns
}
