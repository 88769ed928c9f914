package sim

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// Null, as an entry of [Play.Metrics], says that the metric does not apply to
// this game. The game is left out of that metric's figures, and of no others.
const Null int64 = math.MinInt64

// Limits are the least and the greatest value that a metric can have, in the units
// that users see. Each is a number, or text that names a parameter.
type Limits struct {
	Low  Value `json:"low"`
	High Value `json:"high"`
}

// At returns the limits at some settings of the game. Parameters that are not
// given must have been filled in, as [Resolve] does.
func (l Limits) At(settings Values) (low, high float64, err error) {
	low, err = limitAt(l.Low, settings)
	if err != nil {
		return 0, 0, err
	}
	high, err = limitAt(l.High, settings)
	if err != nil {
		return 0, 0, err
	}
	if low > high {
		return 0, 0, fmt.Errorf("the least value, %v, is above the greatest, %v", NumberValue(low), NumberValue(high))
	}
	return low, high, nil
}

func limitAt(limit Value, settings Values) (float64, error) {
	if x, ok := limit.Number(); ok {
		return x, nil
	}
	value, ok := settings[limit.String()]
	if !ok {
		return 0, fmt.Errorf("%q is neither a number nor a key of the grid", limit)
	}
	x, ok := value.Number()
	if !ok {
		return 0, fmt.Errorf("%s is %q, which is not a number", limit, value)
	}
	return x, nil
}

// checkLimits leaves the names of parameters to [Limits.At], since an external
// game declares none.
func (in *Info) checkLimits() error {
	for _, metric := range slices.Sorted(maps.Keys(in.Limits)) {
		if in.MetricIndex(metric) < 0 {
			return fmt.Errorf("there are limits for %q, which is not a metric", metric)
		}
		limits := in.Limits[metric]
		if limits.Low == (Value{}) || limits.High == (Value{}) {
			return fmt.Errorf("the limits of %s need both Low and High", metric)
		}
	}
	return nil
}
