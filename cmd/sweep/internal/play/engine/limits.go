package engine

import (
	"fmt"
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// A MetricCheck refuses values that a scenario's metrics cannot have.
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

// NewMetricCheck takes a scenario in whose settings defaults may be missing.
func NewMetricCheck(info *sim.Info, m *experiment.Scenario) (*MetricCheck, error) {
	limits, err := limitsOf(info, m)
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

func limitsOf(info *sim.Info, m *experiment.Scenario) ([]experiment.Range, error) {
	if m.KnownLimits != nil {
		return m.KnownLimits, nil
	}
	if len(info.Limits) == 0 || len(info.Params) == 0 {
		return experiment.Limits(info, m.Settings)
	}
	settings, err := sim.Resolve(info.Params, m.Settings)
	if err != nil {
		return nil, err
	}
	return experiment.Limits(info, settings)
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
