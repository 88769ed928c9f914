package summary

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// Value returns a row's entry in a column of summary.csv. It is the zero Value
// where there is nothing to report.
func (s *Summary) Value(row *Row, c experiment.Column) sim.Value {
	if isAboutWinning(c.Stat) && !row.HasScore() {
		return sim.Value{}
	}
	switch c.Stat {
	case experiment.SideName:
		return sim.TextValue(s.Experiment.SideName())
	case experiment.Games, experiment.Wins, experiment.Losses, experiment.Draws:
		return table.Count([...]int64{row.Games, row.Wins, row.Losses, row.Draws}[c.Stat-experiment.Games])
	case experiment.WinRate, experiment.WinRateLow, experiment.WinRateHigh:
		return table.Statistic([...]float64{row.WinRate.Value, row.WinRate.Low, row.WinRate.High}[c.Stat-experiment.WinRate])
	case experiment.Score, experiment.ScoreLow, experiment.ScoreHigh:
		return table.Statistic([...]float64{row.Score.Value, row.Score.Low, row.Score.High}[c.Stat-experiment.Score])
	case experiment.WinsOf:
		return table.Count(row.WinsOf[c.Index])
	case experiment.ScoreOf:
		return table.Statistic(row.ScoreOf[c.Index].Mean)
	case experiment.Ended:
		return table.Count(row.Ends[c.Index].Games)
	case experiment.FirstGame:
		return table.CountOrBlank(row.Ends[c.Index].First)
	}
	switch m := &row.Metrics[c.Index]; {
	case m.N == 0:
		return sim.Value{}
	case c.Stat == experiment.Mean:
		return table.Statistic(m.Mean)
	case c.Stat == experiment.SD:
		return table.Statistic(m.SD())
	case c.Stat == experiment.Min:
		return table.Statistic(m.Min())
	case c.Stat == experiment.Median:
		return table.Statistic(m.Median())
	case c.Stat == experiment.Max:
		return table.Statistic(m.Max())
	case c.Stat == experiment.ShortestGame:
		return table.CountOrBlank(m.minGame)
	default:
		return table.CountOrBlank(m.maxGame)
	}
}

func isAboutWinning(stat experiment.Stat) bool {
	return stat >= experiment.Wins && stat <= experiment.WinsOf || stat == experiment.ScoreOf
}
