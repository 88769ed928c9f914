package engine

import (
	"fmt"
	"math"

	"sweep/cmd/sweep/internal/tally"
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

// A MetricCheck refuses values that a matchup's metrics cannot have.
type MetricCheck struct {
	info   *sim.Info
	ranges []valueRange // by metric
}

// A valueRange is in a metric's smallest unit. It is kept as a start and a width
// so that one unsigned comparison tests both ends, since every game is checked.
type valueRange struct {
	low   int64
	width uint64
}

// NewMetricCheck takes the game's settings, in which defaults may be missing.
func NewMetricCheck(info *sim.Info, settings sim.Values) (*MetricCheck, error) {
	if len(info.Limits) > 0 && len(info.Params) > 0 {
		var err error
		settings, err = sim.Resolve(info.Params, settings)
		if err != nil {
			return nil, err
		}
	}
	limits, err := Limits(info, settings)
	if err != nil {
		return nil, err
	}
	check := &MetricCheck{info: info}
	for i, metric := range info.Metrics {
		low, high := int64(-tally.MaxValue), int64(tally.MaxValue)
		if limits[i].Strict {
			low, high = inUnits(limits[i].Low, metric), inUnits(limits[i].High, metric)
		}
		check.ranges = append(check.ranges, valueRange{low: low, width: uint64(high - low)})
	}
	return check, nil
}

// inUnits rounds a limit to the metric's decimals, as its values are.
func inUnits(limit float64, metric sim.Metric) int64 {
	units := math.Round(limit * math.Pow10(metric.Decimals))
	return int64(max(-tally.MaxValue, min(tally.MaxValue, units)))
}

// Refused returns the index of the first of a game's metrics that is out of range,
// or -1.
func (c *MetricCheck) Refused(metrics []int64) int {
	for i, v := range metrics {
		if uint64(v-c.ranges[i].low) > c.ranges[i].width && v != sim.Null {
			return i
		}
	}
	return -1
}

// Explain says what is wrong with a value that was refused.
func (c *MetricCheck) Explain(metric int, value int64) error {
	declared, allowed := c.info.Metrics[metric], c.ranges[metric]
	if value < -tally.MaxValue || value > tally.MaxValue {
		return fmt.Errorf("the metric %s is %d, beyond the limit of ±2^53", declared.Name, value)
	}
	shown := func(v int64) sim.Value { return sim.NumberValue(float64(v) / math.Pow10(declared.Decimals)) }
	return fmt.Errorf("the metric %s is %v, outside its limits of %v to %v; correct the game, or the limits",
		declared.Name, shown(value), shown(allowed.low), shown(allowed.low+int64(allowed.width)))
}
