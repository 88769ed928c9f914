package patch

import (
	"math"

	"sweep/stats"
)

// A scale puts a measure in the units that the models work in: log-odds for a rate, and for
// any other mean those in which one game is about as noisy.
type scale struct {
	rate bool
	// noise is the variance of one game. For a rate it is as a share of p(1 − p), which draws
	// and paired seats bring below 1.
	noise float64
}

func newScale(m Measure, samples []stats.Sample) scale {
	var spread, usual float64
	for _, s := range samples {
		if s.N < 2 {
			continue
		}
		spread += s.Spread
		if m.Rate {
			usual += float64(s.N) * s.Mean * (1 - s.Mean)
		} else {
			usual += float64(s.N - 1)
		}
	}
	if spread == 0 { // games with no chance in them
		return scale{rate: m.Rate, noise: 1e-4}
	}
	return scale{rate: m.Rate, noise: spread / usual}
}

// sd returns the standard deviation of a typical game.
func (s scale) sd() float64 {
	if s.rate {
		return 0.5
	}
	return math.Sqrt(s.noise)
}

// value returns the mean that some units stand for, and its slope.
func (s scale) value(units float64) (mean, slope float64) {
	if s.rate {
		p := 1 / (1 + math.Exp(-units))
		return p, max(p*(1-p), 1e-4)
	}
	return units * s.sd() / 2, s.sd() / 2
}

// units is the inverse of value. It gives a rate half a game each way, to keep it finite.
func (s scale) units(sample stats.Sample) float64 {
	if s.rate {
		n := float64(sample.N)
		return math.Log((n*sample.Mean + 0.5) / (n*(1-sample.Mean) + 0.5))
	}
	return 2 * sample.Mean / s.sd()
}

// precision returns what one game tells, near some units, as the inverse of a variance.
func (s scale) precision(units float64) float64 {
	if s.rate {
		_, slope := s.value(units)
		return slope / s.noise
	}
	return 0.25
}
