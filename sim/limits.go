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
// that users see. Each is a number, or text: the name of a parameter, or a formula
// of some, such as "2 * turn_limit" or "min(ammo, 3 * turns)".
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
	x, err := evaluate(limit.String(), settings)
	if err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
		return 0, fmt.Errorf("%q is not a finite number", limit)
	}
	return x, err
}

// WithDefaults returns some settings with the defaults of the others. Unlike [Resolve] it
// checks nothing and calls none of the game's code, so it gives the same for an Info that
// was stored. It leaves out a default that only that code can work out.
func (in *Info) WithDefaults(given Values) Values {
	settings := make(Values, len(in.Params))
	maps.Copy(settings, given)
	for i := range in.Params {
		p := &in.Params[i]
		if _, set := settings[p.Name]; set {
			continue
		}
		if p.Formula != "" {
			if x, err := evaluate(p.Formula, settings); err == nil {
				settings[p.Name] = NumberValue(x)
			}
		} else if p.Derive == nil && p.Default != (Value{}) {
			settings[p.Name] = p.Default
		}
	}
	return settings
}

// checkLimits leaves unknown names to [Limits.At], since an external game declares no
// parameters.
func (in *Info) checkLimits() error {
	for _, metric := range slices.Sorted(maps.Keys(in.Limits)) {
		if in.MetricIndex(metric) < 0 {
			return fmt.Errorf("there are limits for %q, which is not a metric", metric)
		}
		limits := in.Limits[metric]
		if limits.Low == (Value{}) || limits.High == (Value{}) {
			return fmt.Errorf("the limits of %s need both Low and High", metric)
		}
		if in.restsOnCode(limits.Low) || in.restsOnCode(limits.High) {
			return fmt.Errorf("the limits of %s have a formula of a parameter with Derive; use Param.DerivedFrom", metric)
		}
	}
	return nil
}

// restsOnCode reports whether a limit is a formula that needs a default which only the
// game's code can work out. A stored run would give it another value.
func (in *Info) restsOnCode(limit Value) bool {
	settings := in.WithDefaults(nil)
	if _, err := limitAt(limit, settings); err == nil {
		return false
	}
	for _, p := range in.Params {
		if p.Name == limit.String() {
			return false
		}
		if p.Derive != nil {
			settings[p.Name] = NumberValue(p.Max)
		}
	}
	_, err := limitAt(limit, settings)
	return err == nil
}
