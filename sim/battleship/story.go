package battleship

import (
	"strconv"

	"sweep/sim"
)

// Indexes into Game's facts and events.
const (
	factFirstSunk, factTouching = 0, 1

	eventShip, eventHit, eventMiss = 0, 1, 2
)

var facts = []sim.Fact{
	factFirstSunk: {Name: "first_sunk", Help: "the length of the first ship to be sunk, if any is"},
	factTouching:  {Name: "ships_touch", Help: "yes if two ships lie side by side or end to end, else no"},
}

var events = []sim.EventKind{
	eventShip: {Name: "ship", Help: "a ship lies on the square, in turn 0"},
	eventHit:  {Name: "hit", Help: "a shot hits a ship; each shot is a turn"},
	eventMiss: {Name: "miss", Help: "a shot lands in the water; a wasted one is neither"},
}

// fireAndTell takes the shots of a game that is being explained.
func (s *state) fireAndTell(p *sim.Play[View, Move], act func(*View) Move) {
	s.tellFleet(p.Story)
	s.fire(p, func(v *View) Move {
		s.tellFirstSunk(p.Story)
		if p.Sharing() {
			p.CouldEnd(v.Shots(), s.score(p))
		}
		move := act(v)
		if at := move.At; at.inGrid() && v.marks[at.index()] == Unshot {
			kind := eventMiss
			if s.placer.marks[at.index()] == Intact {
				kind = eventHit
			}
			p.Story.EventAt(kind, shooter, v.Shots()+1, at.Row, at.Col)
		}
		return move
	})
	s.tellFirstSunk(p.Story)
}

func (s *state) tellFirstSunk(story *sim.Story) {
	if story.Has(factFirstSunk) {
		return
	}
	if sunk := s.shooter.Ships(); len(sunk) > 0 {
		story.Fact(factFirstSunk, strconv.Itoa(sunk[0].Length))
	}
}

func (s *state) tellFleet(story *sim.Story) {
	story.Board(s.placer.size, s.placer.size)
	touching := "no"
	for n, ship := range s.placer.ships {
		for i := range ship.Length {
			at := ship.Square(i)
			story.EventAt(eventShip, placer, 0, at.Row, at.Col)
			for _, next := range [...]int{at.index() + 1, at.index() + stride} {
				if s.placer.marks[next] == Intact && int(s.shipAt[next]) != n {
					touching = "yes"
				}
			}
		}
	}
	story.Fact(factTouching, touching)
}
