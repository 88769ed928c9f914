package ctfagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/ctf"
)

//go:embed sentinel.go ctfagent.go memory.go
var sentinelSource embed.FS

// Sentinel defends as a team. It gives a cost to every walk and to standing
// behind a shield, and takes the cheapest.
var Sentinel = sim.Policy[ctf.View, ctf.Move]{
	Name:  "sentinel",
	Help:  "guards the flag's holder, keeps out of corners and shields against whoever can really shoot",
	Sides: []string{"defender"},
	Params: []sim.Param{
		memoryParam(4),
		sim.Int("guard", 2, 0, 100, "how strongly the others keep between the flag's holder and the nearest threat"),
		sim.Int("room", 3, 0, 100, "how strongly it keeps away from corners when an attacker is near"),
		sim.Int("caution", 1, 0, 100, "how strongly it keeps away from attackers who have ammo"),
	},
	Source: sentinelSource,
	New: func(seat sim.Seat) (agent, error) {
		s := &sentinel{
			memory:  memory{span: seat.Params.Int("memory")},
			rand:    seat.Rand,
			guard:   seat.Params.Int("guard"),
			room:    seat.Params.Int("room"),
			caution: seat.Params.Int("caution"),
		}
		return agent{Reset: s.reset, Act: s.act, Memory: &s.memory}, nil
	},
}.Ignoring("turn_limit").Ignoring(ctf.StockKeys()...).Forkable()

type sentinel struct {
	memory
	rand                 *sim.Rand
	guard, room, caution int
}

const (
	// Being shot at outweighs any weighted cost, and being killed outweighs that.
	blockCost = 1 << 16
	deathCost = 1 << 20

	comfort   = 6 // the distance beyond which an attacker is no worry
	elbowRoom = 4 // the distance beyond which a corner is no worry
	guardGap  = 2 // the distance at which a guard stands from the holder
)

func (s *sentinel) act(v *ctf.View) ctf.Move {
	s.observe(v)
	best := choice{rand: s.rand}
	for to := range v.Walks().All() {
		best.offer(walk(to), s.danger(v, to, ctf.Lowered)+s.unease(v, to))
	}
	here := v.Here()
	unease := s.unease(v, here)
	if v.Stock() == 0 {
		best.offer(ctf.Move{}, s.danger(v, here, ctf.Lowered)+unease)
	} else {
		shield := s.bestShield(v)
		best.offer(shield.move, s.danger(v, here, shield.move.Facing)+unease)
	}
	return s.moved(v.Me(), best.move)
}

func (s *sentinel) threats() ctf.Pieces { return s.armed & s.known }

// bestShield picks the side that stops a real shot, or else the side of the
// nearest threat.
func (s *sentinel) bestShield(v *ctf.View) choice {
	best, here := choice{rand: s.rand}, v.Here()
	for facing := ctf.North; facing <= ctf.West; facing++ {
		cost := s.danger(v, here, facing)
		if threats := s.threats(); threats != 0 && facing.Covers(here, s.at[s.nearest(threats, here)]) {
			cost--
		}
		best.offer(ctf.Move{Action: ctf.Shield, Facing: facing}, cost)
	}
	return best
}

// danger prices the shots that can be fired at a square before the piece moves
// again. A shield stops only the first.
func (s *sentinel) danger(v *ctf.View, at ctf.Square, facing ctf.Direction) int {
	cost := 0
	for threat := range s.threats().All() {
		if !s.canShoot(v, threat, at) {
			continue
		}
		if cost == 0 && facing.Covers(at, s.at[threat]) {
			cost += blockCost
		} else {
			cost += deathCost
		}
	}
	return cost
}

// unease prices a square for the turns to come.
func (s *sentinel) unease(v *ctf.View, at ctf.Square) int {
	if s.dropped {
		// The game is lost unless a defender gets there first, whatever the risk.
		return 4 * deathCost * at.Distance(s.flag)
	}
	cost := 0
	for threat := range s.threats().All() {
		cost += s.caution * max(comfort-at.Distance(s.at[threat]), 0)
	}
	if s.threats() != 0 {
		last := v.BoardSize() - 1
		fromCorner := min(at.Row, last-at.Row) + min(at.Col, last-at.Col)
		cost += s.room * max(elbowRoom-fromCorner, 0)
	}
	if ward := s.holder & s.known &^ only(v.Me()); ward != 0 {
		cost += s.guard * s.offPost(at, s.at[ward.First()])
	}
	return cost
}

// offPost says how far a guard is from standing near the holder, on the way from
// the threat nearest to him.
func (s *sentinel) offPost(guard, holder ctf.Square) int {
	gap := guard.Distance(holder)
	off := max(gap-guardGap, guardGap-gap)
	if threats := s.threats(); threats != 0 {
		threat := s.at[s.nearest(threats, holder)]
		off += (threat.Distance(guard) + gap - threat.Distance(holder)) / 2
	}
	return off
}
