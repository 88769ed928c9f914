package search

import (
	"math"
	"reflect"
	"testing"
)

func TestLog2IsNeverHighAndAtMostSlightlyLow(t *testing.T) {
	for n := int32(1); n <= maxEffort; n += 1 + n/100 {
		low := math.Log2(float64(n)) - float64(log2(n))/unit
		if low < 0 || low > 0.09 {
			t.Fatalf("log2(%d) is %.4f low", n, low)
		}
	}
}

func TestHashTellsValuesApartButFollowsNoPointer(t *testing.T) {
	type view struct {
		hands  [2][]uint8
		word   string
		raised bool
		odds   float64
		last   any
		self   *view
	}
	hashOf := func(v view) uint64 { return hash(0, reflect.ValueOf(v)) }
	seen := map[uint64]view{}
	for _, v := range []view{
		{}, {hands: [2][]uint8{{0}, {}}}, {hands: [2][]uint8{{}, {0}}}, {hands: [2][]uint8{{1, 2}}}, {hands: [2][]uint8{{2, 1}}},
		{word: "a"}, {word: "b"}, {raised: true}, {odds: 0.5}, {last: 1}, {last: -1},
	} {
		if other, ok := seen[hashOf(v)]; ok {
			t.Errorf("%+v and %+v hash alike", v, other)
		}
		seen[hashOf(v)] = v
	}
	var circle view
	circle.self = &circle
	if hashOf(circle) != hashOf(view{}) {
		t.Error("a pointer changed the hash")
	}
}
