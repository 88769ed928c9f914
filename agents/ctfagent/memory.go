package ctfagent

import (
	"cmp"

	"sweep/sim"
	"sweep/sim/ctf"
)

const pieceCount = int(ctf.PD) + 1

func memoryParam(turns int) sim.Param {
	return sim.Int("memory", turns, 0, 1000, "turns for which it trusts a sighting; 0 forgets it after the move")
}

// memory pools what the pieces of one side have seen in one game.
type memory struct {
	span int // turns for which a sighting is trusted

	at     [pieceCount]ctf.Square // where each piece was last seen
	turn   [pieceCount]int        // and when
	known  ctf.Pieces             // those whose square is still trusted
	armed  ctf.Pieces             // attackers that had ammo when last seen
	holder ctf.Pieces             // the flag's holder, if he is known

	flag    ctf.Square
	dropped bool // whether the flag is thought to lie on that square
}

func (m *memory) reset() { *m = memory{span: m.span} }

// observe takes in a view. It is called first in every move.
func (m *memory) observe(v *ctf.View) {
	seen := v.Seen()
	if m.span == 0 {
		m.reset()
	}
	for p := range (m.known &^ seen).All() {
		if v.Turn()-m.turn[p] > m.span || v.Sees(m.at[p]) {
			m.known &^= only(p)
		}
	}
	for p := range seen.All() {
		m.at[p], m.turn[p] = v.At(p), v.Turn()
	}
	m.known |= seen
	m.armed = m.armed&^seen | v.Armed()

	m.holder &^= seen
	if flag, ok := v.Flag(); ok {
		m.drop(flag)
	} else if v.Holder() != 0 {
		m.holder, m.dropped = v.Holder(), false
	} else if m.dropped && v.Sees(m.flag) {
		m.dropped = false
	}
}

func (m *memory) drop(flag ctf.Square) { m.flag, m.dropped, m.holder = flag, true, 0 }

// moved notes one of the side's own moves, and returns it.
func (m *memory) moved(me ctf.Piece, move ctf.Move) ctf.Move {
	if move.Action == ctf.Walk {
		m.at[me] = move.To
	}
	return move
}

// nearest returns the member of a set, not empty, that was last seen nearest to a square.
func (m *memory) nearest(among ctf.Pieces, to ctf.Square) ctf.Piece {
	best := among.First()
	for p := range among.All() {
		if m.at[p].Distance(to) < m.at[best].Distance(to) {
			best = p
		}
	}
	return best
}

// canShoot reports whether an attacker, at his next move, will have a clear shot
// at a square as far as is known. A piece in between is no protection if it
// moves first, and that includes the piece to move.
func (m *memory) canShoot(v *ctf.View, attacker ctf.Piece, target ctf.Square) bool {
	from := m.at[attacker]
	if !v.Range(attacker).Reaches(from, target) {
		return false
	}
	step := ctf.Square{Row: cmp.Compare(target.Row, from.Row), Col: cmp.Compare(target.Col, from.Col)}
	for s := add(from, step); s != target; s = add(s, step) {
		if v.Wall(s) {
			return false
		}
		for p := range m.known.All() {
			if m.at[p] == s && wait(v.Me(), p) > wait(v.Me(), attacker) {
				return false
			}
		}
	}
	return true
}

// wait returns the number of places by which p follows me in the order of moves.
func wait(me, p ctf.Piece) int { return (int(p) - int(me) + pieceCount) % pieceCount }

func only(p ctf.Piece) ctf.Pieces { return 1 << p }

func add(s, step ctf.Square) ctf.Square {
	return ctf.Square{Row: s.Row + step.Row, Col: s.Col + step.Col}
}
