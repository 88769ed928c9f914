package tally

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"testing"

	"sweep/sim"
)

var storyInfo = &sim.Info{Facts: []sim.Fact{{Name: "card", Dealt: true}}, Events: []sim.EventKind{{Name: "hit"}}}

// tellGames counts games in which the card is the game's number modulo cards, twice.
func tellGames(first, last, cards int) *Story {
	counter := NewStoryCounter(storyInfo)
	var told sim.Story
	for game := first; game <= last; game++ {
		told.Reset()
		told.Fact(0, strconv.Itoa(game%cards))
		told.Fact(0, strconv.Itoa(game%cards))
		told.EventAt(0, 0, game%7, game%3, game%5)
		told.Event(0, sim.NoSide, sim.MaxTurn)
		counter.Add(int64(game), uint8(1+game%2), &told)
	}
	return counter.Story()
}

func TestAStoryIsTheSameHoweverItsGamesAreCut(t *testing.T) {
	const games = 3000
	for _, cards := range []int{3, MaxValues, MaxValues + 1} {
		whole := tellGames(1, games, cards)
		if got := whole.Facts[0].TooMany; got != (cards > MaxValues) {
			t.Errorf("with %d values, TooMany is %v", cards, got)
		}
		if whole.KnowsDeals() == whole.Facts[0].TooMany {
			t.Errorf("with %d values, KnowsDeals is %v", cards, whole.KnowsDeals())
		}
		want, _ := json.Marshal(whole)
		for _, size := range []int{100, 1500} {
			var merged Tally
			for last := games; last > 0; last -= size {
				stored, _ := json.Marshal(Tally{Story: tellGames(last-size+1, last, cards)})
				var block Tally
				if err := json.Unmarshal(stored, &block); err != nil {
					t.Fatal(err)
				}
				merged.Merge(&block)
			}
			if got, _ := json.Marshal(merged.Story); string(got) != string(want) {
				t.Errorf("with %d values, blocks of %d give another story", cards, size)
			}
		}
	}
}

func TestADealIsItsDealtValuesInAnyOrder(t *testing.T) {
	counter := NewStoryCounter(&sim.Info{Facts: []sim.Fact{{Dealt: true}, {}, {Dealt: true}}})
	want := []sim.FactValue{{Fact: 0, Value: "1:1:é"}, {Fact: 0, Value: "b"}, {Fact: 2, Value: ":"}}
	counter.Add(1, 1, &sim.Story{Facts: want})
	counter.Add(2, 1, &sim.Story{Facts: []sim.FactValue{want[2], {Fact: 1, Value: "x"}, want[1], want[0], want[1]}})
	story := counter.Story()
	for name := range story.Deals.Values {
		if got := DealValues(name); !slices.Equal(got, want) || len(story.Deals.Values) != 1 || !story.KnowsDeals() {
			t.Errorf("%q has %v", name, got)
		}
	}
	story.Merge(&Story{Games: Results{1: {Games: 1, First: 3}}})
	if story.KnowsDeals() {
		t.Error("a game that was stored without its deal is not noticed")
	}
	for _, malformed := range []string{"0", "0:9:a", "0:-1:a", "x:1:a"} {
		if got := DealValues(malformed); got != nil {
			t.Errorf("%q has %v", malformed, got)
		}
	}
}

func TestADealOfOneValueHasThatValuesGames(t *testing.T) {
	counter := NewStoryCounter(storyInfo)
	for game := range 20 {
		counter.Add(int64(game+1), uint8(1+game%2), &sim.Story{Facts: []sim.FactValue{{Value: strconv.Itoa(game % 3)}}})
	}
	story := counter.Story()
	for name, results := range story.Deals.Values {
		if want := story.Facts[0].Values[DealValues(name)[0].Value]; !maps.Equal(results, want) {
			t.Errorf("%q has %v, want %v", name, results, want)
		}
	}
	if !story.KnowsDeals() {
		t.Errorf("the deals are %v", story.Deals)
	}
}

func TestAStoryCountsAValueOnceAGame(t *testing.T) {
	s := tellGames(1, 12, 3)
	if got := s.Facts[0].Values["2"]; got[1] != (End{Games: 2, First: 2}) || got[2] != (End{Games: 2, First: 5}) {
		t.Errorf("games 2, 5, 8 and 11 give %v", got)
	}
	hits := s.Events[0]
	turns, squares := maps.Collect(hits.Turns.All()), maps.Collect(hits.Squares.All())
	if hits.Total() != 24 || turns[1] != 2 || turns[sim.MaxTurn] != 12 || squares[Square(1, 4)] != 1 || s.Rows != 3 || s.Cols != 5 {
		t.Errorf("got %+v", s)
	}
}
