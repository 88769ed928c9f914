package battleship

import (
	"fmt"
	"slices"

	"sweep/sim"
)

func (s *state) startFrame() sim.Frame {
	event := struct {
		Event     string `json:"event"`
		BoardSize int    `json:"board_size"`
		Ships     []Ship `json:"ships"`
	}{"start", s.size, slices.Clone(s.ships)}
	return sim.Frame{Event: event, Show: s.picture}
}

func (s *state) shotFrame() sim.Frame {
	v := s.shooter
	event := struct {
		Event string `json:"event"`
		shotReport
		Ship Ship `json:"ship,omitzero"`
	}{Event: "shot", shotReport: shotReport{v.last, v.answer.String()}}
	if v.answer == Kill {
		event.Ship = v.ships[len(v.ships)-1]
	}
	return sim.Frame{Event: event, Show: s.picture}
}

// picture shows the shooter its view, and anyone else the ships as well.
func (s *state) picture(viewer int) sim.Picture {
	v := *s.shooter
	if viewer != shooter {
		v.ships = s.ships
		for i, ship := range s.shipAt {
			if ship != 0 && v.marks[i] == Unshot {
				v.marks[i] = Intact
			}
		}
	}
	return sim.Picture{Caption: s.shooter.caption(), Text: v.text(), Scene: v.scene()}
}

func (v *View) caption() string {
	if v.shots == 0 {
		return fmt.Sprintf("The fleet is hidden: %s. Ammo: %d.", spellFleet(v.fleet), v.ammo)
	}
	result := v.answer.String()
	switch v.answer {
	case Kill:
		result += fmt.Sprintf(", a ship of %d sunk (%d of %d)", v.ships[len(v.ships)-1].Length, len(v.ships), len(v.fleet))
	case Duplicate:
		result += ", shot before"
	case Invalid:
		result += ", off the board"
	}
	return fmt.Sprintf("Shot %d at %v: %s.", v.shots, v.last, result)
}
