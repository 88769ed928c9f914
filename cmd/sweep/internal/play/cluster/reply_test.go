package cluster

import (
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

func TestAStoryThatCannotBeOfItsBlockIsRefused(t *testing.T) {
	info := &sim.Info{Sides: []sim.Side{{Name: "a"}}, Facts: []sim.Fact{{Name: "card"}}, Events: []sim.EventKind{{Name: "hit"}}}
	span := tally.Span{After: 10, Last: 11}
	storyFits := func(story *tally.Story) bool {
		one := &tally.Tally{Games: 1, Winners: map[uint8]int64{1: 1}, Ends: []tally.End{{Games: 1, First: 11}}, Story: story}
		return one.Check(span, info, 1) == nil
	}
	sound := func() *tally.Story {
		var told sim.Story
		told.Fact(0, "ace")
		told.EventAt(0, 0, 1, 2, 3)
		counter := tally.NewStoryCounter(info)
		counter.Add(11, 1, &told)
		return counter.Story()
	}
	if !storyFits(sound()) {
		t.Error("a sound story does not fit")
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
		if storyFits(story) {
			t.Errorf("a story with %s fits", fault)
		}
	}
	for i, events := range [][]int64{{11, 0, 0, 1, 2, 3}, {11, 0, 0, 1, 2}, {12, 0, 0, 1, 2, 3}, {11, 1, 0, 1, 2, 3}} {
		if got := eventsFit(&runner.Outcome{Span: span, Games: events}, info); got != (i == 0) {
			t.Errorf("whether the events %v fit: %v", events, got)
		}
	}
}

func TestAReplyHasAStoryJustIfOneWasAskedFor(t *testing.T) {
	b := coinBlock(t, 1, nil)
	r := &reply{Outcome: playHere(t, b).Outcome}
	b.Scenarios[0].Explain = true
	wantError(t, checkReply(testkit.Host, b, r), "facts and events")
	b.Scenarios[0].Explain = false
	r.Outcome.Tallies[0].Story = &tally.Story{}
	wantError(t, checkReply(testkit.Host, b, r), "facts and events")
}
