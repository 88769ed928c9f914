package tally

import (
	"iter"
	"maps"

	"sweep/sim"
)

// MaxValues is the most distinct values that a fact may have in a set of games. It
// keeps memory from growing with them.
const MaxValues = 1000

// A Story sums up the facts and events of a set of games. It leaves out those that
// crashed or were forfeited, since they told none. The zero Story holds no games.
type Story struct {
	Games  Results `json:"games"`
	Facts  []Fact  `json:"facts,omitempty"`  // as in sim.Info
	Events []Event `json:"events,omitempty"` // likewise
	// Deals is like a fact whose value is all that a game was dealt. See [DealValues].
	Deals Fact `json:"deals,omitzero"`
	// Rows and Cols hold every board, and every square that had an event.
	Rows int `json:"rows,omitempty"`
	Cols int `json:"cols,omitempty"`
}

// Results counts games by their set of winners, as [Tally.Winners] does, and has
// the first game of each.
type Results map[uint8]End

// A Fact has the results of the games in which it had each value.
type Fact struct {
	Values map[string]Results `json:"values,omitempty"`
	// TooMany says that it had more than [MaxValues] values, of which none is kept.
	TooMany bool `json:"too_many,omitempty"`
}

// An Event counts the times that one kind of event happened.
type Event struct {
	Turns   Counts `json:"turns,omitempty"`
	Squares Counts `json:"squares,omitempty"` // by [Square]
}

// Counts has a count for each of some turns or squares. It is packed as a [Histogram]
// is, and likewise never changed in place.
type Counts []byte

// lastKey is above any turn or square.
const lastKey = max(sim.MaxTurn, sim.MaxBoard*sim.MaxBoard)

// All yields each turn or square that has a count, in order.
func (c Counts) All() iter.Seq2[int, int64] {
	return func(yield func(int, int64) bool) {
		for r := (binReader{rest: Histogram(c), last: lastKey}); r.next(); {
			if !yield(r.bin, r.count) {
				return
			}
		}
	}
}

// Square returns the key of a square in [Event.Squares].
func Square(row, col int) int { return row*sim.MaxBoard + col }

// Merge adds other's games, none of which may be in s already.
func (s *Story) Merge(other *Story) {
	s.Games = s.Games.plus(other.Games)
	s.Facts = grow(s.Facts, len(other.Facts))
	for i, theirs := range other.Facts {
		s.Facts[i].merge(theirs)
	}
	s.Deals.merge(other.Deals)
	s.Events = grow(s.Events, len(other.Events))
	for i, theirs := range other.Events {
		ours := &s.Events[i]
		ours.Turns = mergeBins(ours.Turns, theirs.Turns, lastKey)
		ours.Squares = mergeBins(ours.Squares, theirs.Squares, lastKey)
	}
	s.Rows, s.Cols = max(s.Rows, other.Rows), max(s.Cols, other.Cols)
}

// merge finds too many values in just the same sets of games, however they are cut
// into blocks.
func (f *Fact) merge(other Fact) {
	if f.TooMany {
		return
	}
	if f.Values == nil && other.Values != nil {
		f.Values = map[string]Results{}
	}
	for value, theirs := range other.Values {
		f.Values[value] = f.Values[value].plus(theirs)
	}
	if other.TooMany || len(f.Values) > MaxValues {
		*f = Fact{TooMany: true}
	}
}

// plus adds other's games to r, which may be nil, and returns it.
func (r Results) plus(other Results) Results {
	if r == nil {
		return maps.Clone(other)
	}
	for set, theirs := range other {
		r[set] = r[set].plus(theirs)
	}
	return r
}

// Count returns the number of games.
func (r Results) Count() (games int64) {
	for _, result := range r {
		games += result.Games
	}
	return games
}

// Total returns the number of times that the event happened.
func (e *Event) Total() (times int64) {
	for _, n := range e.Turns.All() {
		times += n
	}
	return times
}
