package page

import (
	"math"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/summary"
)

const (
	mostBars       = 24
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
		block := make([][][]float64, len(rows))
		for i, row := range rows {
			for _, metric := range drawn {
				block[i] = append(block[i], histogram(&row.Metrics[metric]))
			}
		}
		b.json("histograms-"+strconv.Itoa(n), block)
		n++
	}
}

// histogram returns the spacing of a metric's values; then, in such steps, where
// the first bar starts and how wide each is; then the games in each bar. It is
// nil if no game had the metric.
func histogram(m *summary.Metric) []float64 {
	bins, step := m.Bins(), m.Step()
	if len(bins) == 0 {
		return nil
	}
	if step == 0 {
		step = 1
	}
	steps := func(x float64) float64 { return math.Round(x / step) }
	low, high := steps(m.Min()), steps(m.Max())
	// No bar is narrower than a bin, which would leave gaps that the games do not have.
	least := (high - low + 1) / (mostBars - 1)
	for _, bin := range bins {
		least = max(least, steps(bin.High)-steps(bin.Low)+1)
	}
	width := roundWidth(least)
	first := math.Floor(low/width) * width
	bars := make([]float64, int((high-first)/width)+1)
	for _, bin := range bins {
		middle := (steps(bin.Low) + steps(bin.High)) / 2
		bars[min(max(int((middle-first)/width), 0), len(bars)-1)] += float64(bin.Games)
	}
	return append([]float64{step, first, width}, bars...)
}

// roundWidth returns the first of 1, 2, 3, 5, 10, 20 and so on that reaches least.
func roundWidth(least float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range [...]float64{1, 2, 3, 5} {
			if digit*power >= least {
				return digit * power
			}
		}
	}
}
