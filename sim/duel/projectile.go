package duel

const (
	flightLimit  = 50 // ticks after which a projectile is spent
	reactionTime = 3  // ticks of flight before a bot starts to dodge
	dodgeMargin  = 32 // units beyond harm within which a bot still dodges
)

// A projectile flies straight, so the wall that stops it is traced only once.
type projectile struct {
	from, end Point
	direction Point // of length one
	reach     int   // units from from to end
	flown     int   // units
	age       int   // ticks
	owner     *bot
	gun       *gun
	weapon    Weapon
}

// launch sends a projectile along line, off by slope. One that explodes is aimed
// at the floor, and bursts level with the line's end; any other flies on.
func (f *fight) launch(b *bot, g *gun, line Point, slope int) {
	direction := line.direction(slope)
	reach := min(g.flight(flightLimit), 2*stride*squareSize)
	if g.explodes() {
		reach = min(reach, line.dot(direction)/one)
	}
	end, _ := f.arena.trace(b.at, b.at.plus(direction.scaled(reach)))
	n := len(f.projectiles)
	f.projectiles = f.projectiles[:n+1]
	p := &f.projectiles[n] // filled in place, which is much faster than a copy
	p.from, p.end, p.direction = b.at, end, direction
	p.reach, p.flown, p.age = min(reach, end.minus(b.at).dot(direction)/one), 0, 0
	p.owner, p.gun, p.weapon = b, g, b.held
}

// flight returns how far a projectile goes in a number of ticks.
func (g *gun) flight(ticks int) int { return g.speed * ticks / ticksPerSecond }

func (f *fight) fly() {
	f.bots[red].escape, f.bots[blue].escape = Point{}, Point{}
	kept := 0
	for i := range f.projectiles {
		if p := &f.projectiles[i]; f.advance(p) {
			if kept != i {
				f.projectiles[kept] = *p
			}
			kept++
		}
	}
	f.projectiles = f.projectiles[:kept]
}

// advance flies a projectile for a tick, and reports whether it is still flying.
func (f *fight) advance(p *projectile) bool {
	g, target := p.gun, f.enemyOf(p.owner)
	p.age++
	before, after := p.flown, min(g.flight(p.age), p.reach)
	p.flown = after
	offset := target.at.minus(p.from)
	along, across := offset.dot(p.direction)/one, offset.dot(p.direction.sideways())

	// The stretches of two ticks overlap by a bot's step, so none slips between.
	if abs(across) <= botRadius*one && along >= before-botRadius && along <= after+botRadius {
		f.hurt(p.owner, target, p.weapon, g.roll(p.owner))
		if g.explodes() {
			f.explode(p.owner, p.weapon, target.at, target)
		}
		return false
	}
	if after == p.reach {
		if g.explodes() {
			f.explode(p.owner, p.weapon, p.end, nil)
		}
		return false
	}
	if p.age >= reactionTime && target.escape == (Point{}) && along > after {
		target.escape = p.wayOut(along, across/one)
	}
	return true
}

// wayOut returns where to run for a bot that stands ahead of a projectile, so
// far along and across its path, or zero if it is safe there.
func (p *projectile) wayOut(along, across int) Point {
	danger := botRadius + dodgeMargin
	if p.gun.explodes() {
		danger += p.gun.splashRadius
	}
	if abs(across) > danger || along > p.reach+danger {
		return Point{}
	}
	// Aside if there is room; otherwise away from the end of the flight.
	aside, ahead := 4, 1
	if across < 0 {
		aside = -aside
	}
	if along < p.reach {
		ahead = -ahead
	}
	return p.direction.sideways().times(aside).plus(p.direction.times(ahead))
}

// explode splashes the bots that the blast can see, but for the one that took
// the direct hit, if any.
func (f *fight) explode(owner *bot, w Weapon, at Point, struck *bot) {
	g := f.gun(w)
	if f.log != nil {
		f.log.burst(owner, w, at, g.splashRadius)
	}
	for _, b := range [...]*bot{f.enemyOf(owner), owner} {
		gap := b.at.minus(at)
		if b == struck || gap.dot(gap) >= g.splashRadius*g.splashRadius || !f.arena.sees(at, b.at) {
			continue
		}
		damage := g.splash - g.splash*gap.length()/(2*g.splashRadius)
		if b == owner {
			damage /= 2
		}
		f.hurt(owner, b, w, damage)
	}
}
