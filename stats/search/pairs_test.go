package search

import (
	"math"
	"slices"
)

// integers are keys with these numbers of values.
func integers(counts ...int) []Key {
	keys := make([]Key, len(counts))
	for k, count := range counts {
		keys[k].Values = count
	}
	return keys
}

// words are keys with these numbers of values in no order.
func words(counts ...int) []Key {
	keys := integers(counts...)
	for k := range keys {
		keys[k].Words = true
	}
	return keys
}

// place is the number, from 0, of the value at x of a key with count values.
func place(x float64, count int) int { return int(math.Round(x * float64(count-1))) }

// hill is a bell of this height and standard deviation.
func hill(height, width float64, x []float64, centre ...float64) float64 {
	return height * math.Exp(-sumOver(square, x, centre...)/(2*width*width))
}

// tent is 0 at d = 0, and climbs at one slope below it and another above.
func tent(d, below, above float64) float64 { return max(-below*d, above*d) }

// pairs are landscapes of six kinds, two of each.
var pairs = [][2]landscape{
	// Several hills, of which the highest is the narrowest.
	{
		{"hills4", knobs(4), 0.66, func(x []float64) float64 {
			return 0.32 + max(hill(0.24, 0.42, x, 0.3, 0.65, 0.35, 0.6), hill(0.28, 0.28, x, 0.75, 0.8, 0.8, 0.25),
				hill(0.26, 0.3, x, 0.15, 0.15, 0.8, 0.2), hill(0.34, 0.19, x, 0.78, 0.22, 0.27, 0.73))
		}},
		{"hills5", knobs(5), 0.68, func(x []float64) float64 {
			return 0.35 + max(hill(0.23, 0.48, x, 0.62, 0.35, 0.6, 0.3, 0.45), hill(0.27, 0.33, x, 0.8, 0.8, 0.2, 0.7, 0.8),
				hill(0.33, 0.24, x, 0.21, 0.74, 0.33, 0.76, 0.24))
		}},
	},
	// Many keys, each with a sharp best value.
	{
		{"kinks8", slices.Concat(knobs(5), integers(21, 11, 41)), 0.72, func(x []float64) float64 {
			loss := tent(x[0]-0.23, 0.2, 0.08) + tent(x[1]-0.67, 0.07, 0.22) + tent(x[2]-0.81, 0.12, 0.12) +
				tent(x[3]-0.42, 0.05, 0.15) + tent(x[4]-0.12, 0.25, 0.06) + tent(x[5]-0.55, 0.16, 0.09) +
				tent(x[6]-0.3, 0.1, 0.1) + tent(x[7]-0.75, 0.04, 0.1)
			return 0.72 - loss
		}},
		{"kinks10", slices.Concat(knobs(7), integers(11, 26, 21)), 0.75, func(x []float64) float64 {
			loss := tent(x[0]-0.71, 0.4, 0.7) + tent(x[1]-0.18, 0.8, 0.3) + tent(x[2]-0.52, 0.5, 0.5) +
				tent(x[3]-0.86, 0.2, 0.6) + tent(x[4]-0.34, 0.6, 0.25) + tent(x[5]-0.61, 0.15, 0.3) +
				tent(x[6]-0.27, 0.3, 0.3) + tent(x[7]-0.8, 0.35, 0.5) + tent(x[8]-0.4, 0.2, 0.45) + tent(x[9]-0.15, 0.4, 0.15)
			return 0.2 + 0.55*math.Exp(-loss)
		}},
	},
	// A word picks a build, and each build wants its own numbers. The best build is the fussiest.
	{
		{"classes", slices.Concat(words(4, 3), knobs(3), integers(9)), 0.67, func(x []float64) float64 {
			class, gear := place(x[0], 4), place(x[1], 3)
			build := []float64{
				hill(0.2, 0.6, x[2:], 0.4, 0.5, 0.6), hill(0.29, 0.27, x[2:], 0.76, 0.28, 0.35),
				hill(0.24, 0.4, x[2:], 0.25, 0.75, 0.3), hill(0.15, 0.5, x[2:], 0.7, 0.7, 0.8),
			}[class]
			bonus := [][]float64{{0.02, 0, 0.01}, {0, 0.01, 0.03}, {0, 0.03, 0.01}, {0.03, 0.02, 0}}[class][gear]
			return 0.35 + build + bonus - 0.08*math.Abs(x[5]-0.625)
		}},
		{"openings", slices.Concat(words(5, 2, 4), knobs(2), integers(13, 31)), 0.66, func(x []float64) float64 {
			opening, stance, unit := place(x[0], 5), place(x[1], 2), place(x[2], 4)
			build := []float64{
				hill(0.17, 0.5, x[3:], 0.3, 0.3, 0.5), hill(0.21, 0.55, x[3:], 0.55, 0.45, 0.25),
				hill(0.12, 0.6, x[3:], 0.8, 0.2, 0.5), hill(0.27, 0.3, x[3:], 0.22, 0.71, 0.75),
				hill(0.22, 0.35, x[3:], 0.8, 0.8, 0.25),
			}[opening]
			bonus := []float64{0.01, -0.03, 0.025, 0}[unit]
			if stance == opening%2 {
				bonus += 0.015
			}
			return 0.35 + build + bonus - 0.15*square(x[6]-0.2-0.2*float64(stance))
		}},
	},
	// Ridges with a sharp crest: keys that must keep a sum or a ratio.
	{
		{"budget", knobs(6), 0.68, func(x []float64) float64 {
			spent := tent(x[0]+x[1]+x[2]-1.3, 0.5, 1.6)
			return 0.25 + 0.43*math.Exp(-spent-0.9*sumOver(square, x, 0.7, 0.2, 0.4)-1.2*math.Abs(x[3]-x[4]-0.25)-
				0.8*square(x[4]-0.35))
		}},
		{"ratio", slices.Concat(knobs(5), integers(16, 6)), 0.66, func(x []float64) float64 {
			pace := math.Abs(math.Log((0.2 + x[0]) / (0.2 + x[1]) / 2))
			return 0.28 + 0.38*math.Exp(-1.1*pace-square(x[0]-0.8)-tent(x[2]*x[3]-0.24, 2, 1)-0.7*square(x[2]-0.4)-
				0.9*square(x[5]-x[1]-0.3))
		}},
	},
	// Breakpoints: plateaus that whole numbers step between, with a price for each point spent.
	{
		{"hits", slices.Concat(integers(20, 30, 10), knobs(2)), 0.619, func(x []float64) float64 {
			damage, health, armour := 5+place(x[0], 20), 20+place(x[1], 30), place(x[2], 10)
			toKill, toDie := (59+damage)/damage, (health+13-armour)/(14-armour)
			edge := 0.05*float64(min(toDie, 6)-toKill) - 0.011*float64(damage) - 0.004*float64(health) - 0.018*float64(armour)
			return 0.95 + edge - 0.2*square(x[3]-0.64) - 0.1*max(0, math.Abs(x[4]-0.3)-0.15)
		}},
		{"tiers", slices.Concat(integers(25, 16, 41, 7), knobs(2)), 0.66, func(x []float64) float64 {
			gold, speed, reach := place(x[0], 25), place(x[1], 16), place(x[2], 41)
			odds := 0.47 + 0.06*float64(min(gold/6, 3)) - 0.005*float64(gold) + 0.05*float64(min(speed/5, 2)) -
				0.004*float64(speed)
			if reach >= 22 && reach <= 30 && speed >= 5 {
				odds += 0.04
			}
			return odds - 0.12*square(x[3]-0.5) - 0.15*max(0, math.Abs(x[4]-0.72)-0.1) - 0.2*square(x[5]-0.4*x[4])
		}},
	},
	// Rival hills, one of them pointed, among keys that do nothing.
	{
		{"idle9", slices.Concat(knobs(7), integers(8), words(3)), 0.65, func(x []float64) float64 {
			live := []float64{x[1], x[3], x[4], x[6]}
			pointed := 0.3 * math.Exp(-2.2*math.Sqrt(sumOver(square, live, 0.24, 0.77, 0.7, 0.31)))
			return 0.35 + max(pointed, hill(0.22, 0.4, live, 0.7, 0.35, 0.4, 0.65))
		}},
		{"idle10", slices.Concat(knobs(8), integers(12), words(4)), 0.64, func(x []float64) float64 {
			live := []float64{x[0], x[2], x[5], x[7]}
			pointed := 0.32 * math.Exp(-1.3*sumOver(math.Abs, live, 0.79, 0.66, 0.19, 0.28))
			return 0.32 + max(pointed, hill(0.24, 0.36, live, 0.3, 0.3, 0.6, 0.55), hill(0.2, 0.3, live, 0.75, 0.15, 0.8, 0.85))
		}},
	},
}

// heldOut has, for each pair, the place of the landscape that had no part in the search's design. A hash chose them.
var heldOut = []int{1, 0, 0, 0, 0, 0}
