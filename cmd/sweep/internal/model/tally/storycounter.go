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
	facts      []factCounter
	deals      factCounter
	namer      *dealNamer     // nil if no fact is dealt
	turns      []keyCounter   // by kind of event
	squares    [][]keyCounter // by kind of event, and then by row
	rows, cols int
}

// NewStoryCounter returns an empty counter for a game's facts and events.
func NewStoryCounter(info *sim.Info) *StoryCounter {
	c := &StoryCounter{turns: make([]keyCounter, len(info.Events)), squares: make([][]keyCounter, len(info.Events))}
	c.facts = make([]factCounter, len(info.Facts))
	if slices.ContainsFunc(info.Facts, func(fact sim.Fact) bool { return fact.Dealt }) {
		c.namer = &dealNamer{facts: info.Facts}
	}
	return c
}

// Add counts a game whose story has passed [sim.Story.Check]. Games are numbered
// from 1, and must come in rising order. The winners are as in [Tally.Winners].
func (c *StoryCounter) Add(game int64, winners uint8, story *sim.Story) {
	c.games.add(game, winners)
	var last *valueCounter // of the dealt values
	dealt := 0
	for _, told := range story.Facts {
		value := c.facts[told.Fact].add(told.Value, game, winners)
		if c.namer != nil && c.namer.facts[told.Fact].Dealt {
			last = value
			dealt++
		}
	}
	switch {
	case c.namer == nil || c.deals.tooMany:
	case dealt != 1 || last == nil:
		c.addDeal(game, winners, story)
	case last.dealtAlone == nil:
		last.dealtAlone = c.addDeal(game, winners, story)
	default:
		last.dealtAlone.results.add(game, winners)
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

// addDeal returns the deal's counter, or nil if there are too many.
func (c *StoryCounter) addDeal(game int64, winners uint8, story *sim.Story) *valueCounter {
	name := c.namer.name(story.Facts)
	known := c.deals.values[string(name)] // which does not copy the name
	if known == nil {
		return c.deals.add(string(name), game, winners)
	}
	known.results.add(game, winners)
	return known
}

// Story returns the sum of the games added.
func (c *StoryCounter) Story() *Story {
	s := &Story{Games: c.games.results(), Deals: c.deals.fact(), Rows: c.rows, Cols: c.cols}
	for i := range c.facts {
		s.Facts = append(s.Facts, c.facts[i].fact())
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

// A factCounter builds a [Fact].
type factCounter struct {
	values  map[string]*valueCounter
	tooMany bool
}

type valueCounter struct {
	results resultList
	latest  int64 // the last game that had the value
	// dealtAlone counts the deal that has only this value. It spares most games the naming of theirs.
	dealtAlone *valueCounter
}

// add counts a value once in a game, however often it is told. It returns the value's
// counter, or nil once there are too many.
func (c *factCounter) add(name string, game int64, winners uint8) *valueCounter {
	value := c.values[name]
	if value == nil {
		if c.tooMany || len(c.values) == MaxValues {
			*c = factCounter{tooMany: true}
			return nil
		}
		if c.values == nil {
			c.values = map[string]*valueCounter{}
		}
		value = &valueCounter{}
		c.values[name] = value
	}
	if value.latest != game {
		value.latest = game
		value.results.add(game, winners)
	}
	return value
}

func (c *factCounter) fact() Fact {
	if c.values == nil {
		return Fact{TooMany: c.tooMany}
	}
	fact := Fact{Values: map[string]Results{}}
	for name, value := range c.values {
		fact.Values[name] = value.results.results()
	}
	return fact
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
