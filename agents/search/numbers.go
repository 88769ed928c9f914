package search

import (
	"math"
	"math/bits"
)

// Every step down the tree needs two square roots, so those of small counts are kept.
var growths, doubts = func() (growths, doubts [1024]int32) {
	for n := int32(1); n < int32(len(growths)); n++ {
		growths[n], doubts[n] = growth(n), doubt(n)
	}
	return growths, doubts
}()

// growth returns √log₂n, and doubt 1/√n, in fixed point.
func growth(n int32) int32 { return int32(squareRoot(log2(n) * unit)) }
func doubt(n int32) int32  { return int32(squareRoot(unit * unit / int64(n))) }

func growthAt(visits int32) int64 {
	if int(visits) < len(growths) {
		return int64(growths[visits])
	}
	return int64(growth(visits))
}

func doubtAt(visits int32) int32 {
	if int(visits) < len(doubts) {
		return doubts[visits]
	}
	return doubt(visits)
}

// log2 returns the logarithm of n in fixed point. It is exact at powers of two
// and straight between them, where it is at most 0.09 low.
func log2(n int32) int64 {
	whole := bits.Len32(uint32(n)) - 1
	return int64(whole-1)*unit + int64(n)*unit>>whole
}

// squareRoot rounds down. Unlike math.Log, math.Sqrt is the same on every
// processor, since IEEE 754 requires it to be correctly rounded.
func squareRoot(n int64) int64 { return int64(math.Sqrt(float64(n))) }
