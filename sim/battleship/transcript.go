package battleship

import (
	"fmt"
	"slices"

	"sweep/sim"
)

// frame tells of the latest shot or, before the first, of the layout.
func (s *state) frame() sim.Frame {
	if s.shooter.Shots() == 0 {
		return s.startFrame()
	}
	return s.shotFrame()
}

func (s *state) startFrame() sim.Frame {
	event := struct {
		Event     string `json:"event"`
		BoardSize int    `json:"board_size"`
		Ships     []Ship `json:"ships"`
	}{"start", s.shooter.size, slices.Clone(s.placer.ships)}
	return sim.Frame{Event: event, Show: s.picture}
}

func (s *state) shotFrame() sim.Frame {
	v := &s.shooter
	at, answer := v.Last()
	event := struct {
		Event string `json:"event"`
		shotReport
		Ship Ship `json:"ship,omitzero"`
	}{Event: "shot", shotReport: shotReport{at, answer.String()}}
	if answer == Kill {
		event.Ship = v.ships[len(v.ships)-1]
	}
	return sim.Frame{Event: event, Show: s.picture}
}

// picture shows the shooter its view, and anyone else the ships as well.
func (s *state) picture(viewer int) sim.Picture {
	s.shooter.refresh()
	v := s.shooter
	if viewer != shooter {
		v.ships = s.placer.ships
		for i, mark := range s.placer.marks {
			v.marks[i] = max(v.marks[i], mark) // any shot outranks Intact
		}
	}
	return sim.Picture{Caption: s.shooter.caption(), Text: v.text(), Scene: v.scene()}
}

func (v *View) caption() string {
	at, answer := v.Last()
	if answer == 0 {
		return fmt.Sprintf("The fleet is hidden: %s. Ammo: %d.", spellFleet(v.fleet), v.ammo)
	}
	result := answer.String()
	switch answer {
	case Kill:
		result += fmt.Sprintf(", a ship of %d sunk (%d of %d)", v.ships[len(v.ships)-1].Length, len(v.ships), len(v.fleet))
	case Duplicate:
		result += ", shot before"
	case Invalid:
		result += ", off the board"
	}
	return fmt.Sprintf("Shot %d at %v: %s.", v.Shots(), at, result)
}
