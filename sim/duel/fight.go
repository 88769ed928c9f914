package duel

import (
	"slices"

	"sweep/sim"
)

// A fight is the state of one game. Within a tick, each phase finishes for both
// bots before the next begins, so that neither seat acts first.
type fight struct {
	rules
	bots        [2]bot
	projectiles []projectile // oldest first
	// behaves has, for each weapon's id, the id of the gun that it acts as.
	behaves [weaponCount + 1]uint8

	tick     int
	inSight  bool
	distance int // between the bots, while inSight

	metrics []int64
	log     *tickLog   // nil unless the game is being recorded
	story   *sim.Story // nil unless it is being explained

	arena arena // last, since a field that lies far into a struct costs a nil check
}

type bot struct {
	side   int
	health int
	legs
	hands
	injuries []Injury // of this tick
	view     View

	// Each use of chance has its own stream, so that games on one deal stay
	// alike for as long as they can when a policy or a setting changes.
	moveRand, aimRand, senseRand sim.Rand
}

func newFight(r *rules) *fight {
	f := &fight{rules: *r}
	flying := len(f.bots) * flightLimit * r.mostPellets()
	f.projectiles = make([]projectile, 0, flying)
	for side := range f.bots {
		b := &f.bots[side]
		b.side = side
		// A pellet can hurt both bots, and each bot's instant fire adds one.
		b.injuries = make([]Injury, 0, 2*flying+len(f.bots))
		b.route = make([]square, 0, r.boardSize*r.boardSize)
	}
	return f
}

func (f *fight) play(p *sim.Play[View, Weapon]) sim.Result {
	f.setUp(p.Rand, p.Metrics)
	f.story = p.Story
	if f.story != nil {
		f.tellLoadouts()
	}
	if p.Recording() {
		f.log = new(tickLog)
		p.Record(f.startFrame())
	}
	redAct, blueAct := p.Agents[red].Act, p.Agents[blue].Act
	for {
		// Neither view depends on the other side's move in the same tick.
		f.step(redAct(f.viewOf(&f.bots[red])), blueAct(f.viewOf(&f.bots[blue])))
		if f.log != nil {
			p.Record(f.tickFrame())
		}
		p.Metrics[metricTurns] = int64(f.tick)
		result, over := f.result()
		if over {
			if f.story != nil {
				f.tellDeaths()
			}
			return result
		}
		p.CouldEnd(f.tick, result)
	}
}

func (f *fight) setUp(r *sim.Rand, metrics []int64) {
	f.tick, f.projectiles, f.metrics, f.log = 0, f.projectiles[:0], metrics, nil
	// The map comes last, as the only draw whose length depends on settings.
	for id := range f.behaves {
		f.behaves[id] = uint8(id)
	}
	shuffled := f.behaves
	shuffle(shuffled[blaster+1:], r)
	if f.scramble {
		f.behaves = shuffled
	}
	for side := range f.bots {
		b := &f.bots[side]
		b.health, b.injuries = f.health, b.injuries[:0]
		b.moveRand.Seed(r.Uint64())
		b.aimRand.Seed(r.Uint64())
		b.senseRand.Seed(r.Uint64())
		f.deal(b, r)
	}
	f.arena.draw(f.layout, f.boardSize, r)
	for side, s := range f.arena.spawn(r) {
		f.bots[side].place(s)
	}
	f.look()
}

// deal gives a bot the blaster and the first others of a shuffled pack, so a
// larger loadout on the same deal only adds weapons.
func (f *fight) deal(b *bot, r *sim.Rand) {
	var pack [weaponCount]Weapon
	for i := range pack {
		pack[i] = Weapon{uint8(blaster + i)}
	}
	shuffle(pack[:], r)
	b.hands = hands{held: Weapon{blaster}}
	others := f.loadout - 1
	for _, w := range pack {
		if w.id != blaster {
			others--
			if others < 0 || f.gun(w).ammo == 0 {
				continue
			}
		}
		b.stock[w.id] = f.gun(w).ammo
		b.carried[b.count] = w
		b.count++
	}
}

func shuffle[T any](list []T, r *sim.Rand) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}

func (f *fight) gun(w Weapon) *gun { return &f.guns[f.behaves[w.id]] }

func (f *fight) enemyOf(b *bot) *bot { return &f.bots[b.side^1] }

// viewOf rewrites the whole of a bot's view, so that a policy that scribbles on
// it changes nothing in the game.
func (f *fight) viewOf(b *bot) *View {
	v := &b.view
	b.shown = b.carried
	v.Tick, v.Health, v.Position = f.tick+1, b.health, b.at
	v.Available, v.Held, v.Switching, v.Refused = b.shown[:b.count], b.held, b.switching, b.refused
	v.Restriction = f.arena.restriction(b.at.square())
	v.EnemyInSight, v.EnemyDistance = f.inSight, f.distance
	v.Injuries = slices.Clip(b.injuries)
	return v
}

// step plays one tick.
func (f *fight) step(redMove, blueMove Weapon) {
	f.tick++
	r, b := &f.bots[red], &f.bots[blue]
	r.injuries, b.injuries = r.injuries[:0], b.injuries[:0]
	f.choose(r, redMove)
	f.choose(b, blueMove)
	f.steer()
	r.walk()
	b.walk()
	f.look()
	f.shoot(r)
	f.shoot(b)
	f.fly()
}

func (f *fight) look() {
	from, to := f.bots[red].at, f.bots[blue].at
	f.inSight, f.distance = f.arena.sees(from, to), 0
	if f.inSight {
		f.distance = to.minus(from).length()
	}
}

func (f *fight) result() (result sim.Result, over bool) {
	switch redLives, blueLives := f.bots[red].health > 0, f.bots[blue].health > 0; {
	case redLives && blueLives:
		return sim.Result{End: endTimeout}, f.tick >= f.turnLimit
	case redLives:
		return sim.Result{End: endKill, Winners: sim.Only(red)}, true
	case blueLives:
		return sim.Result{End: endKill, Winners: sim.Only(blue)}, true
	}
	return sim.Result{End: endDoubleKill}, true
}

// hurt takes health from the victim, and tells both bots if it concerns them.
func (f *fight) hurt(attacker, victim *bot, w Weapon, damage int) {
	if damage == 0 {
		return
	}
	victim.health -= damage
	who := Self
	if attacker == victim {
		f.metrics[metricSelfDamage+attacker.side] += int64(damage)
	} else {
		f.metrics[metricDamage+attacker.side] += int64(damage)
		f.metrics[metricWeaponDamage+int(w.id)] += int64(damage)
		f.tell(victim, victim.at, damage, Self, Weapon{})
		who = Unknown
		if f.inSight {
			who = Enemy
		}
	}
	f.tell(attacker, victim.at, damage, who, w)
	if f.log != nil {
		f.log.hit(attacker, victim, w, damage)
	}
}

func (f *fight) tell(b *bot, place Point, damage int, victim Victim, w Weapon) {
	thousandths := uint64(1000 - f.noise + b.senseRand.IntN(2*f.noise+1))
	n := len(b.injuries)
	b.injuries = b.injuries[:n+1]
	in := &b.injuries[n] // filled in place, which is much faster than a copy
	in.Place, in.Estimate, in.Victim, in.Weapon = place, int((uint64(damage)*thousandths+500)/1000), victim, w
}
