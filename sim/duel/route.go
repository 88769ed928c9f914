package duel

// A search finds shortest walks by flooding a whole row of squares at a time,
// with a bit for each column.
type search struct {
	reached [stride]uint64
	// second has bit 1 of each reached square's distance. Neighbours' distances
	// differ by exactly one, so that bit tells the nearer from the farther.
	second [stride]uint64
}

func has(rows *[stride]uint64, s square) bool { return rows[s.row()]>>s.column()&1 != 0 }

// route appends to buf the squares of a shortest walk, less its first. Between
// equal walks it chooses by twist. Every floor square must be reachable.
func (a *arena) route(buf []square, from, to square, twist int) []square {
	s := &a.search
	clear(s.reached[:a.size+2])
	clear(s.second[:a.size+2])
	origin := to.row()
	s.reached[origin] = 1 << to.column()
	distance := 0
	for !has(&s.reached, from) {
		distance++
		mark := -uint64(distance >> 1 & 1)
		var above uint64
		for row, last := max(origin-distance, 1), min(origin+distance, a.size, maxBoardSize); row <= last; row++ {
			old := s.reached[row]
			fresh := (old<<1 | old>>1 | above | s.reached[row+1]) & a.floor[row] &^ old
			s.reached[row] = old | fresh
			s.second[row] |= fresh & mark
			above = old
		}
	}
	for distance--; distance >= 0; distance-- {
		for way := twist; ; way++ {
			if next := from + compass[way&3]; has(&s.reached, next) && has(&s.second, next) == (distance&2 != 0) {
				from, buf = next, append(buf, next)
				break
			}
		}
	}
	return buf
}
