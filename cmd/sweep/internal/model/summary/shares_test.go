package summary

import (
	"slices"
	"testing"

	"sweep/stats"
)

func TestSharesOf(t *testing.T) {
	got := sharesOf([]stats.Interval{{Value: 2, Low: 1, High: 3}, {Value: 6, Low: 5, High: 7}, {}})
	if want := []stats.Interval{{Value: 0.25, Low: 0.125, High: 0.375}, {Value: 0.75, Low: 0.625, High: 0.875}, {}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
