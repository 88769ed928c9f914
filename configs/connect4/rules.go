package main

import (
	"embed"
	"encoding/json"
	"math/bits"
	"strings"

	"sweep/sim"
	"sweep/sim/turn"
)

//go:embed rules.go
var source embed.FS

// Rules is Connect Four. Nothing is hidden, so a side's view is the Board itself.
var Rules = turn.Rules[Board, Board, Column]{
	Info: sim.Info{
		Name:      "connect4",
		Help:      "drop discs into seven columns; four in a line win",
		Sides:     []sim.Side{{Name: "first"}, {Name: "second"}},
		Ends:      []string{"four", "full"},
		Metrics:   []sim.Metric{{Name: "turns", Help: "moves made by both sides"}},
		Length:    "turns",
		Limits:    map[string]sim.Limits{"turns": {Low: sim.IntValue(7), High: sim.IntValue(42)}},
		Symmetric: true,
	},
	Start:   func(b *Board, _ *turn.Setup) { *b = Board{} },
	Mover:   func(b *Board) int { return b.turns % 2 },
	Moves:   moves,
	Apply:   drop,
	Result:  result,
	Measure: func(b *Board, metrics []int64) { metrics[0] = int64(b.turns) },
	Show:    func(b *Board) sim.Picture { return sim.Picture{Text: strings.Join(b.lines(), "\n") + "\n1234567"} },
	Source:  source,
}

const (
	columns, rows    = 7, 6
	endFour, endFull = 0, 1

	// A set of squares has a byte for each column, and in it a bit for each row
	// from the bottom. The two spare bits keep a line from wrapping round.
	topRow = 0x01010101010101 << (rows - 1)
)

// A Column is a move, from 1 to 7.
type Column int

// A Board is the whole state of a game.
type Board struct {
	discs [2]uint64 // each side's squares
	turns int
}

func moves(b *Board, buf []Column) []Column {
	for open := topRow &^ (b.discs[0] | b.discs[1]); open != 0; open &= open - 1 {
		buf = append(buf, Column(1+bits.TrailingZeros64(open)/8))
	}
	return buf
}

// drop finds the lowest empty square of a column by adding one to its bottom.
func drop(b *Board, c Column, _ *sim.Rand) {
	taken, bottom := b.discs[0]|b.discs[1], uint64(1)<<(8*uint(c-1))
	b.discs[b.turns%2] |= (taken + bottom) &^ taken
	b.turns++
}

func result(b *Board) (sim.Result, bool) {
	last := (b.turns + 1) % 2
	discs := b.discs[last]
	if fours(discs, 1)|fours(discs, 7)|fours(discs, 8)|fours(discs, 9) != 0 {
		return sim.Result{End: endFour, Winners: sim.Only(last)}, true
	}
	return sim.Result{End: endFull}, b.turns == columns*rows
}

// fours returns the squares that start a line of four. A step of 1 goes up, 8
// goes across, and 7 and 9 go along the diagonals.
func fours(discs uint64, step int) uint64 {
	pairs := discs & (discs >> step)
	return pairs & (pairs >> (2 * step))
}

// lines draws the rows from the top, with X for the first side and O for the second.
func (b *Board) lines() []string {
	lines := make([]string, rows)
	for row := range rows {
		for column := range columns {
			square := 8*column + row
			mark := b.discs[0]>>square&1 + 2*(b.discs[1]>>square&1)
			lines[rows-1-row] += string(".XO"[mark])
		}
	}
	return lines
}

// MarshalJSON writes the board for a bot.
func (b *Board) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"rows": b.lines(), "turns": b.turns})
}
