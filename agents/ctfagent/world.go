package ctfagent

import (
	"sweep/sim"
	"sweep/sim/ctf"
)

// A world is a guessed game, with the agents that play it out.
type world struct {
	*ctf.State
	attacker hunter
	defender sentinel

	rand sim.Rand // the agents' stream
	luck uint64   // of this guess
}

// horizon is the number of turns after this one that a guessed game can last.
// The defenders win it if they hold out that long.
const horizon = 10

// start begins a game that fits a belief. Its agents set out knowing all of the
// guess, in place of what they would have seen in the turns before.
func (w *world) start(b *belief, r *sim.Rand) {
	if w.State == nil {
		w.attacker = hunter{scout: newScout(b.size, &w.rand), rand: &w.rand, flank: 2, reserve: 2}
		w.defender = sentinel{rand: &w.rand, guard: 2, room: 3, caution: 1}
	}
	layout := b.guess(r)
	layout.LastTurn = min(layout.LastTurn, layout.Turn+horizon)
	w.State = b.state
	w.Lay(&layout)
	w.luck = r.Uint64()

	known := memoryOf(&layout)
	w.attacker.reset()
	w.attacker.memory, w.attacker.shields = known, layout.Stock
	w.defender.memory = known
}

// memoryOf returns the memory of a side that has just seen a whole layout.
func memoryOf(l *ctf.Layout) memory {
	m := memory{span: 4, at: l.At, known: l.Alive, holder: l.Holder, flag: l.Flag, dropped: l.Holder == 0}
	for p := range l.Alive.All() {
		m.turn[p] = l.Turn
		if l.Stock[p] > 0 {
			m.armed |= only(p) & ctf.Attackers
		}
	}
	return m
}

// playout returns the move of Hunter or Sentinel. Each move of the game has
// random numbers of its own, so that games from one guess stay alike after
// different first moves.
func (w *world) playout(*sim.Rand) ctf.Move {
	const spread = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	v := w.View()
	w.rand.Seed(w.luck + uint64(moveNumber(v))*spread)
	if v.Me().Side() == ctf.Attacker {
		return w.attacker.act(v)
	}
	return w.defender.act(v)
}

// pointless picks out shots at empty squares, and shields that face no threat.
func (w *world) pointless(move ctf.Move) bool {
	v := w.View()
	switch move.Action {
	case ctf.Shoot:
		return targetOn(v, move.To) == 0
	case ctf.Shield:
		return !facesThreat(v, move.Facing)
	}
	return false
}

// targetOn returns the defender whom a shot at a square would hit, if any.
func targetOn(v *ctf.View, s ctf.Square) ctf.Pieces {
	for target := range v.Targets().All() {
		if v.At(target) == s {
			return only(target)
		}
	}
	return 0
}

// facesThreat reports whether a shield would cover an armed attacker in sight,
// or might cover one who can shoot from beyond it.
func facesThreat(v *ctf.View, facing ctf.Direction) bool {
	for attacker := range v.Armed().All() {
		if facing.Covers(v.Here(), v.At(attacker)) {
			return true
		}
	}
	for attacker := range (ctf.Attackers &^ v.Seen()).All() {
		his := v.Range(attacker)
		if max(his.Reach, his.DiagonalReach) > v.Range(v.Me()).Vision {
			return true
		}
	}
	return false
}

// key stands for what the piece to move sees.
func (w *world) key() uint64 {
	const prime = 1099511628211 // of the FNV hash
	v := w.View()
	flag, _ := v.Flag()
	var key uint64
	for _, n := range [...]int{int(v.Me()), v.Stock(), int(v.Armed()), int(v.Holder()), flag.Row, flag.Col} {
		key = (key ^ uint64(n)) * prime
	}
	for p := range v.Seen().All() {
		at := v.At(p)
		key = (key ^ uint64(at.Row<<24|at.Col<<16|int(p)<<8|int(v.Facing(p)))) * prime
	}
	return key
}
