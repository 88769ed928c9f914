package tally

import (
	"testing"

	"pgregory.net/rapid"
)

func TestDealsKeepTheFirstWinnersHoweverTheGamesAreSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sides, games := rapid.IntRange(1, 8).Draw(t, "sides"), rapid.Int64Range(1, 9000).Draw(t, "games")
		winnersOf := func(game int64) uint8 { return uint8(game * game / 7 % (1 << sides)) }
		counter := NewCounter(Shape{Sides: sides, Ends: 1, Length: -1, Deals: true})
		var blocks []*Tally
		for span := (Span{}); span.Last < games; {
			span = Span{After: span.Last, Last: rapid.Int64Range(span.Last+1, games).Draw(t, "last")}
			for game := span.After + 1; game <= span.Last; game++ {
				counter.Add(game, winnersOf(game), 0, nil)
			}
			blocks = append(blocks, counter.Take())
			if !blocks[len(blocks)-1].Deals.fit(span) {
				t.Fatalf("the deals of %v do not fit it", span)
			}
		}
		var all, later Tally
		for _, block := range rapid.Permutation(blocks).Draw(t, "order") {
			all.Merge(block)
			if block != blocks[0] {
				later.Merge(block)
			}
		}
		if later.Deals.First(MaxDealBytes, sides).Games != 0 {
			t.Fatal("deals with a gap are used")
		}
		room, kept := rapid.IntRange(1, 2*MaxDealBytes).Draw(t, "room"), int64(0)
		for i, winners := range all.Deals.First(room, sides).Winners(sides) {
			kept++
			if winners != winnersOf(i+1) {
				t.Fatalf("game %d has the winners %b", i+1, winners)
			}
		}
		perByte := []int{1: 8, 4, 2, 2, 1, 1, 1, 1}[sides]
		if want := min(games, int64(min(room, MaxDealBytes)*perByte)); kept != want {
			t.Fatalf("%d deals are kept, want %d", kept, want)
		}
	})
}
