package engine

import (
	"fmt"

	"sweep/sim"
)

// Story returns the facts and events of the last game of a matchup that has Explain.
// It is valid until the next game, and only if that last one was played to its end.
func (w *Worker) Story() *sim.Story { return &w.story }

// storyFor returns where a matchup's games tell their story, or nil.
func (w *Worker) storyFor(m *Matchup) *sim.Story {
	if !m.Explain {
		return nil
	}
	return &w.story
}

// A storyEngine plays a game that is written in Go, and checks its story.
type storyEngine struct {
	goEngine
	info  *sim.Info
	story *sim.Story
}

func (e storyEngine) Play(deal sim.Deal, record func(sim.Frame)) (Outcome, error) {
	e.story.Reset()
	outcome, err := e.goEngine.Play(deal, record)
	if err != nil {
		return outcome, err
	}
	return outcome, e.story.Check(e.info)
}

// storyKey is the part of an explained matchup's key that gives its story a meaning.
func storyKey(info *sim.Info) (key []byte) {
	for _, fact := range info.Facts {
		key = fmt.Appendf(key, "fact %q", fact.Name)
	}
	for _, kind := range info.Events {
		key = fmt.Appendf(key, "event %q", kind.Name)
	}
	return key
}
