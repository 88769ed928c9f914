package summary

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/stats"
)

// An Effect is one swept key's part in the variation of the score, or of the
// leading metric of a game that nobody wins.
type Effect struct {
	Key experiment.Key
	stats.Effect
	Direction Direction
	// Lowest and Highest are the levels with the least and greatest mean score.
	Lowest, Highest int
}

// A Direction says how the mean score moves as a value rises.
type Direction string

const (
	Up        Direction = "up"
	Down      Direction = "down"
	Mixed     Direction = "mixed"
	Flat      Direction = "flat"      // by no more than a cell's own uncertainty
	Unordered Direction = "unordered" // the values are not numbers
)

func (s *Summary) findEffects() {
	e := s.Experiment
	swept := e.Swept()
	if len(swept) < 2 || len(s.Rows) < len(e.Cells) || !e.FullGrid() {
		return
	}
	levels, scores := make([]int, len(swept)), make([]float64, len(s.Rows))
	for i, d := range swept {
		levels[i] = len(d.Values)
	}
	// Cells share their deals, so a mean over cells is taken to be no surer than one cell.
	var noise float64
	for _, row := range s.Rows {
		position := 0
		for i := range swept {
			position = position*levels[i] + swept[i].Level(row.Cell.At)
		}
		in, ok := row.Measure(e.MainMeasure(), e.Confidence)
		if !ok {
			return // the grid has a hole
		}
		scores[position] = in.Value
		noise += (in.High - in.Low) / 2 / float64(len(s.Rows))
	}
	for i, effect := range stats.Effects(levels, scores) {
		s.Effects = append(s.Effects, Effect{
			Key: swept[i], Effect: effect, Direction: direction(&swept[i], effect.Means, noise),
			Lowest:  slices.Index(effect.Means, slices.Min(effect.Means)),
			Highest: slices.Index(effect.Means, slices.Max(effect.Means)),
		})
	}
	slices.SortStableFunc(s.Effects, func(a, b Effect) int { return cmp.Compare(b.Total, a.Total) })
}

func direction(d *experiment.Key, means []float64, noise float64) Direction {
	if slices.Max(means)-slices.Min(means) <= noise {
		return Flat
	}
	if !d.Numeric() {
		return Unordered
	}
	order := make([]int, len(means))
	for i := range order {
		order[i] = i
	}
	number := func(level int) float64 { x, _ := d.Values[level].Number(); return x }
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(number(a), number(b)) })
	var rises, falls bool
	low, high := means[order[0]], means[order[0]]
	for _, level := range order {
		mean := means[level]
		rises = rises || mean-low > noise
		falls = falls || high-mean > noise
		low = min(low, mean)
		high = max(high, mean)
	}
	switch {
	case rises && falls:
		return Mixed
	case rises:
		return Up
	}
	return Down
}
