package ctf

import "sweep/sim"

// A position is the whole state of a game, secrets included.
type position struct {
	rules
	pieces    [8]pieceState // by Piece; the spare entries let a mask replace a bounds check
	lanes     lanes         // the pieces' squares again, and the flag's
	wallLines *wallLines    // nil in a game without walls
	alive     Pieces
	armed     Pieces // attackers with ammo
	holder    Pieces // empty while the flag lies on the ground
	turn      int

	// The piece to move and what it perceives; see turnTo.
	mover   *pieceState
	seen    Pieces // with flagLane's bit for a flag on the ground
	offsets uint64
	walks   uint64

	// offRows and offCols hold the squares of the star that are off the board.
	offRows, offCols [maxBoard]uint64

	fork Layout // see offerFork
	view View
	game *sim.Play[View, Move]
}

type pieceState struct {
	at     Square
	stock  int // ammo or shields
	shield Direction

	// The rest is fixed for the cell.
	Range
	id      Piece
	bit     Pieces
	lane    uint64 // 1 in the piece's lane
	vision  uint64 // Vision in every lane
	outside uint64 // the squares of the star that it cannot reach, and the spare bits
}

func newPosition(r rules) *position {
	p := &position{rules: r}
	p.view.p = p
	for id := range Piece(pieceCount) {
		reach := r.ranges[id.Rank()]
		p.pieces[id] = pieceState{
			Range: reach, id: id, bit: only(id), lane: 1 << (8 * id),
			vision: uint64(reach.Vision) * ones, outside: ^reach.actArea(0),
		}
	}
	for i := range r.size {
		near, far := min(i, maxVision), min(r.size-1-i, maxVision)
		p.offRows[i] = overEdge[North][near] | overEdge[South][far]
		p.offCols[i] = overEdge[West][near] | overEdge[East][far]
	}
	if r.walls > 0 {
		p.wallLines = new(wallLines)
	}
	return p
}

// clear empties the board.
func (p *position) clear() {
	p.lanes, p.alive, p.armed, p.holder, p.turn = noLanes, 0, 0, 0, 0
	if p.wallLines != nil {
		*p.wallLines = wallLines{}
	}
}

// place puts a piece on the board as it starts a game.
func (p *position) place(id Piece, s Square) {
	piece := &p.pieces[id]
	piece.at, piece.stock, piece.shield = s, p.stocks[id], Lowered
	p.lanes.put(id, s)
	p.alive |= piece.bit
	if piece.stock > 0 {
		p.armed |= piece.bit & Attackers
	}
}

// at needs a living piece.
func (p *position) at(id Piece) Square { return p.pieces[id&7].at }

// deal sets up a game. Redrawing a square that is taken keeps each draw uniform.
func (p *position) deal(r *sim.Rand) {
	p.clear()
	var taken [maxBoard]uint64
	const anyRow = -1
	take := func(row int) Square {
		for {
			s := Square{row, r.IntN(p.size)}
			if row == anyRow {
				s.Row = r.IntN(p.size)
			}
			if taken[s.Row]>>s.Col&1 == 0 {
				taken[s.Row] |= 1 << s.Col
				return s
			}
		}
	}
	for piece := range Piece(pieceCount) {
		row := piece.Side() * (p.size - 1)
		if p.randomStart {
			row = anyRow
		}
		p.place(piece, take(row))
	}
	for range p.walls {
		p.wallLines.add(take(anyRow))
	}
	rank := p.rules.holder
	if rank == anyRank {
		rank = r.IntN(rankCount)
	}
	p.holder = only(pieceOf(Defender, Rank(rank)))
}

func (p *position) onBoard(s Square) bool {
	return uint(s.Row) < uint(p.size) && uint(s.Col) < uint(p.size)
}
