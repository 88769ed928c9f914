package ctf

// A View is what the piece to move knows: the parameters, the turn, its own
// stock, and whatever lies within its vision. Walls do not block sight.
//
// Every set of pieces that a View returns holds only pieces in sight.
type View struct {
	// p is behind a pointer so that no copy, comparison or printing of a View
	// gets at its secrets.
	p *position
}

// BoardSize returns the number of squares along each edge of the board.
func (v View) BoardSize() int { return v.p.size }

// Range returns how far a piece sees and reaches, whether or not it is in sight.
func (v View) Range(piece Piece) Range { return v.p.pieces[piece].Range }

// Turn returns the number of this turn, from 1.
func (v View) Turn() int { return v.p.turn }

// Me returns the piece to move.
func (v View) Me() Piece { return v.p.mover.id }

// Here returns the square of the piece to move.
func (v View) Here() Square { return v.p.mover.at }

// Stock returns the ammo or the shields that the piece to move has left.
func (v View) Stock() int { return v.p.mover.stock }

// Seen returns the pieces in sight, including the piece to move.
func (v View) Seen() Pieces { return v.p.seen & (Attackers | Defenders) }

// Armed returns the attackers in sight that have ammo.
func (v View) Armed() Pieces { return v.p.seen & v.p.armed }

// Holder returns the defender who holds the flag, if he is in sight: a set of
// one piece or none.
func (v View) Holder() Pieces { return v.p.seen & v.p.holder }

// At returns the square of a piece in sight. For any other it returns row and
// column -1.
func (v View) At(piece Piece) Square {
	if !v.Seen().Has(piece) {
		return nowhere
	}
	return v.p.at(piece)
}

// Facing returns where the shield of a defender in sight points. For any other
// piece it returns Lowered.
func (v View) Facing(piece Piece) Direction {
	if !v.Seen().Has(piece) {
		return Lowered
	}
	return v.p.pieces[piece&7].shield
}

// Flag returns the square of the flag, and true, if it lies on the ground in
// sight.
func (v View) Flag() (Square, bool) {
	if v.p.seen&only(flagLane) == 0 {
		return nowhere, false
	}
	return v.p.lanes.at(flagLane), true
}

// Sees reports whether a square is on the board and in sight.
func (v View) Sees(s Square) bool { return v.p.onBoard(s) && v.p.mover.Sees(v.p.mover.at, s) }

// Wall reports whether there is a wall in sight on a square.
func (v View) Wall(s Square) bool { return v.Sees(s) && v.p.wallLines.has(s) }

// Walks returns the squares to which the piece to move may walk.
func (v View) Walks() Squares { return Squares{v.p.walks, v.p.mover.at} }

// SafeWalks returns the walks that end outside the act area of each of the given
// pieces that is in sight, whatever stands between.
func (v View) SafeWalks(from Pieces) Squares {
	p := v.p
	walks := p.walks
	for piece := range (from & v.Seen()).All() {
		walks &^= p.pieces[piece&7].actArea(lane(p.offsets, piece))
	}
	return Squares{walks, p.mover.at}
}

// Shots returns the squares at which the piece to move may shoot. Only an
// attacker with ammo has any.
func (v View) Shots() Squares { return Squares{v.p.shots(), v.p.mover.at} }

// Targets returns the defenders at whom the piece to move may shoot.
func (v View) Targets() Pieces {
	p := v.p
	if p.armed&p.mover.bit == 0 {
		return 0
	}
	stops := p.firstStops()
	return memberIf(MD, spot[lane(p.offsets, MD)]&stops != 0) |
		memberIf(LD, spot[lane(p.offsets, LD)]&stops != 0) |
		memberIf(PD, spot[lane(p.offsets, PD)]&stops != 0)
}

// Shielded returns the defenders in sight whose shield covers the square of the
// piece to move.
func (v View) Shielded() Pieces {
	p := v.p
	covers := func(d Piece) Pieces { return Pieces(exposed[lane(p.offsets, d)]>>(p.pieces[d].shield&7)&1) << d }
	return (covers(MD) | covers(LD) | covers(PD)) & p.seen &^ p.mover.bit
}

func memberIf(piece Piece, condition bool) (set Pieces) {
	if condition {
		set = only(piece)
	}
	return set
}
