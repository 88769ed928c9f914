package ctfagent

import (
	"sweep/sim"
	"sweep/sim/ctf"
)

// A scout moves a side's pieces about a board that they see only part of. Its
// work for one move does not grow with the board.
type scout struct {
	rand     *sim.Rand
	size     int
	lastSeen []int32 // the turn in which each square was last in sight, row by row
	routes   [pieceCount]route
}

type route struct {
	goal    ctf.Square
	hasGoal bool
	detour  int // random walks still to take, to get round an obstacle
}

const (
	goalSamples   = 6 // squares among which a searcher picks its next goal
	longestDetour = 4
)

func newScout(size int, r *sim.Rand) scout {
	return scout{rand: r, size: size, lastSeen: make([]int32, size*size)}
}

func (s *scout) reset() {
	clear(s.lastSeen)
	clear(s.routes[:])
}

func (s *scout) observe(v *ctf.View) {
	here, vision, turn := v.Here(), v.Range(v.Me()).Vision, int32(v.Turn())
	first, end := max(here.Col-vision, 0), min(here.Col+vision+1, s.size)
	for row := max(here.Row-vision, 0); row < min(here.Row+vision+1, s.size); row++ {
		squares := s.lastSeen[row*s.size:][first:end]
		for i := range squares {
			squares[i] = turn
		}
	}
}

// search heads for a square that the side has not seen for long, until it comes
// into sight.
func (s *scout) search(v *ctf.View) ctf.Move {
	r := &s.routes[v.Me()]
	if !r.hasGoal || v.Sees(r.goal) || r.detour > 0 {
		best := choice{rand: s.rand}
		for range goalSamples {
			goal := ctf.Square{Row: s.rand.IntN(s.size), Col: s.rand.IntN(s.size)}
			best.offer(walk(goal), int(s.lastSeen[goal.Row*s.size+goal.Col]))
		}
		r.goal, r.hasGoal = best.move.To, true
	}
	return s.approach(v, r.goal)
}

// approach walks towards a square, or at random for a while once no walk gets
// any nearer.
func (s *scout) approach(v *ctf.View, goal ctf.Square) ctf.Move {
	r := &s.routes[v.Me()]
	if r.detour > 0 && !v.Walks().Has(goal) {
		r.detour--
		return v.Walks().Pick(ctf.Walk, s.rand)
	}
	move := v.Walks().Nearest(goal).Pick(ctf.Walk, s.rand)
	if move.Action == ctf.Walk && move.To.Distance(goal) >= v.Here().Distance(goal) {
		r.detour = 1 + s.rand.IntN(longestDetour)
	}
	return move
}
