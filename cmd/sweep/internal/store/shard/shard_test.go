package shard

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
)

func TestSharesHaveEveryGameOnceAndAreEven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		games := rapid.OneOf(rapid.Int64Range(1, 50), rapid.Int64Range(1, 1e12)).Draw(t, "games")
		totals := make([]int64, rapid.IntRange(1, 20).Draw(t, "shards"))
		for cell := range rapid.IntRange(1, 30).Draw(t, "cells") {
			ends := map[int64]int64{}
			for i := range totals {
				span := Share(folder.Shard{Index: i + 1, Count: len(totals)}, games, cell)
				totals[i] += span.Len()
				if span.Len() > 0 {
					ends[span.After] = span.Last
				}
			}
			var played tally.Span
			for ends[played.Last] > 0 {
				played.Last = ends[played.Last]
			}
			var sum int64
			for _, total := range totals {
				sum += total
			}
			if played.Last != games || sum != games*int64(cell+1) || slices.Max(totals)-slices.Min(totals) > 1 {
				t.Fatalf("cell %d reaches game %d of %d, and the totals are %v", cell, played.Last, games, totals)
			}
		}
	})
}
