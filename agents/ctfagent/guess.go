package ctfagent

import (
	"math/bits"

	"sweep/sim"
	"sweep/sim/ctf"
)

// guess returns a layout that fits the belief.
func (b *belief) guess(r *sim.Rand) ctf.Layout {
	l := b.known
	l.Alive &= b.placed
	for p := range (b.known.Alive &^ b.placed).All() {
		if at, ok := b.findRoom(&l, b.where[p].draw(r)); ok {
			l.At[p] = at
			l.Alive |= only(p)
		}
	}
	if b.dropped {
		return l
	}
	if suspects := b.suspects & l.Alive; suspects != 0 {
		l.Holder = anyOf(suspects, r)
		return l
	}
	// The holder was killed before his own side had seen him.
	l.Flag, _ = b.findRoom(&l, r.IntN(len(b.walls)))
	return l
}

// findRoom returns the first square from an index onwards that is out of sight
// and has nothing on it.
func (b *belief) findRoom(l *ctf.Layout, from int) (ctf.Square, bool) {
	for i := range b.walls {
		s := b.square((from + i) % len(b.walls))
		free := b.hidden(s) && !(b.dropped && s == l.Flag)
		for p := range l.Alive.All() {
			free = free && l.At[p] != s
		}
		if free {
			return s, true
		}
	}
	return ctf.Square{}, false
}

// anyOf draws a member of a set that is not empty.
func anyOf(set ctf.Pieces, r *sim.Rand) ctf.Pieces {
	for range r.IntN(bits.OnesCount8(uint8(set))) {
		set &= set - 1
	}
	return only(set.First())
}
