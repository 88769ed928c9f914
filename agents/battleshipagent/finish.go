package battleshipagent

import "sweep/sim/battleship"

// compass holds a step north, south, east and west, in the order tried.
var compass = [...]battleship.Square{{Row: -1}, {Row: 1}, {Col: 1}, {Col: -1}}

// finish returns the first unshot square that is reached by stepping in a line
// across open hits, starting from the oldest.
func finish(v *battleship.View) (battleship.Square, bool) {
	for _, hit := range v.OpenHits() {
		for _, step := range &compass {
			at, mark := hit, battleship.OpenHit
			for mark == battleship.OpenHit {
				at = battleship.Square{Row: at.Row + step.Row, Col: at.Col + step.Col}
				mark = v.At(at)
			}
			if mark == battleship.Unshot {
				return at, true
			}
		}
	}
	return battleship.Square{}, false
}
