package tally

import (
	"maps"
	"slices"

	"sweep/sim"
)

// A StoryCounter builds a [Story]. It allocates only for a value, a turn or a square
// that is new to it.
type StoryCounter struct {
	games      resultList
	facts      []map[string]*valueCounter // nil for a fact with too many values
	turns      []keyCounter               // by kind of event
	squares    [][]keyCounter             // by kind of event, and then by row
	rows, cols int
}

// NewStoryCounter returns an empty counter for a game's facts and events.
func NewStoryCounter(info *sim.Info) *StoryCounter {
	c := &StoryCounter{turns: make([]keyCounter, len(info.Events)), squares: make([][]keyCounter, len(info.Events))}
	for range info.Facts {
		c.facts = append(c.facts, map[string]*valueCounter{})
	}
	return c
}

// Add counts a game whose story has passed [sim.Story.Check]. Games are numbered
// from 1, and must come in rising order. The winners are as in [Tally.Winners].
func (c *StoryCounter) Add(game int64, winners uint8, story *sim.Story) {
	c.games.add(game, winners)
	for _, told := range story.Facts {
		if value := c.value(told); value != nil && value.latest != game {
			value.latest = game
			value.add(game, winners)
		}
	}
	c.rows, c.cols = max(c.rows, story.Rows), max(c.cols, story.Cols)
	for i := range story.Events {
		e := &story.Events[i]
		c.turns[e.Kind].add(e.Turn)
		if e.Row == sim.NoSquare {
			continue
		}
		if e.Row >= len(c.squares[e.Kind]) {
			c.squares[e.Kind] = grow(c.squares[e.Kind], e.Row+1)
		}
		c.squares[e.Kind][e.Row].add(e.Col)
		c.rows, c.cols = max(c.rows, e.Row+1), max(c.cols, e.Col+1)
	}
}

// value returns nil once the fact has had too many values.
func (c *StoryCounter) value(told sim.FactValue) *valueCounter {
	values := c.facts[told.Fact]
	if known := values[told.Value]; known != nil {
		return known
	}
	if values == nil || len(values) == MaxValues {
		c.facts[told.Fact] = nil
		return nil
	}
	values[told.Value] = &valueCounter{}
	return values[told.Value]
}

// Story returns the sum of the games added.
func (c *StoryCounter) Story() *Story {
	s := &Story{Games: c.games.results(), Rows: c.rows, Cols: c.cols}
	for _, values := range c.facts {
		fact := Fact{TooMany: values == nil}
		if !fact.TooMany {
			fact.Values = map[string]Results{}
		}
		for name, value := range values {
			fact.Values[name] = value.results()
		}
		s.Facts = append(s.Facts, fact)
	}
	for kind := range c.turns {
		var turns, squares binWriter
		c.turns[kind].write(&turns, 0)
		for row := range c.squares[kind] {
			c.squares[kind][row].write(&squares, Square(row, 0))
		}
		s.Events = append(s.Events, Event{Turns: Counts(turns.out), Squares: Counts(squares.out)})
	}
	return s
}

type valueCounter struct {
	resultList
	latest int64 // the last game that had the value
}

// A resultList is [Results] as a list, which for so few entries is faster than a map.
type resultList []result

type result struct {
	winners uint8
	End
}

func (l *resultList) add(game int64, winners uint8) {
	for i := range *l {
		if r := &(*l)[i]; r.winners == winners {
			r.Games++
			return
		}
	}
	*l = append(*l, result{winners, End{Games: 1, First: game}})
}

func (l resultList) results() Results {
	results := Results{}
	for _, r := range l {
		results[r.winners] = r.End
	}
	return results
}

// A keyCounter counts keys from 0 up: in a slice while they are small, as turns
// nearly always are, and otherwise in a map.
type keyCounter struct {
	small []int64
	large map[int]int64
}

const smallKeys = 1 << 12

func (c *keyCounter) add(key int) {
	if key < len(c.small) {
		c.small[key]++
	} else {
		c.addBeyond(key)
	}
}

func (c *keyCounter) addBeyond(key int) {
	if key < smallKeys {
		c.small = grow(c.small, key+1)
		c.small[key]++
		return
	}
	if c.large == nil {
		c.large = map[int]int64{}
	}
	c.large[key]++
}

// write adds the counts in order, each at its key plus offset.
func (c *keyCounter) write(w *binWriter, offset int) {
	for key, n := range c.small {
		if n > 0 {
			w.add(offset+key, n)
		}
	}
	if c.large == nil {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(c.large)) {
		w.add(offset+key, c.large[key])
	}
}
