package study

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/stats"
)

// An Effect is one swept dimension's part in the variation of the score.
type Effect struct {
	Dimension experiment.Dimension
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

func (r *Results) findEffects() {
	e := r.Experiment
	swept := e.Swept()
	if len(swept) < 2 || len(r.Rows) < len(e.Cells) || !e.FullGrid() {
		return
	}
	levels, scores := make([]int, len(swept)), make([]float64, len(r.Rows))
	for i, d := range swept {
		levels[i] = len(d.Values)
	}
	// Cells share their deals, so a mean over cells is taken to be no surer than one cell.
	var noise float64
	for _, row := range r.Rows {
		position := 0
		for i := range swept {
			position = position*levels[i] + swept[i].Level(row.Cell)
		}
		scores[position] = row.Score.Value
		noise += (row.Score.High - row.Score.Low) / 2 / float64(len(r.Rows))
	}
	for i, effect := range stats.Effects(levels, scores) {
		r.Effects = append(r.Effects, Effect{
			Dimension: swept[i], Effect: effect, Direction: direction(&swept[i], effect.Means, noise),
			Lowest: slices.Index(effect.Means, slices.Min(effect.Means)), Highest: slices.Index(effect.Means, slices.Max(effect.Means)),
		})
	}
	slices.SortStableFunc(r.Effects, func(a, b Effect) int { return cmp.Compare(b.Total, a.Total) })
}

func direction(d *experiment.Dimension, means []float64, noise float64) Direction {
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
		rises, falls = rises || mean-low > noise, falls || high-mean > noise
		low, high = min(low, mean), max(high, mean)
	}
	switch {
	case rises && falls:
		return Mixed
	case rises:
		return Up
	}
	return Down
}
