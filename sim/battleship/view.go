package battleship

import (
	"encoding/json"
	"slices"
)

// A Mark is what a side knows of one square.
type Mark uint8

const (
	Unshot   Mark = iota // and, as far as this side knows, empty
	Intact               // part of a ship, and not shot; the shooter never sees this
	Missed               // shot, and empty
	OpenHit              // shot, and part of a ship still afloat
	Sunk                 // part of a sunk ship
	OffBoard             // not on the board
)

// symbols has a character for each Mark on the board.
const symbols = "~S*HK"

// An Answer is what the shooter is told of a shot.
type Answer uint8

const (
	Miss      Answer = iota + 1
	Hit              // and the ship is still afloat
	Kill             // the ship is sunk, and its squares are revealed
	Duplicate        // the square was shot before
	Invalid          // the square is off the board
)

// String returns the answer as transcripts give it, such as "miss".
func (a Answer) String() string {
	return [...]string{"none", "miss", "hit", "kill", "duplicate", "invalid"}[a]
}

// A View is what one side knows. It belongs to the game, and so do the slices that
// its methods return: read them during the move, change none, and do not copy
// the View itself.
type View struct {
	size  int
	ammo  int // at the start
	fleet []int
	next  int

	marks    grid[Mark]   // OffBoard past the board's edge
	log      grid[uint16] // a ring of shots, by the ammo that they left: an index into marks, or wastedShot
	ammoLeft int
	intact   int // ship squares not yet hit
	wasted   int
	wasteAt  Square // the latest wasted shot

	// The lists below, and which marks are Sunk, are as of when seenIntact squares
	// were intact, until catchUp is called. So a shooter that never looks at its
	// answers does not pay for them.
	seenIntact int
	catchUp    func()
	afloat     []int
	ships      []Ship
	open       []Square
}

const wastedShot = gridMask // a place that is off every board

func (v *View) init(size, ammo int, fleet []int) {
	v.size, v.ammo, v.ammoLeft, v.fleet, v.marks = size, ammo, ammo, slices.Clone(fleet), blanks[size]
	v.afloat, v.ships, v.open = slices.Clone(fleet), make([]Ship, 0, len(fleet)), make([]Square, 0, total(fleet))
}

func (v *View) clearBoard() {
	v.ships = v.ships[:0]
	copy(v.marks[:v.size*stride], blanks[v.size][:])
}

func (v *View) refresh() { callIf(v.seenIntact != v.intact, v.catchUp) }

// callIf lets [View.At] be inlined, since the compiler counts a call to a parameter
// as cheaper than any other.
func callIf(needed bool, f func()) {
	if needed {
		f()
	}
}

// Size returns the number of rows, which is also the number of columns.
func (v *View) Size() int { return v.size }

// At returns what is known of any square, even one off the board.
func (v *View) At(s Square) Mark {
	v.refresh()
	if !s.inGrid() {
		return OffBoard
	}
	return v.marks[s.index()]
}

// Fleet returns the length of every ship, longest first.
func (v *View) Fleet() []int { return v.fleet }

// Afloat returns the lengths of the ships not yet sunk, longest first.
func (v *View) Afloat() []int {
	v.refresh()
	return v.afloat
}

// Ships returns the ships whose places this side knows, oldest first: those that
// the shooter has sunk, or those that the placer has laid.
func (v *View) Ships() []Ship {
	v.refresh()
	return v.ships
}

// OpenHits returns the hits on ships still afloat, oldest first.
func (v *View) OpenHits() []Square {
	v.refresh()
	return v.open
}

// Last returns the latest shot and its answer, which is 0 before the first.
func (v *View) Last() (Square, Answer) {
	v.refresh()
	switch i := v.log[v.ammoLeft&gridMask]; {
	case v.ammoLeft == v.ammo:
		return Square{}, 0
	case i != wastedShot:
		return squareAt(i), Miss + Answer(v.marks[i&gridMask]-Missed)
	case v.wasteAt.within(v.size):
		return v.wasteAt, Duplicate
	}
	return v.wasteAt, Invalid
}

// Shots returns the number of shots fired so far.
func (v *View) Shots() int { return v.ammo - v.ammoLeft }

// AmmoLeft returns the number of shots that may still be fired.
func (v *View) AmmoLeft() int { return v.ammoLeft }

// NextShip returns the length of the ship that the placer must lay now. For the
// shooter it is 0.
func (v *View) NextShip() int { return v.next }

// CanPlace reports whether m lays the next ship on the board and clear of the
// others.
func (v *View) CanPlace(m Move) bool {
	ship := Ship{m.At, m.Heading, v.next}
	if v.next == 0 || !m.Heading.valid() || !ship.within(v.size) {
		return false
	}
	for i := range ship.Length {
		if v.marks[ship.Square(i).index()] != Unshot {
			return false
		}
	}
	return true
}

// legalMoves lists the placements of the next ship, or the squares not yet shot.
func legalMoves(v *View, moves []Move) []Move {
	for row := range v.size {
		for col := range v.size {
			at := Square{row, col}
			if v.next == 0 && v.At(at) == Unshot {
				moves = append(moves, Move{At: at})
			}
			if m := (Move{at, Across}); v.CanPlace(m) {
				moves = append(moves, m)
			}
			if m := (Move{at, Down}); v.next > 1 && v.CanPlace(m) {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

// rows spells the board, a symbol for each square.
func (v *View) rows() []string {
	rows := make([]string, v.size)
	line := make([]byte, v.size)
	for row := range rows {
		for col := range line {
			line[col] = symbols[v.At(Square{row, col})]
		}
		rows[row] = string(line)
	}
	return rows
}

// MarshalJSON writes the view as bots see it.
func (v *View) MarshalJSON() ([]byte, error) {
	type common struct {
		Side      string   `json:"side"`
		BoardSize int      `json:"board_size"`
		Board     []string `json:"board"`
		Fleet     []int    `json:"fleet"`
		AmmoLeft  int      `json:"ammo_left"`
	}
	if v.next > 0 {
		return json.Marshal(struct {
			common
			Placed   []Ship `json:"placed"`
			NextShip int    `json:"next_ship"`
		}{common{"placer", v.size, v.rows(), v.fleet, v.AmmoLeft()}, v.ships, v.next})
	}
	var last *shotReport
	if at, answer := v.Last(); answer != 0 {
		last = &shotReport{at, answer.String()}
	}
	return json.Marshal(struct {
		common
		Shots    int         `json:"shots"`
		Afloat   []int       `json:"afloat"`
		Sunk     []Ship      `json:"sunk"`
		OpenHits []Square    `json:"open_hits"`
		Last     *shotReport `json:"last"`
	}{common{"shooter", v.size, v.rows(), v.fleet, v.AmmoLeft()}, v.Shots(), v.Afloat(), v.Ships(), v.OpenHits(), last})
}

type shotReport struct {
	To     Square `json:"to"`
	Result string `json:"result"`
}
