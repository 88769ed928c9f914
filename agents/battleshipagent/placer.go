package battleshipagent

import (
	"math/bits"

	"sweep/sim"
	"sweep/sim/battleship"
)

var (
	// RandomPlacer draws uniformly from all legal layouts.
	RandomPlacer = placer(style{name: "random", borderWeight: 1}, "draws uniformly from all legal layouts")

	// Apart draws uniformly from the layouts in which no ships touch, even at a corner.
	Apart = placer(style{name: "apart", borderWeight: 1, apart: true}, "draws uniformly from the layouts in which no ships touch, even at a corner")

	// Edges makes a layout eight times as likely for each ship along the border.
	Edges = placer(style{name: "edges", borderWeight: 8}, "makes a layout eight times as likely for each ship that lies along the border")
)

// A style is what sets one placer apart from another.
type style struct {
	name         string
	apart        bool
	borderWeight int // of an outermost row or column, where the others have 1
}

func placer(s style, help string) policy {
	return policy{Name: s.name, Help: help, Sides: []string{"placer"}, Source: source, New: s.newAgent}
}

func (s style) newAgent(seat sim.Seat) (agent, error) {
	d := newDrawer(s, seat.Settings.Int("board_size"), battleship.Fleet(seat.Settings))
	if seat.Settings.Text("layout") == battleship.NoLayout {
		if err := d.checkDensity(seat.Settings.Text("fleet")); err != nil {
			return agent{}, err
		}
	}
	return agent{Act: func(v *battleship.View) battleship.Move {
		placed := len(v.Ships())
		for placed == 0 && !d.try(seat.Rand) {
		}
		return d.layout[placed].move()
	}}, nil
}

// A drawer draws whole layouts by rejection. Starting again after any overlap is
// what keeps them uniform: redrawing only the last ship would favour the layouts
// that leave it little room.
type drawer struct {
	style
	size   int
	fleet  []int
	lines  []uint8 // each line, as many times as its weight
	layout []berth // the last draw
}

// A berth is a ship's place: its line, and its first square along that line.
// Lines 1 to size are the rows, and the same plus columnLines are the columns.
// Counting from 1 here and in start leaves room for a margin round any ship.
type berth struct{ line, start uint8 }

const columnLines = 32

func (b berth) move() battleship.Move {
	row, col, heading := int(b.line%columnLines)-1, int(b.start)-1, battleship.Across
	if b.line >= columnLines {
		row, col, heading = col, row, battleship.Down
	}
	return battleship.Move{At: battleship.Square{Row: row, Col: col}, Heading: heading}
}

func newDrawer(s style, size int, fleet []int) *drawer {
	d := &drawer{style: s, size: size, fleet: fleet, layout: make([]berth, len(fleet))}
	for line := range uint8(size) {
		d.lines = append(d.lines, 1+line, 1+line+columnLines)
	}
	for range s.borderWeight - 1 {
		d.lines = append(d.lines, 1, uint8(size), 1+columnLines, uint8(size)+columnLines)
	}
	return d
}

// try makes one draw, and reports whether it is a layout.
//
// The board is kept twice, as a bit mask for each row and for each column, so a
// ship of either heading is tested with one AND.
func (d *drawer) try(rand *sim.Rand) bool {
	var taken [2 * columnLines]uint32
	const wrap = uint64(len(taken) - 1)
	for i, length := range d.fleet {
		// One random word gives both numbers: the low half of the first product
		// is still uniform, less the few bits that went into the high half.
		pick, rest := bits.Mul64(rand.Uint64(), uint64(len(d.lines)))
		start, _ := bits.Mul64(rest, uint64(d.size-length+1))
		start++
		line := uint64(d.lines[pick])
		along := (uint32(1)<<(length&31) - 1) << (start & 31)
		if taken[line&wrap]&along != 0 {
			return false
		}
		d.layout[i] = berth{uint8(line), uint8(start)}

		athwart := uint32(1) << (line % columnLines)
		first := (^line & columnLines) + start // of the lines that cross the ship
		if d.apart {
			along |= along<<1 | along>>1
			athwart |= athwart<<1 | athwart>>1
			first, length = first-1, length+2
			taken[(line-1)&wrap] |= along
			taken[(line+1)&wrap] |= along
		}
		taken[line&wrap] |= along
		for k := range uint64(length) {
			taken[(first+k)&wrap] |= athwart
		}
	}
	return true
}
