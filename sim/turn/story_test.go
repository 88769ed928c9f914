package turn_test

import (
	"slices"
	"strconv"
	"testing"

	"sweep/sim"
	"sweep/sim/turn"
)

func TestRulesTellTheirStoryOnlyWhenAsked(t *testing.T) {
	const start, end = 0, 1
	rules := turn.Rules[int, int, int]{
		Info: sim.Info{
			Name: "countdown", Sides: []sim.Side{{Name: "odd"}, {Name: "even"}}, Ends: []string{"zero"},
			Facts: []sim.Fact{start: {Name: "start"}, end: {Name: "end"}}, Events: []sim.EventKind{{Name: "take"}},
		},
		Start:  func(left *int, _ *turn.Setup) { *left = 2 },
		Mover:  func(left *int) int { return *left % 2 },
		Moves:  func(_ *int, buf []int) []int { return append(buf, 1) },
		Apply:  func(left *int, move int, _ *sim.Rand) { *left -= move },
		Result: func(left *int) (sim.Result, bool) { return sim.Result{}, *left == 0 },
		TellStart: func(left *int, story *sim.Story) {
			story.Facts = append(story.Facts, sim.FactValue{Fact: start, Value: strconv.Itoa(*left)})
		},
		TellMove: func(left *int, side, move int, story *sim.Story) { story.EventAt(0, side, 2-*left, *left, move) },
		TellEnd:  func(left *int, story *sim.Story) { story.Fact(end, strconv.Itoa(*left)) },
	}
	random := sim.Entrant{Policy: "random"}
	match, err := sim.Bind(rules.Game()).Open(nil, random, random)
	if err != nil {
		t.Fatal(err)
	}
	var story sim.Story
	for range 2 { // TellStart would panic if it were called for the first
		if _, err := match.Play(sim.Deal{Game: 1}, nil); err != nil {
			t.Fatal(err)
		}
		match.Explain(&story)
	}
	if want := []sim.FactValue{{Fact: start, Value: "2"}, {Fact: end, Value: "0"}}; !slices.Equal(story.Facts, want) {
		t.Errorf("the facts are %v", story.Facts)
	}
	if want := []sim.Event{{Side: 0, Turn: 1, Row: 1, Col: 1}, {Side: 1, Turn: 2, Row: 0, Col: 1}}; !slices.Equal(story.Events, want) {
		t.Errorf("the events are %v", story.Events)
	}
}
