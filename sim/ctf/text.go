package ctf

import (
	"cmp"
	"fmt"
	"strings"
)

// Each square is four characters wide: a shield, two letters and a flag.
const (
	unseenMark = "    "
	emptyMark  = "  . "
	wallMark   = " ## "
	flagMark   = "  * "
	shotMark   = "  x "
	walkMark   = "  + "

	textKey = "M, L, P: rank   A, D: attacker, defender (lower case: no ammo)\n" +
		"* flag   ^ v < > shield   ## wall   x shot   blank: out of sight\n"
)

var (
	shieldMarks = [...]string{Lowered: " ", North: "^", South: "v", East: ">", West: "<"}
	stockNames  = [...]string{Attacker: "ammo", Defender: "shields"}
)

// text draws the whole board, with marks on squares that are otherwise empty,
// and then the stocks that are known.
func (k *knowledge) text(marks map[Square]string) string {
	board := k.draw(k.wholeBoard(), marks)
	for side, name := range stockNames {
		var stocks []string
		for _, s := range k.pieces {
			if s.piece.Side() == side && s.stock != unknown {
				stocks = append(stocks, fmt.Sprintf("%s %d", s.piece, s.stock))
			}
		}
		if stocks != nil {
			board += fmt.Sprintf("%-8s %s\n", name+":", strings.Join(stocks, ", "))
		}
	}
	return board
}

func (k *knowledge) wholeBoard() window { return window{last: Square{k.size - 1, k.size - 1}} }

// draw draws part of the board, with a border wherever the board ends.
func (k *knowledge) draw(part window, marks map[Square]string) string {
	cells := map[Square]string{}
	for _, wall := range k.walls {
		cells[wall] = wallMark
	}
	if k.flag != nil {
		cells[*k.flag] = flagMark
	}
	for _, s := range k.pieces {
		cells[s.at] = s.mark()
	}
	side := func(atEdge bool) string {
		if atEdge {
			return "|"
		}
		return ":"
	}
	var b strings.Builder
	rule := func(atEdge bool) {
		dashes := "- - "
		if atEdge {
			dashes = "----"
		}
		fmt.Fprintf(&b, "   +%s+\n", strings.Repeat(dashes, part.last.Col-part.first.Col+1))
	}
	b.WriteString("   ")
	for col := part.first.Col; col <= part.last.Col; col++ {
		fmt.Fprintf(&b, "%4d", col)
	}
	b.WriteString("\n")
	rule(part.first.Row == 0)
	for row := part.first.Row; row <= part.last.Row; row++ {
		fmt.Fprintf(&b, "%2d %s", row, side(part.first.Col == 0))
		for col := part.first.Col; col <= part.last.Col; col++ {
			if s := (Square{row, col}); k.sees(s) {
				b.WriteString(cmp.Or(cells[s], marks[s], emptyMark))
			} else {
				b.WriteString(unseenMark)
			}
		}
		b.WriteString(side(part.last.Col == k.size-1) + "\n")
	}
	rule(part.last.Row == k.size-1)
	return b.String()
}

func (s *sighting) mark() string {
	name, flag := s.piece.String(), " "
	if s.piece.Side() == Attacker && !s.armed {
		name = strings.ToLower(name)
	}
	if s.holder {
		flag = "*"
	}
	return shieldMarks[s.facing] + name + flag
}
