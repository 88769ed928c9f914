package stats

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestQuantileRanksLeaveJustTheirTailsOutside(t *testing.T) {
	const tail = 0.025
	for _, n := range []int64{1, 5, 6, 20, 100, 5000} {
		for _, share := range []float64{0.001, 0.25, 0.5, 0.95} {
			low, high := QuantileRanks(n, share, 1-2*tail)
			atMost := func(k int64) float64 { return distuv.Binomial{N: float64(n), P: share}.CDF(float64(k)) }
			if atMost(low-1) > tail || atMost(low) <= tail || atMost(high-1) < 1-tail || atMost(high-2) >= 1-tail {
				t.Errorf("quantile %v of %d values has ranks %d and %d", share, n, low, high)
			}
		}
	}
}

func TestQuantileRanksOfVeryManyValuesAreNormal(t *testing.T) {
	for _, n := range []float64{1e9, 1e12} {
		for _, share := range []float64{0.5, 0.99} {
			for confidence, z := range map[float64]float64{0.95: 1.959963985, 0.5: 0.674489750} {
				low, high := QuantileRanks(int64(n), share, confidence)
				radius := z * math.Sqrt(n*share*(1-share))
				if math.Abs(float64(low)-(n*share-radius)) > 3 || math.Abs(float64(high)-(n*share+radius)) > 3 {
					t.Errorf("quantile %v of %g values has ranks %d and %d, want a radius of %.0f", share, n, low, high, radius)
				}
			}
		}
	}
}
