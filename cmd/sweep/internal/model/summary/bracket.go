package summary

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats"
)

// Bracket describes a measure over the games that finished and those that crashed:
// first as if each crash had the least value that the measure can have, and then the
// greatest. A lower bound from the one and an upper bound from the other hold
// whichever way those games would have gone. With no crash the two are the same.
func (row *Row) Bracket(m experiment.Measure) (low, high stats.Sample) {
	sample := row.Sample(m)
	switch {
	case m.Stat == experiment.Mean:
		limits := row.Metrics[m.Index].Range
		return row.bracket(sample, limits.Low, limits.High)
	case row.countsCrashes(m):
		return sample, sample
	}
	return row.bracket(sample, 0, 1)
}

// Sample describes a measure over the games that have a value for it.
func (row *Row) Sample(m experiment.Measure) stats.Sample {
	switch {
	case m.Stat == experiment.Score:
		return row.Scores
	case m.Stat == experiment.WinRate:
		return shareSample(row.Wins, row.Finished)
	case m.Stat == experiment.Mean:
		return row.Metrics[m.Index].Sample
	case row.countsCrashes(m):
		return shareSample(row.Crashes.Games, row.Games)
	}
	return shareSample(row.Ends[m.Index].Games, row.Finished)
}

func (row *Row) countsCrashes(m experiment.Measure) bool {
	return m.Stat == experiment.Ended && m.Index == row.crashEnd
}

// ScoreBracket is [Row.Bracket] for the score of any side.
func (row *Row) ScoreBracket(side int) (low, high stats.Sample) {
	return row.bracket(row.ScoreOf[side], 0, 1)
}

func (row *Row) bracket(finished stats.Sample, least, most float64) (low, high stats.Sample) {
	return Padded(finished, row.Crashes.Games, least), Padded(finished, row.Crashes.Games, most)
}

// Padded returns a sample with n more values, all the same.
func Padded(s stats.Sample, n int64, value float64) stats.Sample {
	if n == 0 {
		return s
	}
	added := float64(n) / float64(s.N+n) // their share of the whole
	gap := value - s.Mean
	return stats.Sample{N: s.N + n, Mean: s.Mean + gap*added, Spread: s.Spread + gap*gap*float64(s.N)*added}
}

// shareSample describes a 1 for each hit, and a 0 for each other game.
func shareSample(hits, games int64) stats.Sample {
	if games == 0 {
		return stats.Sample{}
	}
	share := float64(hits) / float64(games)
	return stats.Sample{N: games, Mean: share, Spread: float64(hits) * (1 - share)}
}
