package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// A storyAnswer is the part of a result that is read only when a game is explained.
// In any other run these fields may hold anything.
type storyAnswer struct {
	Facts  json.RawMessage `json:"facts"`
	Events json.RawMessage `json:"events"`
	Board  json.RawMessage `json:"board"`
}

// An eventAnswer has floats, since some languages write 1 as 1.0.
type eventAnswer struct {
	Event string     `json:"event"`
	Side  string     `json:"side"`
	Turn  *float64   `json:"turn"`
	At    []*float64 `json:"at"`
}

// read fills in story, passing over the facts and events that the game does not
// declare. Its error follows the quoted line in a sentence.
func (a *storyAnswer) read(info *sim.Info, story *sim.Story) error {
	story.Reset()
	if len(info.Facts) > 0 && !empty(a.Facts) {
		if err := readFacts(a.Facts, info, story); err != nil {
			return err
		}
	}
	if len(info.Events) > 0 && !empty(a.Events) {
		if err := readEvents(a.Events, info, story); err != nil {
			return err
		}
	}
	if len(info.Events) > 0 {
		if err := readBoard(a.Board, story); err != nil {
			return err
		}
	}
	if err := story.Check(info); err != nil {
		return fmt.Errorf("in which %w", err)
	}
	return nil
}

// empty takes either kind of brackets, since Lua and PHP have one type for both.
func empty(data json.RawMessage) bool {
	return data == nil || string(data) == "[]" || string(data) == "{}"
}

func readFacts(data json.RawMessage, info *sim.Info, story *sim.Story) error {
	var facts map[string]json.RawMessage
	if json.Unmarshal(data, &facts) != nil {
		return errors.New(`whose "facts" should be an object, such as {"opening": "rush", "cards": ["a", "b"]}`)
	}
	for i, fact := range info.Facts {
		value := facts[fact.Name]
		if value == nil {
			continue
		}
		var values []json.RawMessage
		if json.Unmarshal(value, &values) != nil {
			values = []json.RawMessage{value}
		}
		for _, value := range values {
			if value[0] == '{' || value[0] == '[' {
				return fmt.Errorf("whose fact %q should be a string, a number, true, false, null or an array of those", fact.Name)
			}
			if text := factText(value); text != "" {
				story.Fact(i, text)
			}
		}
	}
	return nil
}

// factText spells 2 and 2.0 alike, and returns "" for null.
func factText(value json.RawMessage) string {
	if value[0] == '"' || !bytes.ContainsAny(value, ".eE") { // a float would round a long id
		return textOf(value)
	}
	return textOf(canonical(value))
}

func readEvents(data json.RawMessage, info *sim.Info, story *sim.Story) error {
	var events []eventAnswer
	if json.Unmarshal(data, &events) != nil || slices.ContainsFunc(events, func(e eventAnswer) bool { return e.Event == "" }) {
		return fmt.Errorf(`whose "events" should be an array of objects such as {"event": %q, "side": %q, "turn": 4, "at": [2, 3]}`,
			info.Events[0].Name, info.Sides[0].Name)
	}
	for _, e := range events {
		kind := slices.IndexFunc(info.Events, func(k sim.EventKind) bool { return k.Name == e.Event })
		if kind < 0 {
			continue
		}
		side := info.SideIndex(e.Side)
		if side == sim.NoSide && e.Side != "" {
			return fmt.Errorf(`whose event %q has the "side" %.100q; name a side, or leave it out`, e.Event, e.Side)
		}
		turn, ok := whole(e.Turn)
		if !ok {
			return fmt.Errorf(`whose event %q needs a "turn": a whole number from 0 to %d`, e.Event, sim.MaxTurn)
		}
		if e.At == nil {
			story.Event(kind, side, turn)
			continue
		}
		row, col, ok := wholePair(e.At)
		if !ok {
			return fmt.Errorf(`whose event %q should have an "at" of [row, column], in whole numbers from 0 to %d, or none`, e.Event, sim.MaxBoard-1)
		}
		story.EventAt(kind, side, turn, row, col)
	}
	return nil
}

// readBoard passes over a "board" that is not two numbers, which may be a picture.
func readBoard(data json.RawMessage, story *sim.Story) error {
	var size []*float64
	if json.Unmarshal(data, &size) != nil || len(size) != 2 {
		return nil
	}
	rows, cols, ok := wholePair(size)
	if !ok {
		return fmt.Errorf(`whose "board" should be [rows, columns], in whole numbers from 1 to %d`, sim.MaxBoard)
	}
	story.Board(rows, cols)
	return nil
}

// whole returns a whole number that is not negative.
func whole(x *float64) (int, bool) {
	if x == nil || *x != math.Trunc(*x) || *x < 0 || *x > math.MaxInt32 {
		return 0, false
	}
	return int(*x), true
}

func wholePair(pair []*float64) (a, b int, ok bool) {
	if len(pair) != 2 {
		return 0, 0, false
	}
	a, firstOK := whole(pair[0])
	b, secondOK := whole(pair[1])
	return a, b, firstOK && secondOK
}

// story returns what a game that is run once told. A line with no "facts" may give
// each fact by its own name, as it does each metric.
func (p printed) story(info *sim.Info) *storyAnswer {
	a := &storyAnswer{Facts: p["facts"], Events: p["events"], Board: p["board"]}
	if a.Facts != nil || len(info.Facts) == 0 {
		return a
	}
	facts := map[string]json.RawMessage{}
	for _, fact := range info.Facts {
		switch value := p[fact.Name]; {
		case json.Valid(value):
			facts[fact.Name] = value
		case value != nil: // a number that JSON would spell otherwise, such as 007
			facts[fact.Name] = experiment.CompactJSON(string(value))
		}
	}
	a.Facts = experiment.CompactJSON(facts)
	return a
}
