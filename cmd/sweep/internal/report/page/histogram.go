package page

import (
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/report/bins"
)

const (
	mostBars       = 30
	mostHistograms = 400_000 // in a page
	blockRows      = 500     // so that choosing a cell unpacks little
)

// drawnMetrics returns the metrics that get histograms: all of them, or in a
// very large run the leading ones, the length and as many more as fit.
func drawnMetrics(r *summary.Summary) []int {
	game := &r.Experiment.Game
	chief, rest := []int{}, []int{}
	for i, m := range game.Metrics {
		if m.Lead || m.Name == game.Length {
			chief = append(chief, i)
		} else {
			rest = append(rest, i)
		}
	}
	return append(chief, rest...)[:min(len(game.Metrics), mostHistograms/max(1, len(r.Rows)))]
}

// writeHistograms writes blocks that have, for each row, a histogram for each
// of the drawn metrics.
func writeHistograms(b *blocks, r *summary.Summary) {
	drawn, n := drawnMetrics(r), 0
	for rows := range slices.Chunk(r.Rows, blockRows) {
		block := make([][]*histogram, len(rows))
		for i, row := range rows {
			for _, metric := range drawn {
				block[i] = append(block[i], newHistogram(&row.Metrics[metric], summary.Unit(r.Experiment.Game.Metrics[metric])))
			}
		}
		b.json("histograms-"+strconv.Itoa(n), block)
		n++
	}
}

// A histogram has one metric's games in one cell, in [bins.Bins]. The first bin starts
// at the metric's least value, and the last ends at its greatest.
type histogram struct {
	Second float64 `json:"second"` // where the second bin starts
	Width  float64 `json:"width"`
	Step   float64 `json:"step"` // between values, or 0 if the bins are fine
	Games  []int64 `json:"games"`
}

// newHistogram returns nil if no game had the metric.
func newHistogram(m *summary.Metric, unit float64) *histogram {
	if m.N == 0 {
		return nil
	}
	b := bins.Of([]*summary.Metric{m}, unit, bins.Most(m.N, mostBars))
	h := &histogram{Second: b.Start(1), Width: b.Width(), Games: b.Count(m.Bins())}
	if !b.Fine {
		h.Step = b.Step
	}
	return h
}
