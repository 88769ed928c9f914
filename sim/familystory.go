package sim

// familyStories holds the story of each distinct outcome of a [Family]. Those of one
// playthrough start alike, so they are kept once, with the length of each.
type familyStories struct {
	told   Story // of the playthrough in hand
	facts  []FactValue
	events []Event
	parts  []storyPart // indexed like Family.results
}

// A storyPart is where one outcome's story lies in the facts and events.
type storyPart struct {
	firstFact, facts   int
	firstEvent, events int
	rows, cols         int
}

func (s *familyStories) reset() { s.facts, s.events, s.parts = s.facts[:0], s.events[:0], s.parts[:0] }

// mark notes the story so far as that of the next outcome.
func (s *familyStories) mark() {
	s.parts = append(s.parts, storyPart{
		firstFact: len(s.facts), facts: len(s.told.Facts),
		firstEvent: len(s.events), events: len(s.told.Events),
		rows: s.told.Rows, cols: s.told.Cols,
	})
}

// keep ends a playthrough.
func (s *familyStories) keep() {
	s.facts, s.events = append(s.facts, s.told.Facts...), append(s.events, s.told.Events...)
}

// Explain has the family keep its games' stories too. Call it after [Family.Open],
// before the first deal.
func (f *Family) Explain() { f.explaining = true }

// Told returns how many facts and events the family holds, for bounding its memory.
func (f *Family) Told() int {
	return len(f.stories.facts) + len(f.stories.events)
}

// Story overwrites story with that of a game which [Family.Game] knows. It has passed
// [Story.Check].
func (f *Family) Story(deal, cell int, story *Story) {
	s := &f.stories
	part := &s.parts[f.outcomes[deal*f.cells+cell]]
	story.Facts = append(story.Facts[:0], s.facts[part.firstFact:][:part.facts]...)
	story.Events = append(story.Events[:0], s.events[part.firstEvent:][:part.events]...)
	story.Rows, story.Cols = part.rows, part.cols
}
