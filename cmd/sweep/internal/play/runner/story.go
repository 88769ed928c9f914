package runner

import (
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// A storyWatcher sums up the stories of an explained scenario's games in one block.
type storyWatcher struct {
	counter *tally.StoryCounter
	story   *sim.Story // of the game in hand
	out     *Outcome
	list    bool // whether to fill in out.Games
}

func (l *storyWatcher) watch(game int64, outcome engine.Outcome) {
	if outcome.Crashed() || outcome.Forfeit != nil {
		return
	}
	number := l.out.After + 1 + game
	l.counter.Add(number, uint8(outcome.Winners), l.story)
	if !l.list {
		return
	}
	for _, e := range l.story.Events {
		l.out.Games = append(l.out.Games, number, int64(e.Kind), int64(e.Side), int64(e.Turn), int64(e.Row), int64(e.Col))
	}
}

// EventWidth is how many numbers of [Outcome.Games] make one event.
const EventWidth = 6

// Events yields the events in an explained scenario's [Outcome.Games], each with the
// number of its game.
func Events(games []int64) iter.Seq2[int64, sim.Event] {
	return func(yield func(int64, sim.Event) bool) {
		for e := range slices.Chunk(games, EventWidth) {
			if !yield(e[0], sim.Event{Kind: int(e[1]), Side: int(e[2]), Turn: int(e[3]), Row: int(e[4]), Col: int(e[5])}) {
				return
			}
		}
	}
}
