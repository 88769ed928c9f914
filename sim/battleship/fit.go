package battleship

import "sweep/sim"

func checkFit(fleet []int, size int) error {
	if total(fleet) > size*size {
		return sim.BadParam("fleet", "the ships cover %d squares and the board has %d; use fewer or shorter ships, or a larger board_size", total(fleet), size*size)
	}
	return nil
}
