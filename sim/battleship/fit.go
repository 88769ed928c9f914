package battleship

import "sweep/sim"

// checkFit refuses a fleet that it can prove has no layout. Packing is a hard
// problem, so a few very dense fleets are left undecided: the built-in placers
// refuse those, and a bot may try.
func checkFit(fleet []int, size int) error {
	const fix = "use fewer or shorter ships, or a larger board_size"
	spare := size*size - total(fleet)
	if spare < 0 {
		return sim.BadParam("fleet", "the ships cover %d squares and the board has %d; %s", total(fleet), size*size, fix)
	}
	p := packing{size: size, longest: fleet[0], steps: maxPackingSteps}
	for _, length := range fleet {
		p.ships[length]++
	}
	if p.mayFit(0, 0, len(fleet), spare) && (p.steps > 0 || diagonalsSuffice(fleet, size)) {
		return nil
	}
	return sim.BadParam("fleet", "the ships cannot all lie on a board of %d without overlapping; %s", size, fix)
}

// diagonalsSuffice colours the diagonals with k colours in turn, for each k. Any k
// squares in line then have one of each, so no colour may be in short supply.
func diagonalsSuffice(fleet []int, size int) bool {
	for k := 2; k <= fleet[0]; k++ {
		needed := 0
		for _, length := range fleet {
			needed += length / k
		}
		// The board is whole runs of k, but for a corner that lacks some colour
		// or, if it is over half of k wide, has this few of one.
		corner := size % k
		if needed > (size*size-corner*corner)/k+max(0, 2*corner-k) {
			return false
		}
	}
	return true
}

// maxPackingSteps stops a search after a few hundredths of a second. A fleet with
// room to spare takes about one step for each square that it covers.
const maxPackingSteps = 500_000

// A packing is a search for any one layout, which fills squares in reading order.
type packing struct {
	size    int
	longest int
	steps   int              // left
	ships   [MaxSize + 1]int // left of each length
	taken   [MaxSize]uint32  // a bit for each column of each row
}

// mayFit reports false if the remaining ships cannot lie on the squares from row
// and col on, of which spare can stay empty. Once out of steps it reports true.
func (p *packing) mayFit(row, col, remaining, spare int) bool {
	if remaining == 0 || p.steps == 0 {
		return true
	}
	p.steps--
	switch {
	case col == p.size:
		return p.mayFit(row+1, 0, remaining, spare)
	case p.taken[row]>>col&1 != 0:
		return p.mayFit(row, col+1, remaining, spare)
	}
	for length := p.longest; length > 0; length-- {
		for heading := Across; heading <= Down && p.ships[length] > 0; heading++ {
			ship := Ship{Square{row, col}, heading, length}
			if !p.isFree(ship) || length == 1 && heading == Down {
				continue
			}
			p.toggle(ship, -1)
			if p.mayFit(row, col+1, remaining-1, spare) {
				return true
			}
			p.toggle(ship, +1)
		}
	}
	return spare > 0 && p.mayFit(row, col+1, remaining, spare-1)
}

// isFree takes a ship that starts on the first free square. Whatever lay below
// that square would have had to start after it, so only its row can be in the way.
func (p *packing) isFree(ship Ship) bool {
	return ship.within(p.size) && (ship.Heading == Down || p.taken[ship.At.Row]>>ship.At.Col&(1<<ship.Length-1) == 0)
}

// toggle lays a ship or lifts it, and changes the number left to lay.
func (p *packing) toggle(ship Ship, change int) {
	p.ships[ship.Length] += change
	for i := range ship.Length {
		at := ship.Square(i)
		p.taken[at.Row] ^= 1 << at.Col
	}
}
