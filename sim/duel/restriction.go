package duel

// Every line from the centre of a square crosses the same run of neighbours, so
// the traces behind restriction are laid out once, as rays, and only walked in
// play.

// bearings are the directions of the traces in one quadrant, 22.5° apart. None
// passes through a corner while on the map.
var bearings = [...]Point{{151, 30}, {3, 2}, {2, 3}, {30, 151}}

// A rayStep is a square that a ray enters, relative to its first, and the
// distance at which it does.
type rayStep struct{ offset, distance int16 }

var rays = func() (rays [4 * len(bearings)][]rayStep) {
	for i := range rays {
		b := bearings[i/4]
		stepX, stepY := 1-2*(i&1), stride*(1-i&2)
		dir := b.direction(0)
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
			rays[i] = append(rays[i], rayStep{int16(columns*stepX + rows*stepY), int16(distance)})
		}
	}
	return rays
}()

// restriction returns the mean distance from a square's centre to a wall.
func (a *arena) restriction(s square) int {
	if a.room[s] == 0 {
		a.survey(s)
	}
	return int(a.room[s])
}

func (a *arena) survey(s square) {
	total := 0
	for _, ray := range &rays {
		for _, step := range ray {
			if a.wall[s+square(step.offset)] {
				total += int(step.distance)
				break
			}
		}
	}
	a.room[s] = uint16(total / len(rays))
}
