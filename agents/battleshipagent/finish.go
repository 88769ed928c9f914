package battleshipagent

import "sweep/sim/battleship"

// compass holds a step north, south, east and west, in the order tried.
var compass = [...]battleship.Square{{Row: -1}, {Row: 1}, {Col: 1}, {Col: -1}}

// A finisher follows up open hits. It finds the first unshot square that is
// reached by stepping in a line across them, starting from the oldest.
//
// A way that is blocked stays blocked, so each search goes on from where the last
// one stopped. Only a kill, which renumbers the open hits, makes it start again.
type finisher struct {
	way uint              // an open hit's index times four, plus an index into compass
	at  battleship.Square // the finisher's last shot
}

func newFinisher() finisher { return finisher{at: battleship.Square{Row: -1}} }

// next must be called for every move at which there are open hits.
func (f *finisher) next(v *battleship.View, hits []battleship.Square) battleship.Move {
	way, at := f.way, f.at
	mark := v.At(at)
	if mark == battleship.Sunk || mark == battleship.OffBoard {
		way, at, mark = 0, hits[0], battleship.OpenHit
	}
	// An open hit's ship has an unshot square in line with it, so a way is found.
	for mark != battleship.Unshot {
		if mark != battleship.OpenHit {
			way++
			at = hits[way/4]
		}
		step := compass[way%4]
		at = battleship.Square{Row: at.Row + step.Row, Col: at.Col + step.Col}
		mark = v.At(at)
	}
	f.way, f.at = way, at
	return battleship.Move{At: at}
}
