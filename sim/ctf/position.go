package ctf

import "sweep/sim"

// A position is the whole state of a game, secrets included.
type position struct {
	rules
	// outside holds the squares of the star that each rank cannot reach, spare
	// bits included. offRows and offCols hold those that are off the board.
	outside          [rankCount + 1]uint64
	offRows, offCols [maxBoard]uint64

	lanes
	wallLines *wallLines // nil in a game without walls
	alive     Pieces
	armed     Pieces // attackers with ammo
	holder    Pieces // empty while the flag lies on the ground
	stock     [8]int // ammo or shields, by piece
	shield    [8]Direction
	turn      int

	// What the piece to move perceives; see turnTo.
	me      Piece
	here    Square
	seen    Pieces // with flagLane's bit for a flag on the ground
	offsets uint64
	walks   uint64

	view View
}

func newPosition(r rules) *position {
	p := &position{rules: r}
	p.view.p = p
	for rank := range r.ranges {
		p.outside[rank] = ^r.ranges[rank].actArea(0)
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

// clear empties the board and restores every piece's stock.
func (p *position) clear() {
	p.lanes, p.alive, p.armed, p.holder, p.turn = noLanes, 0, 0, 0, 0
	p.shield = [8]Direction{}
	copy(p.stock[:], p.rules.stock[:])
	if p.wallLines != nil {
		*p.wallLines = wallLines{}
	}
}

func (p *position) place(piece Piece, s Square) {
	p.put(piece, s)
	p.alive |= only(piece)
	if p.stock[piece] > 0 {
		p.armed |= only(piece) & Attackers
	}
}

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

// turnTo makes me the piece to move, and works out what it perceives.
func (p *position) turnTo(me Piece) {
	here := p.at(me)
	seen, offsets := p.look(here, uint64(p.ranges[me.Rank()].Vision))
	stops := p.outside[me.Rank()&3] | p.offRows[here.Row&63] | p.offCols[here.Col&63] | occupied(offsets)
	if p.wallLines != nil {
		stops |= p.wallLines.star(here)
	}
	p.me, p.here, p.seen, p.offsets, p.walks = me, here, seen, offsets, before(stops)
}

// firstStops returns the square that ends each line of the mover's walks, if
// that is within its reach.
func (p *position) firstStops() uint64 { return (p.walks + ones) &^ p.outside[p.me.Rank()&3] }

// shots returns the squares at which the mover may shoot.
func (p *position) shots() uint64 {
	if p.armed&only(p.me) == 0 {
		return 0
	}
	return p.walks | p.firstStops()&defended(p.offsets)
}
