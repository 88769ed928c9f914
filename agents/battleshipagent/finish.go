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
	way uint // an open hit's index times four, plus an index into compass
}

// next must be called for every move at which there is an open hit.
func (f *finisher) next(v *battleship.View) battleship.Move {
	hits := v.OpenHits()
	at, answer := v.Last()
	switch {
	case answer == battleship.Miss:
		f.way++
		at = hits[f.way/4]
	case answer == battleship.Kill || len(hits) == 1:
		f.way = 0
		at = hits[0]
	}
	// Some open hit's ship has an unshot square in line with it, so a way is found.
	for {
		step := compass[f.way%4]
		at = battleship.Square{Row: at.Row + step.Row, Col: at.Col + step.Col}
		switch v.At(at) {
		case battleship.Unshot:
			return battleship.Move{At: at}
		case battleship.OpenHit:
		default:
			f.way++
			at = hits[f.way/4]
		}
	}
}
