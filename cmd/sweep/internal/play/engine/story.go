package engine

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"sweep/sim"
)

// Story returns the facts and events of the last game of a scenario that has Explain.
// It is valid until the next game, and only if that last one was played to its end.
func (w *Worker) Story() *sim.Story { return &w.story }

// wantedStory returns where the open scenario's games tell their story, or nil.
func (w *Worker) wantedStory() *sim.Story {
	if !w.explaining {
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

// storyKey is the part of an explained scenario's key that gives its story a meaning.
func storyKey(info *sim.Info) (key []byte) {
	for _, fact := range info.Facts {
		key = fmt.Appendf(key, "fact %q", fact.Name)
	}
	for _, kind := range info.Events {
		key = fmt.Appendf(key, "event %q", kind.Name)
	}
	return key
}

// appendStory adds what a fingerprint takes of a story. The order of facts counts for
// nothing, since a program may list a set in any.
func appendStory(data []byte, story *sim.Story) []byte {
	var facts uint32
	for _, told := range story.Facts {
		facts += crc32.Update(uint32(told.Fact), crc32.IEEETable, []byte(told.Value))
	}
	for _, e := range story.Events {
		for _, n := range [...]int{e.Kind, e.Side, e.Turn, e.Row, e.Col} {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	return binary.BigEndian.AppendUint32(data, facts)
}
