package ctf

import "sweep/sim"

// Indexes into Game.Facts.
const (
	holderFact = iota
	firstKillFact
)

var facts = []sim.Fact{
	holderFact:    {Name: "flag_holder", Help: "the rank of the defender who starts with the flag", Dealt: true},
	firstKillFact: {Name: "first_kill", Help: "the rank of the first defender to be killed, if any is"},
}

// Indexes into Game.Events.
const (
	shotEvent = iota
	blockEvent
	killEvent
	captureEvent
)

var events = []sim.EventKind{
	shotEvent:    {Name: "shot", Help: "an attacker fires, on its own square"},
	blockEvent:   {Name: "block", Help: "a shield stops a shot, on the defender's square"},
	killEvent:    {Name: "kill", Help: "a defender is killed, on its square"},
	captureEvent: {Name: "capture", Help: "an attacker takes the flag, on the flag's square"},
}

// tellDeal starts the story of a game that has just been dealt.
func (p *position) tellDeal(story *sim.Story) {
	story.Board(p.size, p.size)
	story.Fact(holderFact, p.holder.First().Rank().String())
}

// tellMove adds what came of the move that was just made.
func (p *position) tellMove(story *sim.Story, move Move, result outcome) {
	tell := func(kind, side int, at Square) { story.EventAt(kind, side, p.turn, at.Row, at.Col) }
	if move.Action == Shoot {
		tell(shotEvent, Attacker, p.mover.at)
	}
	switch {
	case result == blocked:
		tell(blockEvent, Defender, move.To)
	case result == killed:
		tell(killEvent, Attacker, move.To)
		if dead := Defenders &^ p.alive; !story.Has(firstKillFact) {
			story.Fact(firstKillFact, dead.First().Rank().String())
		}
	case result == tookFlag && p.captured():
		tell(captureEvent, Attacker, move.To)
	}
}
