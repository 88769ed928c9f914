package duel

// A search finds shortest walks by flooding a whole row of squares at a time,
// with a bit for each column.
type search struct {
	floor   [stride]uint64
	reached [stride]uint64
	// second has bit 1 of each reached square's distance. Neighbours' distances
	// differ by exactly one, so that bit tells the nearer from the farther.
	second [stride]uint64
}

func has(rows *[stride]uint64, s square) bool { return rows[uint(s)/stride]>>(uint(s)%stride)&1 != 0 }

// prepare takes note of a new map.
func (s *search) prepare(a *arena) {
	for row := range a.size + 2 {
		var floor uint64
		for column, wall := range a.wall[squareAt(0, row):squareAt(a.size+1, row)] {
			var bit uint64
			if !wall {
				bit = 1
			}
			floor |= bit << (column % stride)
		}
		s.floor[row] = floor
	}
}

// route appends to buf the squares of a shortest walk, less its first. Between
// equal walks it chooses by twist. Every floor square must be reachable.
func (a *arena) route(buf []square, from, to square, twist int) []square {
	s := &a.search
	clear(s.reached[:a.size+2])
	clear(s.second[:a.size+2])
	origin := int(to) / stride
	s.reached[origin] = 1 << (to % stride)
	distance := 0
	for !has(&s.reached, from) {
		distance++
		mark := -uint64(distance >> 1 & 1)
		var above uint64
		for row, last := max(origin-distance, 1), min(origin+distance, a.size); row <= last; row++ {
			old := s.reached[row]
			fresh := (old<<1 | old>>1 | above | s.reached[row+1]) & s.floor[row] &^ old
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
