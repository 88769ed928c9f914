package stats

import (
	"math"
	"testing"
)

func TestPoolIsTheEvidenceOfAllTheValues(t *testing.T) {
	// These are 0, 1 and one unknown; and 1, 1, 1.
	got := Pool(
		Evidence{Sample: Sample{N: 2, Mean: 0.5, Spread: 0.5}, Unknown: 1, Fall: 1, Max: 1},
		Evidence{Sample: Sample{N: 3, Mean: 1}, Rise: 2, Max: 1},
	)
	if got.N != 5 || math.Abs(got.Mean-0.8)+math.Abs(got.Spread-0.8) > 1e-12 || got.Unknown != 1 || got.Fall != 1 || got.Rise != 2 {
		t.Errorf("the pool is %+v", got)
	}
}

func TestAverageWeighsSamplesAlike(t *testing.T) {
	got := Average(Sample{N: 100, Mean: 0.2, Spread: 16}, Sample{N: 900, Mean: 0.5, Spread: 225})
	variance, want := got.Spread/float64(got.N*got.N), (0.16/100+0.25/900)/4
	if math.Abs(got.Mean-0.35)+math.Abs(variance-want) > 1e-12 || Average(Sample{N: 1}, Sample{}).N != 0 {
		t.Errorf("the average is %+v, whose mean has variance %v and not %v", got, variance, want)
	}
}

func TestALiftTwiceFromTheSameDealsIsNoSurer(t *testing.T) {
	lift := PooledLift{Weight: 100, Sum: 3}
	same, apart := JoinLifts([][]PooledLift{{lift, lift}}), JoinLifts([][]PooledLift{{lift}, {lift}})
	if same != lift || apart != (PooledLift{Weight: 200, Sum: 6}) {
		t.Errorf("together they make %+v, and apart %+v", same, apart)
	}
}
