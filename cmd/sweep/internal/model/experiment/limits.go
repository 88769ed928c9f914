package experiment

import (
	"fmt"

	"sweep/sim"
)

// A Range holds all values of a metric, in the units that users see.
type Range struct {
	Low, High float64
	// Strict says that these are the limits that the game declares. Otherwise they
	// are at best the least and greatest value seen, which a later game may pass.
	Strict bool
}

// Width returns the length of the range.
func (r Range) Width() float64 { return r.High - r.Low }

// farWider is how many times wider than the data a metric's limits may be and still
// be used. The games that a bound needs grow with the width that it allows for.
const farWider = 100

// OrSeen returns r if it is of use, and otherwise the range that was seen.
func (r Range) OrSeen(least, greatest float64) Range {
	// Stored games may have been played before the limits were declared.
	holds := r.Low <= least && greatest <= r.High
	// A width of at least 1 keeps the limits of a flag that has never been set.
	if r.Strict && holds && r.Width() <= farWider*max(1, greatest-least) {
		return r
	}
	return Range{Low: least, High: greatest}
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
