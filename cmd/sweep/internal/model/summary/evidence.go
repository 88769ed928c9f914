package summary

import (
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats"
)

// Sample describes a measure over the games that have a value for it.
func (row *Row) Sample(m experiment.Measure) stats.Sample {
	switch {
	case m.Stat == experiment.Score:
		return row.Scores
	case m.Stat == experiment.WinRate:
		return shareSample(row.Wins, row.Finished)
	case m.Stat == experiment.Mean:
		return row.Metrics[m.Index].Sample
	case m.Stat == experiment.Percentile:
		return row.Metrics[m.Index].percentileSample(m.Percent)
	case row.countsCrashes(m):
		return shareSample(row.Crashes.Games, row.Games)
	}
	return shareSample(row.Ends[m.Index].Games, row.Finished)
}

func (row *Row) countsCrashes(m experiment.Measure) bool {
	return m.Stat == experiment.Ended && m.Index == row.crashEnd
}

// shareSample describes a 1 for each hit, and a 0 for each other game.
func shareSample(hits, games int64) stats.Sample {
	if games == 0 {
		return stats.Sample{}
	}
	share := float64(hits) / float64(games)
	return stats.Sample{N: games, Mean: share, Spread: float64(hits) * (1 - share)}
}

// Evidence returns what a row shows of a measure, for a claim about it. Side says whose
// score it is. A null means that a metric does not apply, and is left out, but a game that
// crashed or was forfeited could have gone any way.
func (row *Row) Evidence(e *experiment.Experiment, m experiment.Measure, side int) stats.Evidence {
	evidence := stats.Evidence{Sample: row.Sample(m), Max: 1}
	switch m.Stat {
	case experiment.Score:
		evidence.Sample = row.ScoreOf[side]
	case experiment.Percentile: // which is no mean, and has [Row.BoundPercentile]
		evidence.Min, evidence.Max = math.Inf(-1), math.Inf(1)
	}
	if row.countsCrashes(m) {
		return evidence.PerDeal(row.perDeal)
	}
	evidence.Unknown = row.Crashes.Games
	forfeits := Forfeits(e, row.Ends)
	if m.Stat == experiment.Mean { // which a forfeited game lacks
		metric := &row.Metrics[m.Index]
		evidence.Unknown += forfeits
		evidence.Null = row.Games - evidence.Count()
		evidence.Min, evidence.Max = metric.Range.Low, metric.Range.High
		// Games that were stored before the limits were declared may have passed them.
		passed := metric.N > 0 && (metric.Min() < evidence.Min || metric.Max() > evidence.Max)
		if passed || !metric.Range.Strict {
			evidence.Min, evidence.Max = math.Inf(-1), math.Inf(1)
		}
	}
	fall, rise := ForfeitDoubt(e, m)
	evidence.Fall = fall * float64(forfeits)
	evidence.Rise = rise * float64(forfeits)
	return evidence.PerDeal(row.perDeal)
}

// Limits returns the least and the greatest value that a measure can have in one of a cell's
// games. They are infinite for a metric that declares none.
func Limits(e *experiment.Experiment, c *experiment.Cell, m experiment.Measure) (least, most float64) {
	if m.Stat != experiment.Mean {
		return 0, 1
	}
	limits := e.Limits(c)[m.Index]
	if !limits.Strict {
		return math.Inf(-1), math.Inf(1)
	}
	return limits.Low, limits.High
}

// ForfeitDoubt says by how much the value that a forfeited game is given may be too high,
// and too low. A measure of the forfeits themselves is exact, and a metric gets no value.
func ForfeitDoubt(e *experiment.Experiment, m experiment.Measure) (fall, rise float64) {
	switch {
	case m.Stat == experiment.Score || m.Stat == experiment.WinRate:
		return 1, 1
	case m.Stat == experiment.Ended && m.Index < e.OwnEnds:
		return 0, 1
	}
	return 0, 0
}

// Forfeits counts the games that a bot forfeited, among some endings.
func Forfeits(e *experiment.Experiment, ends []tally.End) (games int64) {
	for _, end := range e.ForfeitEnds() {
		if end < len(ends) {
			games += ends[end].Games
		}
	}
	return games
}
