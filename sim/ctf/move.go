package ctf

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A Move is what one piece does in one turn. The zero Move passes.
//
//	ctf.Move{Action: ctf.Walk, To: square}
//	ctf.Move{Action: ctf.Shoot, To: square}
//	ctf.Move{Action: ctf.Shield, Facing: ctf.North}
type Move struct {
	Action Action
	Facing Direction // for Shield only
	To     Square    // for Walk and Shoot only
}

// An Action is a kind of move.
type Action uint8

// The actions.
const (
	Pass Action = iota
	Walk
	Shoot
	Shield
)

var actionNames = [...]string{"pass", "walk", "shoot", "shield"}

// String returns the action as JSON spells it.
func (a Action) String() string { return nameOf(actionNames[:], a) }

// String returns the move as a person could type it.
func (m Move) String() string {
	switch m.Action {
	case Walk, Shoot:
		return m.Action.String() + " " + m.To.String()
	case Shield:
		return "shield " + m.Facing.String()
	}
	return m.Action.String()
}

// moveJSON is a move as bots and transcripts have it.
type moveJSON struct {
	Action string  `json:"action"`
	To     *[2]int `json:"to,omitempty"`
	Side   string  `json:"side,omitempty"`
}

func (m Move) wire() moveJSON {
	w := moveJSON{Action: m.Action.String()}
	switch m.Action {
	case Walk, Shoot:
		w.To = m.To.pair()
	case Shield:
		w.Side = m.Facing.String()
	}
	return w
}

// MarshalJSON writes the move like {"action":"walk","to":[2,3]}.
func (m Move) MarshalJSON() ([]byte, error) { return json.Marshal(m.wire()) }

// UnmarshalJSON reads what MarshalJSON writes. A missing or extra field is an
// error.
func (m *Move) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil {
		return errors.New(`a move is an object, such as {"action":"walk","to":[2,3]}`)
	}
	action := lookUp(actionNames[:], fields["action"])
	if action < 0 {
		return errors.New(`"action" must be "walk", "shoot", "shield" or "pass"`)
	}
	move := Move{Action: Action(action)}
	switch move.Action {
	case Walk, Shoot:
		var to []*int
		if json.Unmarshal(fields["to"], &to) != nil || len(to) != 2 || slices.Contains(to, nil) || len(fields) != 2 {
			return fmt.Errorf(`%q takes "to": [row, column] in whole numbers, and no other field`, move.Action)
		}
		move.To = Square{*to[0], *to[1]}
	case Shield:
		facing := lookUp(directionNames[:], fields["side"])
		if facing < int(North) || len(fields) != 2 {
			return errors.New(`"shield" takes "side": "north", "south", "east" or "west", and no other field`)
		}
		move.Facing = Direction(facing)
	case Pass:
		if len(fields) != 1 {
			return errors.New(`"pass" takes no other field`)
		}
	}
	*m = move
	return nil
}

// lookUp returns the index of a JSON string among names, or -1.
func lookUp(names []string, field json.RawMessage) int {
	var name string
	if json.Unmarshal(field, &name) != nil {
		return -1
	}
	return slices.Index(names, name)
}

func legalMoves(v *View, buf []Move) []Move {
	for to := range v.Walks().All() {
		buf = append(buf, Move{Action: Walk, To: to})
	}
	for to := range v.Shots().All() {
		buf = append(buf, Move{Action: Shoot, To: to})
	}
	if v.p.canShield() {
		for facing := North; facing <= West; facing++ {
			buf = append(buf, Move{Action: Shield, Facing: facing})
		}
	}
	return append(buf, Move{Action: Pass})
}
