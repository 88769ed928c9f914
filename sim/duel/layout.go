package duel

import "sweep/sim"

// A layout is a kind of map. In all of them every floor square can be reached.
type layout int

const (
	open layout = iota
	rooms
	corridors
)

var layoutNames = []string{open: "open", rooms: "rooms", corridors: "corridors"}

// draw replaces the map with a new one.
func (a *arena) draw(kind layout, size int, r *sim.Rand) {
	a.size = size
	a.fill(0, size+1, true)
	switch kind {
	case open:
		a.fill(1, size, false)
		a.raisePillars(r)
	case rooms:
		a.fill(1, size, false)
		a.divide(Point{1, 1}, Point{size, size}, r)
	case corridors:
		a.digMaze(r)
	}
	a.reindex()
}

func (a *arena) fill(first, last int, wall bool) {
	var line [stride]bool
	for i := range line {
		line[i] = wall
	}
	for row := first; row <= last; row++ {
		copy(a.wall[squareAt(first, row):squareAt(last+1, row)], line[:])
	}
}

// raisePillars puts pillars where both coordinates are even, so none touch.
func (a *arena) raisePillars(r *sim.Rand) {
	const squaresPerPillar = 64
	for range a.size * a.size / squaresPerPillar {
		a.wall[squareAt(2+2*r.IntN((a.size-1)/2), 2+2*r.IntN((a.size-1)/2))] = true
	}
}

// divide splits the block of squares from low to high across its longer side,
// until the rooms are small. Walls have even coordinates and doors odd ones, so
// that no later wall blocks a door.
func (a *arena) divide(low, high Point, r *sim.Rand) {
	const smallest, largest = 3, 9 // squares along a room's side
	extent := high.minus(low).plus(Point{1, 1})
	along, across := Point{0, 1}, Point{1, 0}
	if extent.Y > extent.X || extent.Y == extent.X && r.IntN(2) == 0 {
		along, across = across, along
	}
	width, length := extent.dot(across), extent.dot(along)
	if width <= min(largest, a.size-1) || width < 2*smallest+1 {
		return
	}
	start := low.plus(across.times(smallest + 2*r.IntN((width-2*smallest+1)/2)))
	first, step := squareAt(start.X, start.Y), squareAt(along.X, along.Y)
	for i := range square(length) {
		a.wall[first+i*step] = true
	}
	for range 2 + length/largest {
		a.wall[first+square(2*r.IntN((length+1)/2))*step] = false
	}
	a.divide(low, start.plus(along.times(length-1)).minus(across), r)
	a.divide(start.plus(across), high, r)
}

// digMaze joins the squares whose coordinates are both odd by the sidewinder
// method: each row is cut into runs, and each run opens to the row above. Extra
// openings then make loops.
func (a *arena) digMaze(r *sim.Rand) {
	for row := 1; row <= a.size; row += 2 {
		run := 0
		for column := 1; column <= a.size; column += 2 {
			s := squareAt(column, row)
			a.wall[s] = false
			run++
			if column+2 <= a.size && (row == 1 || r.IntN(5) < 3) {
				a.wall[s+1] = false
			} else if row > 1 {
				a.wall[s-square(2*r.IntN(run))-stride] = false
				run = 0
			}
			if row > 1 && r.IntN(4) == 0 {
				a.wall[s-stride] = false
			}
		}
	}
}

// spawn returns two different floor squares. Either order is as likely.
func (a *arena) spawn(r *sim.Rand) [2]square {
	// Squares whose coordinates are both odd are floor in every layout.
	n := (a.size + 1) / 2
	first := r.IntN(n * n)
	second := (first + 1 + r.IntN(n*n-1)) % (n * n)
	return [2]square{squareAt(1+first%n*2, 1+first/n*2), squareAt(1+second%n*2, 1+second/n*2)}
}
