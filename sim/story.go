package sim

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

// A Fact is something that can be said of one game in a word, such as who struck
// first. A game may give it no value, one, or several, like the cards in a hand.
type Fact struct {
	Name string `json:"name"`
	Help string `json:"help,omitempty"`
	// Dealt says that chance fixes the fact before play, so that no agent has a say
	// in it. Its values are compared among games that were otherwise dealt alike.
	Dealt bool `json:"dealt,omitempty"`
}

// An EventKind is something that can happen in a game, any number of times.
type EventKind struct {
	Name string `json:"name"`
	Help string `json:"help,omitempty"`
}

// The limits of a [Story]. A game that passes one has no result.
const (
	MaxFactLength = 100       // bytes in a fact's value
	MaxTurn       = 1_000_000 // turns run from 0 to this
	MaxBoard      = 256       // rows, and columns, of a board
)

// NoSide is the Side of an [Event] that is no side's doing.
const NoSide = -1

// NoSquare is the Row and the Col of an [Event] that has no place.
const NoSquare = -1

// A Story is the facts and events of one game, which `sweep explain` asks for. In
// any other run it is nil, and its methods then do nothing. Telling a story must
// not change the game, so draw no random number for it.
type Story struct {
	Facts  []FactValue
	Events []Event
	// Rows and Cols are the size of the board, or 0 if the game did not give it.
	Rows, Cols int
}

// A FactValue is one value that a fact has in a game.
type FactValue struct {
	Fact  int // index into Info.Facts
	Value string
}

// An Event is one thing that happened in a game.
type Event struct {
	Kind     int // index into Info.Events
	Side     int // or NoSide
	Turn     int
	Row, Col int // from 0 at the top left, or both NoSquare
}

// Fact gives a fact a value, besides any that it has. A repeat counts once.
func (s *Story) Fact(fact int, value string) {
	if s != nil {
		s.Facts = append(s.Facts, FactValue{fact, value})
	}
}

// Has reports whether a fact has a value yet, for facts such as "the first to score".
func (s *Story) Has(fact int) bool {
	if s == nil {
		return false
	}
	for _, told := range s.Facts {
		if told.Fact == fact {
			return true
		}
	}
	return false
}

// Event adds an event that has no place on a board.
func (s *Story) Event(kind, side, turn int) { s.EventAt(kind, side, turn, NoSquare, NoSquare) }

// EventAt adds an event on a square.
func (s *Story) EventAt(kind, side, turn, row, col int) {
	if s != nil {
		s.Events = append(s.Events, Event{kind, side, turn, row, col})
	}
}

// Board gives the size of the board, so that it is drawn whole. Without it, a
// heat map ends at the furthest square that had an event.
func (s *Story) Board(rows, cols int) {
	if s != nil {
		s.Rows, s.Cols = rows, cols
	}
}

// Reset empties the story for another game, and keeps its memory.
func (s *Story) Reset() { *s = Story{Facts: s.Facts[:0], Events: s.Events[:0]} }

// Check reports the first thing in the story that the game did not declare, or
// that passes a limit.
func (s *Story) Check(info *Info) error {
	if s.Rows < 0 || s.Rows > MaxBoard || s.Cols < 0 || s.Cols > MaxBoard || (s.Rows == 0) != (s.Cols == 0) {
		return fmt.Errorf("the board is %d by %d, and each should be from 1 to %d", s.Rows, s.Cols, MaxBoard)
	}
	for _, told := range s.Facts {
		if told.Fact < 0 || told.Fact >= len(info.Facts) {
			return fmt.Errorf("there is no fact %d; Info.Facts has %d", told.Fact, len(info.Facts))
		}
		if told.Value == "" || len(told.Value) > MaxFactLength {
			return fmt.Errorf("a value of %q has %d bytes, and should have 1 to %d", info.Facts[told.Fact].Name, len(told.Value), MaxFactLength)
		}
		if !utf8.ValidString(told.Value) {
			return fmt.Errorf("the value %q of %q is not UTF-8", told.Value, info.Facts[told.Fact].Name)
		}
	}
	rows, cols := MaxBoard, MaxBoard
	if s.Rows > 0 {
		rows, cols = s.Rows, s.Cols
	}
	for i := range s.Events {
		e := &s.Events[i]
		switch {
		case e.Kind < 0 || e.Kind >= len(info.Events):
			return fmt.Errorf("there is no event %d; Info.Events has %d", e.Kind, len(info.Events))
		case e.Side < NoSide || e.Side >= len(info.Sides):
			return fmt.Errorf("the event %q is by side %d, and there is no such side", info.Events[e.Kind].Name, e.Side)
		case e.Turn < 0 || e.Turn > MaxTurn:
			return fmt.Errorf("the event %q is in turn %d, and turns should be from 0 to %d", info.Events[e.Kind].Name, e.Turn, MaxTurn)
		case e.Row == NoSquare && e.Col == NoSquare:
		case e.Row < 0 || e.Row >= rows || e.Col < 0 || e.Col >= cols:
			return fmt.Errorf("the event %q is at [%d, %d], and squares should be from [0, 0] to [%d, %d]", info.Events[e.Kind].Name, e.Row, e.Col, rows-1, cols-1)
		}
	}
	return nil
}

// checkStory checks the facts and events that a game declares.
func (in *Info) checkStory() error {
	var facts, events []string
	for _, fact := range in.Facts {
		facts = append(facts, fact.Name)
	}
	for _, kind := range in.Events {
		events = append(events, kind.Name)
	}
	return errors.Join(distinct("fact", facts), distinct("event", events))
}
