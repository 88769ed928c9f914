package summary

import (
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats"
)

// Influence says how much a swept key moves the score, well enough to choose axes
// by. Only a full grid has effects, so elsewhere it is a correlation. It is rounded,
// since processors differ in the last bits.
func (s *Summary) Influence(key *experiment.Key) float64 {
	for _, effect := range s.Effects {
		if effect.Key.Name == key.Name {
			return float64(float32(effect.Total))
		}
	}
	var levels, scores []float64
	measure := s.Experiment.MainMeasure()
	for _, row := range s.Rows {
		if in, ok := row.Measure(measure, s.Experiment.Confidence); ok {
			levels = append(levels, float64(key.Level(row.Cell.At)))
			scores = append(scores, in.Value)
		}
	}
	return math.Round(1000*math.Abs(stats.Correlation(levels, scores))) / 1000
}
