package cluster

import (
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

func TestAStoryThatCannotBeOfItsBlockIsRefused(t *testing.T) {
	info := &sim.Info{Sides: []sim.Side{{Name: "a"}}, Facts: []sim.Fact{{Name: "card"}}, Events: []sim.EventKind{{Name: "hit"}}}
	span, explained := tally.Span{After: 10, Last: 11}, &experiment.Scenario{Explain: true}
	sound := func() *tally.Story {
		var told sim.Story
		told.Fact(0, "ace")
		told.EventAt(0, 0, 1, 2, 3)
		counter := tally.NewStoryCounter(info)
		counter.Add(11, 1, &told)
		return counter.Story()
	}
	if !storyFits(sound(), span, explained, info) || storyFits(nil, span, explained, info) || storyFits(sound(), span, &experiment.Scenario{}, info) {
		t.Error("a block should have a story just if it was asked for one")
	}
	for fault, spoil := range map[string]func(*tally.Story){
		"another fact":       func(s *tally.Story) { s.Facts = append(s.Facts, tally.Fact{}) },
		"too many games":     func(s *tally.Story) { s.Games[0] = tally.End{Games: 1, First: 11} },
		"a value of no game": func(s *tally.Story) { s.Facts[0].Values["ace"] = tally.Results{0: {Games: 1, First: 11}} },
		"a game out of span": func(s *tally.Story) { s.Facts[0].Values["ace"] = tally.Results{1: {Games: 1, First: 12}} },
		"a square off board": func(s *tally.Story) { s.Rows = 2 },
	} {
		story := sound()
		spoil(story)
		if storyFits(story, span, explained, info) {
			t.Errorf("a story with %s fits", fault)
		}
	}
	for i, events := range [][]int64{{11, 0, 0, 1, 2, 3}, {11, 0, 0, 1, 2}, {12, 0, 0, 1, 2, 3}, {11, 1, 0, 1, 2, 3}} {
		if got := eventsFit(&runner.Outcome{Span: span, Games: events}, info); got != (i == 0) {
			t.Errorf("whether the events %v fit: %v", events, got)
		}
	}
}
