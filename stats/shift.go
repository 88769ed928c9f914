package stats

import "math"

// Shift returns after − before for independent samples of values that have no limits, each of
// two or more. It can show that they differ. It never proves that their means are close, since
// a rare value that neither has met could be as large as it likes.
//
// It is the wider of two intervals from Student's t. One gives each sample its own spread. The
// other gives both the spread of all the values together, which is what they would have if
// nothing had changed: a small sample that lacks a rare value then shows no shift.
func Shift(before, after Sample, alpha float64) Interval {
	own := Change(MeanInterval(before, 1-alpha), MeanInterval(after, 1-alpha))
	all := before.with(after.N, after.Mean)
	all.Spread += after.Spread
	radius := studentT(all.N-1, 1-alpha) * all.SD() * math.Sqrt(1/float64(before.N)+1/float64(after.N))
	return Interval{own.Value, min(own.Low, own.Value-radius), max(own.High, own.Value+radius)}
}
