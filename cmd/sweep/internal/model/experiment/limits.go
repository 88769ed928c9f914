package experiment

import (
	"fmt"

	"sweep/sim"
)

// A Range holds all values of a metric, in the units that users see.
type Range struct {
	Low, High float64
	// Strict says that these are the limits that the game declares. Otherwise it
	// declares none, and Low and High mean nothing.
	Strict bool
}

// Limits returns each metric's limits at some settings, which for a game in Go must
// have their defaults filled in. A metric that has none gets the zero Range.
func Limits(info *sim.Info, settings sim.Values) ([]Range, error) {
	ranges := make([]Range, len(info.Metrics))
	for i, metric := range info.Metrics {
		limits, declared := info.Limits[metric.Name]
		if !declared {
			continue
		}
		low, high, err := limits.At(settings)
		if err != nil {
			return nil, fmt.Errorf("the limits of %s: %w", metric.Name, err)
		}
		ranges[i] = Range{Low: low, High: high, Strict: true}
	}
	return ranges, nil
}
