package duel

import "slices"

// hands are what a bot carries, and how soon it can fire.
type hands struct {
	carried [weaponCount]Weapon // the first count are available
	count   int
	shown   [weaponCount]Weapon  // the view's copy of carried
	stock   [weaponCount + 1]int // shots, by id; the blaster's is not used

	held      Weapon
	refused   bool
	switching bool
	reload    int // ms until the last firing is over
	raising   int // ticks that the switch takes after that
	spun      int // ms on target without a break, up to the gun's spinUp
}

// choose carries out a policy's move.
func (f *fight) choose(b *bot, w Weapon) {
	b.refused = false
	switch {
	case w == b.held || w == Weapon{}:
	case w.id == blaster || b.stock[w.id] > 0:
		f.raise(b, w, false)
	default:
		b.refused = true
	}
	f.metrics[metricWeaponTicks+int(b.held.id)]++
}

func (f *fight) raise(b *bot, w Weapon, forced bool) {
	b.held, b.switching, b.raising, b.spun = w, true, f.switching, 0
	f.metrics[metricSwitches+b.side]++
	if f.story != nil {
		f.tellEvent(eventSwitch, b)
	}
	if f.log != nil {
		f.log.switched(b, forced)
	}
}

// shoot fires a bot's weapon if it can. A switch waits for the last firing to be
// over, so that changing weapons is no way to skip a slow reload.
func (f *fight) shoot(b *bot) {
	if b.reload > 0 {
		b.reload -= tickMillis
	}
	if b.switching {
		if b.reload > 0 {
			return
		}
		b.reload = 0
		if b.raising > 0 {
			b.raising--
			return
		}
		b.switching = false
	}
	if !f.inSight {
		b.spun, b.reload = 0, max(b.reload, 0)
		return
	}
	g := f.gun(b.held)
	shots := g.burst
	if b.spun < g.spinUp {
		shots = g.burst * b.spun / g.spinUp
		b.spun += tickMillis
	}
	if b.reload > 0 || shots == 0 {
		b.reload = max(b.reload, 0)
		return
	}
	// What is left of the tick carries over, so refire need not be whole ticks.
	b.reload += g.refire
	if b.held.id == blaster {
		f.fire(b, g, shots)
		return
	}
	stock := &b.stock[b.held.id]
	shots = min(shots, *stock)
	f.fire(b, g, shots)
	*stock -= shots
	if *stock == 0 {
		i := slices.Index(b.carried[:], b.held)
		b.count = len(slices.Delete(b.carried[:b.count], i, i+1))
		f.raise(b, Weapon{blaster}, true)
	}
}

// fire sends shots at the enemy, which is in sight. They share one error of aim,
// and each pellet adds its own.
func (f *fight) fire(b *bot, g *gun, shots int) {
	enemy := f.enemyOf(b)
	aim := stray(&b.aimRand, f.aimError)
	if f.log != nil {
		f.log.fired(f, b, g, shots, f.lead(b, g).veer(aim))
	}
	pellets := shots * g.pellets
	switch {
	case g.speed > 0:
		line := f.lead(b, g)
		for range pellets {
			f.launch(b, g, line, g.pelletSlope(b, aim))
		}
	case g.explodes():
		f.hurt(b, enemy, b.held, f.explosiveVolley(b, g, pellets, aim))
	default:
		f.hurt(b, enemy, b.held, f.volley(b, g, pellets, aim))
	}
}

// volley returns the damage of instant pellets that do not explode.
func (f *fight) volley(b *bot, g *gun, pellets, aim int) int {
	hits, extra := 0, 0
	for ; pellets > 0; pellets-- {
		hit := f.onTarget(g.pelletSlope(b, aim))
		hits += oneIf(hit)
		if g.extraDamage > 0 && hit {
			extra += b.aimRand.IntN(g.extraDamage + 1)
		}
	}
	return hits*g.damage + extra
}

// explosiveVolley sets off instant pellets, and returns the damage of their direct hits.
func (f *fight) explosiveVolley(b *bot, g *gun, pellets, aim int) (damage int) {
	enemy := f.enemyOf(b)
	for range pellets {
		slope := g.pelletSlope(b, aim)
		if f.onTarget(slope) {
			damage += g.roll(b)
			f.explode(b, b.held, enemy.at, enemy)
		} else {
			stop, _ := f.arena.trace(b.at, b.at.plus(f.lead(b, g).veer(slope)))
			f.explode(b, b.held, stop, nil)
		}
	}
	return damage
}

// onTarget reports whether an instant pellet hits, if it is off by slope.
func (f *fight) onTarget(slope int) bool { return abs(slope)*f.distance <= botRadius*one }

// pelletSlope adds one pellet's own error to that of b's aim.
func (g *gun) pelletSlope(b *bot, aim int) int {
	if g.scatter == 0 {
		return aim
	}
	return aim + stray(&b.aimRand, g.scatter)
}

// lead returns the line from a bot to where its enemy will be when a shot
// arrives, if the enemy keeps its course for as long as a bot can guess.
func (f *fight) lead(b *bot, g *gun) Point {
	const longestGuess = 400 // ms
	enemy := f.enemyOf(b)
	line := enemy.at.minus(b.at)
	if g.speed == 0 {
		return line
	}
	// A projectile makes its first move before the enemy makes its next.
	ahead := min(max(f.distance*1000/g.speed-tickMillis/2, 0), longestGuess)
	return line.plus(enemy.velocity.scaled(ahead * one / tickMillis))
}

// roll returns the damage of one direct hit by b.
func (g *gun) roll(b *bot) int {
	if g.extraDamage == 0 {
		return g.damage
	}
	return g.damage + b.aimRand.IntN(g.extraDamage+1)
}
