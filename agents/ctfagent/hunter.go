package ctfagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/ctf"
)

//go:embed hunter.go ctfagent.go memory.go scout.go
var hunterSource embed.FS

// Hunter attacks as a team: it searches for the flag's holder, closes his ways
// of escape, and shoots at a shield only when that leads to a kill.
var Hunter = sim.Policy[ctf.View, ctf.Move]{
	Name:  "hunter",
	Help:  "remembers, searches for the flag's holder, surrounds him and wastes no shot on a shield",
	Sides: []string{"attacker"},
	Params: []sim.Param{
		memoryParam(4),
		sim.Int("flank", 2, 0, 100, "squares that it will go out of its way to close an escape or get round a shield"),
		sim.Int("reserve", 2, 0, 1000, "shots that each piece keeps for the flag's holder"),
	},
	Source: hunterSource,
	New: func(seat sim.Seat) (agent, error) {
		h := &hunter{
			memory:  memory{span: seat.Params.Int("memory")},
			scout:   newScout(seat.Settings.Int("board_size"), seat.Rand),
			rand:    seat.Rand,
			flank:   seat.Params.Int("flank"),
			reserve: seat.Params.Int("reserve"),
		}
		for p := range ctf.Defenders.All() {
			h.fullShields[p] = seat.Settings.Int(p.Rank().String() + ".shields")
		}
		return agent{Reset: h.reset, Act: h.act}, nil
	},
}.Ignoring("turn_limit") // but it counts ammo and shields

type hunter struct {
	memory
	scout          scout
	rand           *sim.Rand
	flank, reserve int

	// A defender's stock is hidden, but only this side's shots wear it down.
	shields, fullShields [pieceCount]int
}

func (h *hunter) reset() {
	h.memory.reset()
	h.scout.reset()
	h.shields = h.fullShields
}

func (h *hunter) act(v *ctf.View) ctf.Move {
	h.observe(v)
	h.scout.observe(v)
	return h.moved(v.Me(), h.decide(v))
}

func (h *hunter) decide(v *ctf.View) ctf.Move {
	if h.dropped {
		return h.scout.approach(v, h.flag)
	}
	targets := v.Targets()
	if quarry := targets & h.holder; quarry != 0 && h.worthShooting(v, quarry.First()) {
		return h.shoot(v, quarry.First())
	}
	if others := targets &^ h.holder &^ v.Shielded(); others != 0 && v.Stock() > h.reserve {
		return h.shoot(v, others.First())
	}
	switch quarry := h.holder & h.known; {
	case quarry&v.Seen() != 0:
		return h.surround(v, quarry.First())
	case quarry != 0:
		return h.scout.approach(v, h.at[quarry.First()])
	}
	return h.scout.search(v)
}

// worthShooting reports whether a shot kills the target, or lowers his shield
// for an ally who fires before he can raise it, or is one of enough to wear out
// all his shields.
func (h *hunter) worthShooting(v *ctf.View, target ctf.Piece) bool {
	if !v.Shielded().Has(target) || v.Stock() > h.shields[target] {
		return true
	}
	for ally := range h.allies(v).All() {
		if wait(v.Me(), ally) < wait(v.Me(), target) && h.canShoot(v, ally, h.at[target]) {
			return true
		}
	}
	return false
}

// allies returns the other attackers that are known to have ammo.
func (h *hunter) allies(v *ctf.View) ctf.Pieces { return h.armed & h.known &^ only(v.Me()) }

func (h *hunter) shoot(v *ctf.View, target ctf.Piece) ctf.Move {
	if v.Stock() == 1 {
		h.armed &^= only(v.Me())
	}
	if v.Shielded().Has(target) {
		h.shields[target]--
	} else {
		h.known &^= only(target)
		if h.holder.Has(target) {
			h.drop(h.at[target])
		}
	}
	return ctf.Move{Action: ctf.Shoot, To: h.at[target]}
}

// surround walks to the square that leaves the quarry the fewest ways out, is
// not covered by his shield, and is near him.
func (h *hunter) surround(v *ctf.View, quarry ctf.Piece) ctf.Move {
	var buf [maxEscapes]ctf.Square
	escapes := h.escapes(v, quarry, buf[:0])
	at, mine, armed := h.at[quarry], v.Range(v.Me()), v.Stock() > 0
	best := choice{rand: h.rand}
	for to := range v.Walks().All() {
		open := 0
		for _, escape := range escapes {
			if escape != to && !(armed && mine.Reaches(to, escape)) {
				open++
			}
		}
		if armed && (!mine.Reaches(to, at) || v.Facing(quarry).Covers(at, to)) {
			open += noShotCost
		}
		best.offer(walk(to), h.flank*open+to.Distance(at))
	}
	return best.move
}

// noShotCost is what ending with no open shot at the quarry counts as, in escapes.
const noShotCost = 2

// lines has one step along each line of an act area.
var lines = [...]ctf.Square{
	{Row: -1}, {Row: 1}, {Col: -1}, {Col: 1},
	{Row: -1, Col: -1}, {Row: -1, Col: 1}, {Row: 1, Col: -1}, {Row: 1, Col: 1},
}

// maxEscapes is the size of the largest act area.
const maxEscapes = 7 * len(lines)

// escapes appends the squares to which the quarry could walk that no ally reaches.
func (h *hunter) escapes(v *ctf.View, quarry ctf.Piece, list []ctf.Square) []ctf.Square {
	from, his, size := h.at[quarry], v.Range(quarry), uint(v.BoardSize())
	for _, step := range lines {
		for s := add(from, step); his.Reaches(from, s); s = add(s, step) {
			if uint(s.Row) >= size || uint(s.Col) >= size || v.Wall(s) {
				break
			}
			if !h.closed(v, s) {
				list = append(list, s)
			}
		}
	}
	return list
}

func (h *hunter) closed(v *ctf.View, s ctf.Square) bool {
	for ally := range h.allies(v).All() {
		if h.at[ally] == s || v.Range(ally).Reaches(h.at[ally], s) {
			return true
		}
	}
	return false
}
