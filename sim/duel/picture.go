package duel

import (
	"cmp"
	"fmt"
	"strings"

	"sweep/sim"
)

// A sight is the fight just after a tick, as one viewer knows it. A side is not
// shown its enemy's health or weapon, the exact damage that it deals, or
// anything behind a wall.
type sight struct {
	*fight
	happened *tickLog
	viewer   *bot // nil for everyone
}

func (f *fight) show(happened *tickLog) func(int) sim.Picture {
	return func(viewer int) sim.Picture {
		s := sight{fight: f, happened: happened}
		if viewer != sim.Everyone {
			s.viewer = &f.bots[viewer]
		}
		return sim.Picture{Caption: s.caption(), Text: s.text(), Scene: s.scene()}
	}
}

func (s sight) knows(side string) bool { return s.viewer == nil || s.viewer.name() == side }

func (s sight) sees(p Point) bool { return s.viewer == nil || s.arena.sees(s.viewer.at, p) }

func (p *projectile) at() Point { return p.from.plus(p.direction.scaled(p.flown)) }

func (s sight) caption() string {
	var news []string
	for _, r := range s.happened.Switches {
		switch {
		case !s.knows(r.Side):
		case r.Forced:
			news = append(news, r.Side+" runs out of ammo")
		default:
			news = append(news, fmt.Sprintf("%s switches to the %s", r.Side, r.Weapon))
		}
	}
	news = append(news, s.harm()...)
	quiet := "the bots hunt each other"
	if s.inSight {
		quiet = fmt.Sprintf("the bots are %d units apart", s.distance)
	}
	return fmt.Sprintf("Turn %d: %s", s.tick, cmp.Or(strings.Join(news, "; "), quiet))
}

func (s sight) harm() (news []string) {
	if s.viewer != nil {
		return describe(s.viewer.injuries)
	}
	for _, h := range s.happened.Hits {
		if h.Side == h.Victim {
			news = append(news, fmt.Sprintf("%s's own %s splashes it for %d", h.Side, h.Weapon, h.Damage))
		} else {
			news = append(news, fmt.Sprintf("%s's %s hits for %d", h.Side, h.Weapon, h.Damage))
		}
	}
	return news
}

// text draws each square two characters wide, which is about as wide as high.
func (s sight) text() string {
	rows := s.arena.rows()
	mark := func(p Point, symbol byte) {
		if s.sees(p) {
			rows[p.Y>>squareBits][p.X>>squareBits] = symbol
		}
	}
	for i := range s.projectiles {
		mark(s.projectiles[i].at(), 'o')
	}
	for _, blast := range s.happened.Blasts {
		mark(blast.Point, '*')
	}
	mark(s.bots[red].at, 'R')
	mark(s.bots[blue].at, 'B')
	if s.inSight && s.bots[red].at.square() == s.bots[blue].at.square() {
		mark(s.bots[red].at, '&')
	}

	var b strings.Builder
	for _, row := range rows {
		for _, symbol := range row {
			switch symbol {
			case '#':
				b.WriteString("##")
			case '.':
				b.WriteString("  ")
			default:
				b.Write([]byte{symbol, ' '})
			}
		}
		b.WriteByte('\n')
	}
	for side := range s.bots {
		if bot := &s.bots[side]; s.knows(bot.name()) {
			fmt.Fprintf(&b, "%-4s  health %d  %s\n", bot.name(), max(bot.health, 0), bot.holding())
		}
	}
	b.WriteString("R red  B blue  & both  o projectile  * blast\n")
	return b.String()
}

func (b *bot) holding() string {
	if b.switching {
		return "raising " + b.held.String()
	}
	return b.held.String()
}
