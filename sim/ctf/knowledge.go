package ctf

import (
	"encoding/json"
	"math/bits"
	"slices"
)

// knowledge is the part of a position that someone may be shown. JSON views,
// prompts, boards and scenes are all made from it and never from the position,
// so that one function decides what is secret.
type knowledge struct {
	size     int
	everyone bool // nothing is hidden, even beyond the windows
	windows  []window
	pieces   []sighting // in the order in which they move
	walls    []Square   // row by row
	flag     *Square    // on the ground
}

// A window is the part of the board that one piece sees, corners included.
type window struct {
	side        int
	first, last Square
}

func (w window) has(s Square) bool {
	return s.Row >= w.first.Row && s.Row <= w.last.Row && s.Col >= w.first.Col && s.Col <= w.last.Col
}

// A sighting is what is known of one piece.
type sighting struct {
	piece         Piece
	at            Square
	stock         int // or unknown
	armed, holder bool
	facing        Direction
}

const unknown = -1

func (p *position) window(piece Piece, at Square) window {
	v, edge := p.ranges[piece.Rank()].Vision, p.size-1
	return window{
		side:  piece.Side(),
		first: Square{max(at.Row-v, 0), max(at.Col-v, 0)},
		last:  Square{min(at.Row+v, edge), min(at.Col+v, edge)},
	}
}

// knownTo returns what some living pieces know between them, and whatever lies
// in the extra windows.
func (p *position) knownTo(eyes Pieces, extra ...window) *knowledge {
	return p.fill(&knowledge{windows: extra}, eyes)
}

func (p *position) knownToEveryone() *knowledge {
	return p.fill(&knowledge{everyone: true}, p.alive)
}

func (p *position) fill(k *knowledge, eyes Pieces) *knowledge {
	k.size = p.size
	for piece := range eyes.All() {
		k.windows = append(k.windows, p.window(piece, p.at(piece)))
	}
	for piece := range p.alive.All() {
		s := sighting{piece, p.at(piece), unknown, p.armed.Has(piece), p.holder.Has(piece), p.pieces[piece].shield}
		if eyes.Has(piece) {
			s.stock = p.pieces[piece].stock
		}
		if k.sees(s.at) {
			k.pieces = append(k.pieces, s)
		}
	}
	if p.wallLines != nil {
		for row, line := range p.wallLines.rows {
			for line &= k.columnsSeen(row); line != 0; line &= line - 1 {
				k.walls = append(k.walls, Square{row, bits.TrailingZeros64(line)})
			}
		}
	}
	if flag := p.lanes.at(flagLane); p.onBoard(flag) && k.sees(flag) {
		k.flag = &flag
	}
	return k
}

// columnsSeen returns a bit for each square of a row that is in sight.
func (k *knowledge) columnsSeen(row int) (columns uint64) {
	if k.everyone {
		return ^columns
	}
	for _, w := range k.windows {
		if w.has(Square{row, w.first.Col}) {
			columns |= 2<<w.last.Col - 1<<w.first.Col
		}
	}
	return columns
}

// sees needs a square on the board.
func (k *knowledge) sees(s Square) bool { return k.columnsSeen(s.Row)>>s.Col&1 != 0 }

// pieceOn returns the piece known to stand on a square, or nil.
func (k *knowledge) pieceOn(s Square) *sighting {
	if i := slices.IndexFunc(k.pieces, func(seen sighting) bool { return seen.at == s }); i >= 0 {
		return &k.pieces[i]
	}
	return nil
}

func (k *knowledge) wallPairs() []*[2]int {
	pairs := make([]*[2]int, len(k.walls))
	for i, wall := range k.walls {
		pairs[i] = wall.pair()
	}
	return pairs
}

func (v View) knowledge() *knowledge { return v.p.knownTo(only(v.Me())) }

// MarshalJSON writes the view for a bot. Every field is always there.
func (v View) MarshalJSON() ([]byte, error) {
	type pieceJSON struct {
		Piece   string  `json:"piece"`
		Side    string  `json:"side"`
		Rank    string  `json:"rank"`
		At      *[2]int `json:"at"`
		HasAmmo bool    `json:"has_ammo"`
		Shield  *string `json:"shield"`
		HasFlag bool    `json:"has_flag"`
	}
	k := v.knowledge()
	out := struct {
		Turn   int         `json:"turn"`
		Piece  string      `json:"piece"`
		At     *[2]int     `json:"at"`
		Stock  int         `json:"stock"`
		Pieces []pieceJSON `json:"pieces"`
		Walls  []*[2]int   `json:"walls"`
		Flag   *[2]int     `json:"flag"`
	}{Turn: v.Turn(), Piece: v.Me().String(), At: v.Here().pair(), Stock: v.Stock(), Walls: k.wallPairs()}
	for _, s := range k.pieces {
		piece := pieceJSON{
			Piece: s.piece.String(), Side: sideNames[s.piece.Side()], Rank: s.piece.Rank().String(),
			At: s.at.pair(), HasAmmo: s.armed, HasFlag: s.holder,
		}
		if s.facing != Lowered {
			piece.Shield = new(s.facing.String())
		}
		out.Pieces = append(out.Pieces, piece)
	}
	if k.flag != nil {
		out.Flag = k.flag.pair()
	}
	return json.Marshal(out)
}
