package simtest

import (
	"fmt"
	"math"

	"sweep/sim"
)

// checkResults holds games to what their Info declares of winners and limits.
func (c cell) checkResults() error {
	info := &c.game.Info
	settings, err := sim.Resolve(info.Params, c.settings)
	if err != nil {
		return err
	}
	m, err := c.open()
	if err != nil {
		return err
	}
	for game := 1; game <= c.games; game++ {
		result, err := m.Play(deal(game), nil)
		if err != nil {
			return fmt.Errorf("game %d: %w", game, err)
		}
		if info.NoWinners && result.Winners != 0 {
			return fmt.Errorf("game %d has winners, although NoWinners is set", game)
		}
		if err := checkLimits(info, settings, m.Metrics); err != nil {
			return fmt.Errorf("game %d: %w", game, err)
		}
	}
	return nil
}

func checkLimits(info *sim.Info, settings sim.Values, metrics []int64) error {
	for i, metric := range info.Metrics {
		limits, declared := info.Limits[metric.Name]
		if !declared {
			continue
		}
		low, high, err := limits.At(settings)
		if err != nil {
			return fmt.Errorf("the limits of %s: %w", metric.Name, err)
		}
		unit, value := math.Pow10(metric.Decimals), float64(metrics[i])
		if metrics[i] != sim.Null && (value < math.Round(low*unit) || value > math.Round(high*unit)) {
			return fmt.Errorf("%s is %v, outside its limits of %v to %v", metric.Name, value/unit, low, high)
		}
	}
	return nil
}
