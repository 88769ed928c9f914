package cluster

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

// storyFits reports whether a block has a story just if it was asked for one, and
// whether that could be of its games.
func storyFits(s *tally.Story, span tally.Span, m *experiment.Scenario, info *sim.Info) bool {
	if s == nil || !m.Explain {
		return s == nil && !m.Explain
	}
	if len(s.Facts) != len(info.Facts) || len(s.Events) != len(info.Events) || s.Games.Count() > span.Len() {
		return false
	}
	if outside(int64(s.Rows), sim.MaxBoard+1) || outside(int64(s.Cols), sim.MaxBoard+1) || !resultsFit(s.Games, s.Games, span) {
		return false
	}
	for _, fact := range s.Facts {
		for _, results := range fact.Values {
			if len(results) == 0 || !resultsFit(results, s.Games, span) {
				return false
			}
		}
	}
	for _, event := range s.Events {
		if !countsFit(event.Turns, sim.MaxTurn+1) || !countsFit(event.Squares, tally.Square(s.Rows, 0)) {
			return false
		}
	}
	return true
}

// resultsFit reports whether some results could be among all of a span's.
func resultsFit(some, all tally.Results, span tally.Span) bool {
	for set, result := range some {
		if result.Games < 1 || result.Games > min(all[set].Games, span.Len()) || !within(result.First, span) {
			return false
		}
	}
	return true
}

func countsFit(counts tally.Counts, keys int) bool {
	for key, n := range counts.All() {
		if outside(int64(key), int64(keys)) || n < 1 {
			return false
		}
	}
	return true
}

// eventsFit checks the list of an explained scenario's events.
func eventsFit(out *runner.Outcome, info *sim.Info) bool {
	if len(out.Games)%runner.EventWidth != 0 {
		return false
	}
	var story sim.Story
	for game, event := range runner.Events(out.Games) {
		story.Events = append(story.Events[:0], event)
		if !within(game, out.Span) || story.Check(info) != nil {
			return false
		}
	}
	return true
}
