package search

import (
	"math"
	"slices"
)

// A landscape is a coin whose odds are a known function of keys from 0 to 1.
type landscape struct {
	name string
	keys []Key
	top  float64 // the best odds at any setting
	odds func(x []float64) float64
}

func knobs(count int) []Key { return slices.Repeat([]Key{{Values: 101}}, count) }

func square(x float64) float64 { return x * x }

// sumOver adds up f of each coordinate's distance from a centre.
func sumOver(f func(float64) float64, x []float64, centre ...float64) float64 {
	sum := 0.0
	for k, c := range centre {
		sum += f(x[k] - c)
	}
	return sum
}

var landscapes = []landscape{
	{"bowl", knobs(5), 0.7, func(x []float64) float64 {
		a, b, c, d, e := x[0]-0.31, x[1]-0.72, x[2]-0.55, x[3]-0.18, x[4]-0.64
		return 0.2 + 0.5*math.Exp(-1.5*square(a+b)-0.4*square(a-b)-square(c+d/2)-0.6*square(d)-0.8*square(e-a/2))
	}},
	{"few", knobs(12), 0.62, func(x []float64) float64 {
		return 0.35 + 0.27*math.Exp(-2.5*square(x[2]-0.8)-1.5*square(x[6]-0.25)-2*square(x[10]-x[2]+0.4))
	}},
	{"cliff", knobs(3), 0.658975, func(x []float64) float64 {
		if x[0]+x[1]/2 > 0.955 {
			return 0.25
		}
		return 0.35 + 0.3*x[0] + 0.2*x[1] - 0.25*square(x[1]-0.4) - 0.3*square(x[2]-0.35)
	}},
	{"ridge", knobs(4), 0.65, func(x []float64) float64 {
		across := 25*square(x[1]-0.15-0.9*square(x[0])) + 8*square(x[3]-x[2]+0.1)
		return 0.3 + 0.35*math.Exp(-across-1.2*square(x[0]-0.7)-square(x[2]-0.4))
	}},
	{"tops", knobs(3), 0.6, func(x []float64) float64 {
		wide := 0.22 * math.Exp(-3*sumOver(square, x, 0.25, 0.3, 0.7))
		middling := 0.25 * math.Exp(-6*sumOver(square, x, 0.2, 0.85, 0.15))
		narrow := 0.3 * math.Exp(-9*sumOver(square, x, 0.8, 0.75, 0.25))
		return 0.3 + max(wide, middling, narrow)
	}},
	{"spike", knobs(4), 0.7, func(x []float64) float64 {
		return 0.3 + 0.4*math.Exp(-2*sumOver(math.Abs, x, 0.62, 0.27, 0.44, 0.81))
	}},
	{"words", append(slices.Repeat([]Key{{Values: 5, Words: true}}, 3), knobs(2)...), 0.58, func(x []float64) float64 {
		a, b, c := int(4*x[0]), int(4*x[1]), int(4*x[2])
		odds := 0.45 + []float64{0, 0.05, -0.04, 0.03, -0.08}[a] + []float64{0.02, -0.05, 0, 0.04, -0.02}[b] +
			[]float64{-0.01, 0, 0.01, -0.03, 0.02}[c]
		if a == 3 && b == 0 {
			odds += 0.04
		}
		if a == 3 && c == 2 {
			odds += 0.03
		}
		return odds - 0.3*square(x[3]-0.2-0.15*float64(a)) - 0.2*square(x[4]-0.6)
	}},
	{"corner", knobs(8), 0.6, func(x []float64) float64 {
		slopes := 0.1*x[0] - 0.08*x[1] + 0.05*x[2] + 0.03*x[3] - 0.02*x[4] + 0.12*x[0]*x[5]
		return 0.3 + slopes - 0.2*square(x[6]-0.3) - 0.1*square(x[7]-0.7)
	}},
	{"stairs", knobs(4), 0.65, func(x []float64) float64 {
		steps := func(d float64) float64 { return math.Floor(8*math.Abs(d) + 1e-9) }
		return 0.65 - 0.021*sumOver(steps, x, 0.35, 0.6, 0.8, 0.2)
	}},
	{"broad", knobs(10), 0.7, func(x []float64) float64 {
		return 0.2 + 0.5*math.Exp(-0.5*sumOver(square, x, 0.2, 0.62, 0.44, 0.26, 0.68, 0.5, 0.32, 0.74, 0.56, 0.38))
	}},
	{"forty", knobs(40), 0.65, func(x []float64) float64 {
		return 0.3 + 0.35*math.Exp(-2*square(x[3]-0.7)-1.5*square(x[11]-0.2)-square(x[17]-x[3]+0.3)-
			square(x[25]-0.85)-0.7*square(x[38]-0.35))
	}},
	{"ripples", knobs(3), 0.65, func(x []float64) float64 {
		dip := func(d float64) float64 { return 0.25*square(d) + 0.02*(1-math.Cos(8*math.Pi*d)) }
		return 0.65 - sumOver(dip, x, 0.57, 0.33, 0.71)
	}},
	{"weakest", knobs(4), 0.62, func(x []float64) float64 {
		return 0.62 - 0.45*max(math.Abs(x[0]-0.42), math.Abs(x[1]+x[2]-1.1), math.Abs(x[2]-0.66), math.Abs(x[3]-0.17))
	}},
	{"rare", knobs(5), 0.08, func(x []float64) float64 {
		return 0.005 + 0.075*math.Exp(-3*sumOver(square, x, 0.83, 0.12, 0.47, 0.65, 0.29))
	}},
}
