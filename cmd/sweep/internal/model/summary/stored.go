package summary

import (
	"errors"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats"
)

// A StoredRow is a [Row] as a stored answer holds it, less what follows from the rest and
// from the experiment. There may be hundreds of thousands, so its numbers are in arrays.
type StoredRow struct {
	Index int `json:"cell"`
	// Record is the games, and the wins, losses and draws.
	Record  [4]int64        `json:"record"`
	Crashes tally.Crashes   `json:"crashes,omitzero"`
	Stale   bool            `json:"stale,omitzero"`
	WinsOf  []int64         `json:"wins"`
	Scores  []storedSample  `json:"scores"` // by side, and then the reported side's
	Ends    [][2]int64      `json:"ends"`   // the games, and the first of them
	Metrics []storedMetric  `json:"metrics,omitempty"`
	WonAt   tally.Histogram `json:"won_at,omitempty"`
	Deals   tally.Deals     `json:"deals,omitzero"`
}

// A storedSample is a count, a mean and a spread. No count passes what a float64 holds exactly.
type storedSample [3]float64

func storeSample(s stats.Sample) storedSample { return storedSample{float64(s.N), s.Mean, s.Spread} }

func (s storedSample) restore() stats.Sample {
	return stats.Sample{N: int64(s[0]), Mean: s[1], Spread: s[2]}
}

type storedMetric struct {
	Sample storedSample `json:"sample"`
	Median float64      `json:"median"`
	// Extremes is the least and greatest value, their step, and the games that had the two.
	Extremes  [5]int64        `json:"extremes"`
	Histogram tally.Histogram `json:"bins"`
}

// Store fills in a StoredRow, whose slices it reuses.
func (row *Row) Store(s *StoredRow) {
	*s = StoredRow{
		Index: row.Index, Record: [4]int64{row.Games, row.Wins, row.Losses, row.Draws}, Crashes: row.Crashes, Stale: row.Stale,
		WinsOf: row.WinsOf, WonAt: row.wonAt, Deals: row.Deals, Scores: s.Scores[:0], Ends: s.Ends[:0], Metrics: s.Metrics[:0],
	}
	for _, scores := range row.ScoreOf {
		s.Scores = append(s.Scores, storeSample(scores))
	}
	s.Scores = append(s.Scores, storeSample(row.Scores))
	for _, end := range row.Ends {
		s.Ends = append(s.Ends, [2]int64{end.Games, end.First})
	}
	for _, m := range row.Metrics {
		s.Metrics = append(s.Metrics, storedMetric{
			Sample: storeSample(m.Sample), Median: m.median, Histogram: m.histogram,
			Extremes: [5]int64{m.least, m.greatest, m.step, m.minGame, m.maxGame},
		})
	}
}

// Restore is [Summary.SetRow] for a row that was stored. It keeps parts of it.
func (s *Summary) Restore(stored *StoredRow) error {
	e := s.Experiment
	sides := len(e.Game.Sides)
	fits := stored.Index >= 0 && stored.Index < len(e.Cells) && len(stored.WinsOf) == sides && len(stored.Scores) == sides+1 &&
		len(stored.Ends) == len(e.Game.Ends) && len(stored.Metrics) == len(e.Game.Metrics)
	if !fits {
		return errors.New("a row does not fit its experiment")
	}
	row := blankRow(e, &e.Cells[stored.Index])
	row.Index = stored.Index
	row.Stale = stored.Stale
	row.Crashes = stored.Crashes
	row.Games, row.Wins, row.Losses, row.Draws = stored.Record[0], stored.Record[1], stored.Record[2], stored.Record[3]
	row.Scores = stored.Scores[sides].restore()
	row.wonAt = stored.WonAt
	row.Deals = stored.Deals
	for side := range sides {
		row.WinsOf[side] = stored.WinsOf[side]
		row.ScoreOf[side] = stored.Scores[side].restore()
	}
	for i, end := range stored.Ends {
		row.Ends[i] = tally.End{Games: end[0], First: end[1]}
	}
	for i, m := range stored.Metrics {
		row.Metrics[i] = Metric{
			Sample: m.Sample.restore(), median: m.Median, histogram: m.Histogram,
			least: m.Extremes[0], greatest: m.Extremes[1], step: m.Extremes[2], minGame: m.Extremes[3], maxGame: m.Extremes[4],
		}
	}
	row.derive(e)
	s.byCell[row.Index] = row
	return nil
}
