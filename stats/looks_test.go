package stats_test

import (
	"slices"
	"testing"

	"sweep/stats"
)

func looks(next func(int64) int64, limit int64) (all []int64) {
	for look := next(0); look <= limit; look = next(look) {
		all = append(all, look)
	}
	return all
}

// Stored games are found by these counts, so they must not change.
func TestLooksAreFixed(t *testing.T) {
	want := []int64{20, 50, 100, 200, 500, 1000, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000, 30_000, 40_000, 50_000, 70_000, 100_000, 150_000}
	if got := looks(stats.NextLook, 150_000); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCloseLooksAreCloseAndIncludeTheOthers(t *testing.T) {
	const limit = 1_000_000_000
	all := looks(stats.NextCloseLook, limit)
	for i := 1; i < len(all); i++ {
		if step := all[i] - all[i-1]; step < 10 || step > max(10, all[i-1]/10) {
			t.Errorf("%d follows %d", all[i], all[i-1])
		}
	}
	for _, look := range looks(stats.NextLook, limit) {
		if !slices.Contains(all, look) {
			t.Errorf("they lack %d", look)
		}
	}
}
