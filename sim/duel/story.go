package duel

import "sweep/sim"

// Indexes into Game's facts and events. Add a side to factWeapon.
const (
	factWeapon = 0

	eventSwitch, eventDeath = 0, 1
)

var facts = []sim.Fact{
	factWeapon + red:  {Name: "red_weapon", Help: "each weapon in red's loadout", Dealt: true},
	factWeapon + blue: {Name: "blue_weapon", Help: "each weapon in blue's loadout", Dealt: true},
}

var events = []sim.EventKind{
	eventSwitch: {Name: "switch", Help: "a bot changes weapon, on its square"},
	eventDeath:  {Name: "death", Help: "a bot dies, on its square; the side is its own"},
}

func (f *fight) tellLoadouts() {
	f.story.Board(f.boardSize, f.boardSize)
	for side := range f.bots {
		b := &f.bots[side]
		for _, w := range b.carried[:b.count] {
			f.story.Fact(factWeapon+side, w.String())
		}
	}
}

func (f *fight) tellDeaths() {
	for side := range f.bots {
		if b := &f.bots[side]; b.health <= 0 {
			f.tellEvent(eventDeath, b)
		}
	}
}

// tellEvent counts squares from 0, where the arena has its outer wall.
func (f *fight) tellEvent(kind int, b *bot) {
	f.story.EventAt(kind, b.side, f.tick, b.at.Y>>squareBits-1, b.at.X>>squareBits-1)
}
