package duel

import "sweep/sim"

// The events of a transcript. They hide nothing: only pictures have a viewer.
type (
	startEvent struct {
		Event string            `json:"event"`
		Map   []string          `json:"map"` // rows of '#' and '.', with the outer wall
		Bots  []botStart        `json:"bots"`
		Acts  map[string]Weapon `json:"acts_as,omitempty"` // under scramble
	}
	botStart struct {
		botState
		Available []Weapon `json:"available"`
	}
	botState struct {
		Side string `json:"side"`
		Point
		Health int    `json:"health"`
		Held   Weapon `json:"held"`
	}
	tickEvent struct {
		Event   string      `json:"event"`
		Tick    int         `json:"tick"`
		Bots    [2]botState `json:"bots"`
		InSight bool        `json:"in_sight"`
		tickLog
	}
)

// A tickLog gathers what happens in a tick of a recorded game.
type tickLog struct {
	Switches []switchRecord `json:"switches,omitempty"`
	Shots    []shotRecord   `json:"shots,omitempty"`
	Blasts   []blastRecord  `json:"blasts,omitempty"`
	Hits     []hitRecord    `json:"hits,omitempty"`
}

type (
	deed struct {
		Side   string `json:"side"`
		Weapon Weapon `json:"weapon"`
	}
	switchRecord struct {
		deed
		Forced bool `json:"out_of_ammo,omitempty"`
	}
	shotRecord struct {
		deed
		Shots int   `json:"shots"`
		Aim   Point `json:"aim"`

		shooter *bot
		instant bool
	}
	blastRecord struct {
		deed
		Point
		Radius int `json:"radius"`
	}
	hitRecord struct {
		deed
		Victim string `json:"victim"`
		Damage int    `json:"damage"`
	}
)

func (b *bot) name() string { return sideNames[b.side] }

func (b *bot) state() botState { return botState{b.name(), b.at, max(b.health, 0), b.held} }

func (l *tickLog) switched(b *bot, forced bool) {
	l.Switches = append(l.Switches, switchRecord{deed{b.name(), b.held}, forced})
}

func (l *tickLog) fired(f *fight, b *bot, g *gun, shots int, line Point) {
	aim, _ := f.arena.trace(b.at, b.at.plus(line))
	l.Shots = append(l.Shots, shotRecord{deed{b.name(), b.held}, shots, aim, b, g.speed == 0})
}

func (l *tickLog) burst(owner *bot, w Weapon, at Point, radius int) {
	l.Blasts = append(l.Blasts, blastRecord{deed{owner.name(), w}, at, radius})
}

// hit adds to the record of the same attacker, weapon and victim, if there is one.
func (l *tickLog) hit(attacker, victim *bot, w Weapon, damage int) {
	by := deed{attacker.name(), w}
	for i := range l.Hits {
		if h := &l.Hits[i]; h.deed == by && h.Victim == victim.name() {
			h.Damage += damage
			return
		}
	}
	l.Hits = append(l.Hits, hitRecord{by, victim.name(), damage})
}

func (f *fight) startFrame() sim.Frame {
	event := startEvent{Event: "start"}
	for _, row := range f.arena.rows() {
		event.Map = append(event.Map, string(row))
	}
	for side := range f.bots {
		b := &f.bots[side]
		event.Bots = append(event.Bots, botStart{b.state(), menu(&View{Available: b.carried[:b.count]})})
	}
	if f.scramble {
		event.Acts = map[string]Weapon{}
		for id := blaster; id <= weaponCount; id++ {
			event.Acts[catalogue[id].name] = Weapon{f.behaves[id]}
		}
	}
	return sim.Frame{Event: event, Show: f.show(&tickLog{})}
}

// tickFrame describes the tick just played, and empties the log for the next.
func (f *fight) tickFrame() sim.Frame {
	event := &tickEvent{"tick", f.tick, [2]botState{f.bots[red].state(), f.bots[blue].state()}, f.inSight, *f.log}
	*f.log = tickLog{}
	return sim.Frame{Event: event, Show: f.show(&event.tickLog)}
}

// rows returns the map with '#' for wall and '.' for floor.
func (a *arena) rows() [][]byte {
	rows := make([][]byte, a.size+2)
	for row := range rows {
		for column := range rows {
			mark := byte('.')
			if a.wall[squareAt(column, row)] {
				mark = '#'
			}
			rows[row] = append(rows[row], mark)
		}
	}
	return rows
}
