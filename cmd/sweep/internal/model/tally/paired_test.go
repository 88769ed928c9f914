package tally

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAListGivesBackItsNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		distinct := append(rapid.SliceOf(rapid.Int64()).Draw(t, "distinct"), Void)
		numbers := rapid.SliceOf(rapid.SampledFrom(distinct)).Draw(t, "numbers")
		got := make([]int64, len(numbers))
		list := NewList(numbers)
		list.Unpack(got)
		if !list.Holds(int64(len(numbers))) || !slices.Equal(got, numbers) {
			t.Errorf("got %v", got)
		}
	})
}

func TestAListIsSmallAndRefusesDamage(t *testing.T) {
	if list := NewList(slices.Repeat([]int64{840, 0}, 400)); len(list.Packed) != 100 {
		t.Errorf("800 wins and losses take %d bytes", len(list.Packed))
	}
	for _, list := range []*List{nil, {}, {Distinct: []int64{1, 2}}, {Distinct: []int64{1, 2, 3}, Packed: []byte{3}}} {
		if list.Holds(4) {
			t.Errorf("%+v passes", list)
		}
	}
}

func TestDifferencesSkipVoidDeals(t *testing.T) {
	got := Differences([]int64{5, Void, 2, 2, 9, 1}, []int64{1, 0, 2, Void, 8, 3})
	if got.N != 4 || got.Sum.Int64() != 3 || got.Squares.Int64() != 21 || got.Signs != (Signs{Above: 2, Zero: 1, Below: 1}) {
		t.Errorf("got %+v", got)
	}
}
