package table

import (
	"math"

	"sweep/sim"
)

// Statistic returns a figure as files hold it: to six decimals.
func Statistic(x float64) sim.Value {
	if math.Abs(x) < 1e9 {
		x = math.Round(x*1e6) / 1e6
	}
	return sim.NumberValue(x)
}

// Count returns a number of games as files hold it.
func Count(n int64) sim.Value { return sim.NumberValue(float64(n)) }

// CountOrBlank returns the zero Value for 0, where that stands for no such game.
func CountOrBlank(game int64) sim.Value {
	if game == 0 {
		return sim.Value{}
	}
	return Count(game)
}
