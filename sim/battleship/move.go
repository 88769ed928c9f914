package battleship

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A Square is a place on the board, or off it. Row 0 is the top and column 0
// the left. In JSON it is [row, column].
type Square struct{ Row, Col int }

// String returns the square as people name it, such as "A0". One that no board
// has is given as in JSON.
func (s Square) String() string {
	if !s.within(MaxSize) {
		return fmt.Sprintf("[%d,%d]", s.Row, s.Col)
	}
	return fmt.Sprintf("%c%d", 'A'+s.Row, s.Col)
}

// MarshalJSON writes [row, column].
func (s Square) MarshalJSON() ([]byte, error) { return json.Marshal([2]int{s.Row, s.Col}) }

func (s Square) within(size int) bool { return uint(s.Row) < uint(size) && uint(s.Col) < uint(size) }

// A Heading is the way that a ship extends from its top left square.
type Heading uint8

const (
	Across Heading = iota + 1 // to the right, written h
	Down                      // written v
)

func (h Heading) valid() bool { return h-Across <= Down-Across }

func (h Heading) letter() string {
	switch h {
	case Across:
		return "h"
	case Down:
		return "v"
	}
	return "?"
}

// A Move with no Heading is a shot at a square. With one, it lays the placer's
// next ship from that square. In JSON these are [row, column] and
// [row, column, "h"] or [row, column, "v"].
type Move struct {
	At      Square
	Heading Heading
}

// String returns the move as people type it, such as "A3" or "A3v".
func (m Move) String() string {
	if m.Heading == 0 {
		return m.At.String()
	}
	return m.At.String() + m.Heading.letter()
}

// MarshalJSON writes the form given at [Move].
func (m Move) MarshalJSON() ([]byte, error) {
	if m.Heading == 0 {
		return m.At.MarshalJSON()
	}
	return fmt.Appendf(nil, "[%d,%d,%q]", m.At.Row, m.At.Col, m.Heading.letter()), nil
}

var errMoveJSON = errors.New(`a shot is [row, column] in whole numbers, and a placement is [row, column, "h"] or [row, column, "v"]`)

// UnmarshalJSON reads the form given at [Move], and no other.
func (m *Move) UnmarshalJSON(data []byte) error {
	var parts []json.RawMessage
	var row, col *int // pointers tell null from 0
	if json.Unmarshal(data, &parts) != nil || len(parts) < 2 || len(parts) > 3 ||
		json.Unmarshal(parts[0], &row) != nil || json.Unmarshal(parts[1], &col) != nil || row == nil || col == nil {
		return errMoveJSON
	}
	move := Move{At: Square{*row, *col}}
	if len(parts) == 3 {
		var letter string
		if json.Unmarshal(parts[2], &letter) != nil || headings[letter] == 0 {
			return errMoveJSON
		}
		move.Heading = headings[letter]
	}
	*m = move
	return nil
}

var headings = map[string]Heading{"h": Across, "v": Down}

// A Ship lies on Length squares, of which At is the top left one. In JSON it is
// the array of those squares.
type Ship struct {
	At      Square
	Heading Heading
	Length  int
}

// Square returns the ship's i-th square, from 0.
func (s Ship) Square(i int) Square {
	down := int(s.Heading / Down) // 0 or 1, with no branch to mispredict
	return Square{s.At.Row + i*down, s.At.Col + i*(1-down)}
}

// String returns the ship as the layout parameter spells it, such as "A0v4".
func (s Ship) String() string { return fmt.Sprintf("%v%d", Move{s.At, s.Heading}, s.Length) }

// MarshalJSON writes the ship's squares.
func (s Ship) MarshalJSON() ([]byte, error) {
	var squares []Square
	for i := range s.Length {
		squares = append(squares, s.Square(i))
	}
	return json.Marshal(squares)
}

func (s Ship) within(size int) bool { return s.At.within(size) && s.Square(s.Length-1).within(size) }
