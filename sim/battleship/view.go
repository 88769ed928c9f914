package battleship

import (
	"encoding/json"
	"slices"
)

// A Mark is what a side knows of one square.
type Mark uint8

const (
	Unshot   Mark = iota // and, as far as this side knows, empty
	Missed               // shot, and empty
	OpenHit              // shot, and part of a ship still afloat
	Sunk                 // part of a sunk ship
	Intact               // part of a ship, and not shot; the shooter never sees this
	OffBoard             // not on the board
)

// symbols has a character for each Mark on the board.
const symbols = "~*HKS"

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

// A View is what one side knows. The slices that its methods return belong to
// the game: read them during the move, and do not change them.
type View struct {
	size   int
	ammo   int // at the start
	shots  int
	last   Square
	answer Answer
	next   int
	fleet  []int
	afloat []int
	ships  []Ship
	open   []Square
	marks  grid[Mark]
}

// A grid has a T for each square. Its rows are a power of two apart, and so are
// found with a shift, and with no bounds check.
type grid[T any] [stride * stride]T

const stride = 32

// index returns the place in a grid of a square that is on the board.
func (s Square) index() int { return (s.Row*stride + s.Col) & (stride*stride - 1) }

func newView(size, ammo int, fleet []int) *View {
	return &View{
		size: size, ammo: ammo, fleet: slices.Clone(fleet),
		afloat: make([]int, 0, len(fleet)), ships: make([]Ship, 0, len(fleet)), open: make([]Square, 0, total(fleet)),
	}
}

// reset forgets the last game. It restores the fleet too, so that a policy that
// changes it in spite of the rule cannot affect another game.
func (v *View) reset(fleet []int) {
	v.shots, v.last, v.answer, v.next = 0, Square{}, 0, 0
	copy(v.fleet, fleet)
	v.afloat, v.ships, v.open = append(v.afloat[:0], fleet...), v.ships[:0], v.open[:0]
	clear(v.marks[:v.size*stride])
}

// Size returns the number of rows, which is also the number of columns.
func (v *View) Size() int { return v.size }

// At returns what is known of any square, even one off the board.
func (v *View) At(s Square) Mark {
	if !s.within(v.size) {
		return OffBoard
	}
	return v.marks[s.index()]
}

// Fleet returns the length of every ship, longest first.
func (v *View) Fleet() []int { return v.fleet }

// Afloat returns the lengths of the ships not yet sunk, longest first.
func (v *View) Afloat() []int { return v.afloat }

// Ships returns the ships whose places this side knows, oldest first: those that
// the shooter has sunk, or those that the placer has laid.
func (v *View) Ships() []Ship { return v.ships }

// OpenHits returns the hits on ships still afloat, oldest first.
func (v *View) OpenHits() []Square { return v.open }

// Shots returns the number of shots fired so far.
func (v *View) Shots() int { return v.shots }

// AmmoLeft returns the number of shots that may still be fired.
func (v *View) AmmoLeft() int { return v.ammo - v.shots }

// Last returns the latest shot and its answer, which is 0 before the first.
func (v *View) Last() (Square, Answer) { return v.last, v.answer }

// NextShip returns the length of the ship that the placer must lay now. For the
// shooter it is 0.
func (v *View) NextShip() int { return v.next }

// CanPlace reports whether m lays the next ship on the board and clear of the
// others.
func (v *View) CanPlace(m Move) bool {
	ship := Ship{m.At, m.Heading, v.next}
	if v.next == 0 || m.Heading-Across > Down-Across || !ship.within(v.size) {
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
	if v.answer != 0 {
		last = &shotReport{v.last, v.answer.String()}
	}
	return json.Marshal(struct {
		common
		Shots    int         `json:"shots"`
		Afloat   []int       `json:"afloat"`
		Sunk     []Ship      `json:"sunk"`
		OpenHits []Square    `json:"open_hits"`
		Last     *shotReport `json:"last"`
	}{common{"shooter", v.size, v.rows(), v.fleet, v.AmmoLeft()}, v.shots, v.afloat, v.ships, v.OpenHits(), last})
}

type shotReport struct {
	To     Square `json:"to"`
	Result string `json:"result"`
}
