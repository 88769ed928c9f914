package duel

import "math"

const (
	botRadius = 16

	// A bot in a fight tries to keep a range, which it draws now and then.
	nearestRange, farthestRange = 64, 832
	rangeSlack                  = 48
	stepsPerRange               = 8 // on average
	stepsPerSwerve              = 5 // on average
)

// A pace is the ticks that a step takes, straight and diagonally.
type pace struct{ straight, diagonal int }

var (
	running  = pace{2, 3} // about 310 units a second
	strafing = pace{4, 5} // about 170
)

// steps are the eight ways out of a square, in order of turning.
var steps = [8]Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// legs carry a bot from the centre of a square to that of a neighbour. They take
// no notice of the weapon in hand.
type legs struct {
	at        Point
	velocity  Point // units a tick
	goal      Point
	ticksLeft int // until goal

	keepRange int
	circling  int      // 1 or -1
	escape    Point    // the way out of a projectile's path, or zero
	route     []square // towards the hidden enemy
	walked    int      // squares of route
}

func (b *bot) place(s square) {
	b.legs = legs{at: s.centre(), goal: s.centre(), route: b.route[:0], circling: 1 - 2*b.moveRand.IntN(2)}
	b.drawRange()
}

func (b *bot) drawRange() {
	b.keepRange = nearestRange + b.moveRand.IntN(farthestRange-nearestRange)
}

func (l *legs) walk() {
	l.at = l.at.plus(l.velocity)
	l.ticksLeft--
	if l.ticksLeft == 0 {
		l.at = l.goal
	}
}

// steer picks the next square of each bot that has reached its last. Both choose
// before either's choice shows.
func (f *fight) steer() {
	r, b := &f.bots[red], &f.bots[blue]
	redGoal := r.goal
	if r.ticksLeft == 0 {
		f.nextStep(r, b.goal)
	}
	if b.ticksLeft == 0 {
		f.nextStep(b, redGoal)
	}
}

// nextStep puts dodging before fighting, and fighting before hunting.
func (f *fight) nextStep(b *bot, enemyGoal Point) {
	switch {
	case b.escape != Point{}:
		b.route = b.route[:0]
		b.setOff(steps[bestStep(f.arena.exits(b.at.square()), b.escape)], running)
	case f.inSight:
		b.route = b.route[:0]
		b.setOff(f.footwork(b, enemyGoal), strafing)
	default:
		b.setOff(f.hunt(b), running)
	}
}

func (l *legs) setOff(step Point, p pace) {
	l.ticksLeft = p.straight + (p.diagonal-p.straight)*abs(step.X*step.Y)
	l.goal, l.velocity = l.at.plus(step.times(squareSize)), step.times(squareSize/l.ticksLeft)
}

// footwork returns the step of a bot that sees its enemy: the nearest to its wish
// of those that keep the enemy in sight, or none.
func (f *fight) footwork(b *bot, enemyGoal Point) Point {
	wish := f.wish(b)
	for exits := f.arena.exits(b.at.square()); exits != 0; {
		i := bestStep(exits, wish)
		if wish.dot(steps[i]) <= 0 {
			break
		}
		if goal := b.at.plus(steps[i].times(squareSize)); goal != enemyGoal && f.arena.sees(goal, enemyGoal) {
			return steps[i]
		}
		exits &^= 1 << i
	}
	b.circling = -b.circling
	return Point{}
}

// wish returns the way that a bot wants to go: around its enemy, and in or out
// to the range that it keeps.
func (f *fight) wish(b *bot) Point {
	if b.moveRand.IntN(stepsPerRange) == 0 {
		b.drawRange()
	}
	b.circling *= 1 - 2*oneIf(b.moveRand.IntN(stepsPerSwerve) == 0)
	if f.distance == 0 {
		return steps[b.moveRand.IntN(len(steps))]
	}
	toward := f.enemyOf(b).at.minus(b.at)
	closing := oneIf(f.distance > b.keepRange+rangeSlack) - oneIf(f.distance < b.keepRange-rangeSlack)
	return toward.sideways().times(b.circling).plus(toward.times(closing))
}

// hunt returns the next step towards an enemy that can only be heard. Since the
// enemy is coming too, the bot plans again halfway.
func (f *fight) hunt(b *bot) Point {
	here := b.at.square()
	if 2*b.walked >= len(b.route) {
		b.route, b.walked = f.arena.route(b.route[:0], here, f.enemyOf(b).at.square(), b.moveRand.IntN(4)), 0
	}
	next := b.route[b.walked]
	b.walked++
	return Point{next.column() - here.column(), next.row() - here.row()}
}

// bestStep returns the one of some exits that is nearest in direction to wish, and
// of two that are as near, the later.
func bestStep(exits uint8, wish Point) int {
	// 10 to 7 makes up for a diagonal's length.
	east, south, southEast, southWest := 10*wish.X, 10*wish.Y, 7*(wish.X+wish.Y), 7*(wish.Y-wish.X)
	rank := func(step, score int) int {
		if exits>>step&1 == 0 {
			score = math.MinInt32 >> 3
		}
		return score<<3 | step
	}
	return 7 & max(rank(0, east), rank(1, southEast), rank(2, south), rank(3, southWest),
		rank(4, -east), rank(5, -southEast), rank(6, -south), rank(7, -southWest))
}
