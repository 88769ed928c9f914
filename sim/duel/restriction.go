package duel

import "math/bits"

// Every line from the centre of a square crosses the same run of neighbours, so
// the traces behind restriction are laid out once, as rays. A ray only ever moves
// outwards, so the first wall on it is the lowest bit that it shares with a window
// of the map. Only a ray that leaves the window is followed square by square.

// bearings are the directions of the traces in one quadrant, 22.5° apart. None
// passes through a corner while on the map.
var bearings = [...]Point{{151, 30}, {3, 2}, {2, 3}, {30, 151}}

var quadrants = [...]Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// A ray is the squares that a trace enters, and the distances at which it does.
type ray struct {
	near      uint64 // the squares within a window
	distances [windowSize * windowSize]int16
	far       [len(quadrants)][]rayStep // the rest
}

// A rayStep is a square that a ray enters, relative to its first.
type rayStep struct{ offset, distance int16 }

var rays = func() (rays [len(bearings)]ray) {
	for i, b := range bearings {
		r, dir := &rays[i], b.direction(0)
		var columns, rows int
		for max(columns, rows) <= maxBoardSize {
			gapX, gapY := columns*squareSize+squareSize/2, rows*squareSize+squareSize/2
			distance := gapX * one / dir.X
			if gapX*b.Y < gapY*b.X {
				columns++
			} else {
				rows++
				distance = gapY * one / dir.Y
			}
			if max(columns, rows) < windowSize {
				r.near |= 1 << (rows*windowSize + columns)
				r.distances[rows*windowSize+columns] = int16(distance)
				continue
			}
			for q, way := range quadrants {
				r.far[q] = append(r.far[q], rayStep{int16(squareAt(columns*way.X, rows*way.Y)), int16(distance)})
			}
		}
	}
	return rays
}()

// restriction returns the mean distance from a square's centre to a wall.
func (a *arena) restriction(s square) int {
	if a.restrictions[s] == 0 {
		a.survey(s)
	}
	return int(a.restrictions[s])
}

func (a *arena) survey(s square) {
	total := 0
	for q, walls := range a.windows(s) {
		for i := range rays {
			r := &rays[i]
			if met := walls & r.near; met != 0 {
				total += int(r.distances[bits.TrailingZeros64(met)])
			} else {
				total += a.follow(s, r.far[q])
			}
		}
	}
	a.restrictions[s] = uint16(total / (len(quadrants) * len(rays)))
}

// follow returns the distance of the first of a ray's steps from s that enters a wall.
func (a *arena) follow(s square, steps []rayStep) int {
	i := 0
	for !a.wall[(s+square(steps[i].offset))&squareMask] {
		i++
	}
	return int(steps[i].distance)
}
