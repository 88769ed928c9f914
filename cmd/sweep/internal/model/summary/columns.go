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
	case experiment.Games:
		return table.Count(row.Games)
	case experiment.Wins:
		return table.Count(row.Wins)
	case experiment.Losses:
		return table.Count(row.Losses)
	case experiment.Draws:
		return table.Count(row.Draws)
	case experiment.WinRate:
		return table.Statistic(row.WinRate.Value)
	case experiment.WinRateLow:
		return table.Statistic(row.WinRate.Low)
	case experiment.WinRateHigh:
		return table.Statistic(row.WinRate.High)
	case experiment.Score:
		return table.Statistic(row.Score.Value)
	case experiment.ScoreLow:
		return table.Statistic(row.Score.Low)
	case experiment.ScoreHigh:
		return table.Statistic(row.Score.High)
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
