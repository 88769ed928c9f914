package duel

const (
	botRadius = 16

	// A bot in a fight tries to keep a range, which it draws now and then.
	nearestRange, farthestRange = 64, 960
	rangeSlack                  = 48
	stepsPerRange               = 12 // on average
	stepsPerSwerve              = 5  // on average
)

// legs carry a bot from the centre of a square to that of a neighbour, at about
// 320 units a second. They take no notice of the weapon in hand.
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
	b.legs = legs{at: s.centre(), route: b.route[:0], circling: 1 - 2*b.moveRand.IntN(2)}
	b.drawRange()
}

func (b *bot) drawRange() {
	b.keepRange = nearestRange + b.moveRand.IntN(farthestRange-nearestRange)
}

func (l *legs) walk() {
	l.at = l.at.plus(l.velocity)
	if l.ticksLeft--; l.ticksLeft == 0 {
		l.at = l.goal
	}
}

// steer picks a bot's next square once it has reached the last. Dodging comes
// before fighting, and fighting before hunting.
func (f *fight) steer(b *bot) {
	if b.ticksLeft > 0 {
		return
	}
	var step Point
	switch {
	case b.escape != Point{}:
		step, b.route = f.arena.bestStep(b.at.square(), b.escape), b.route[:0]
	case f.inSight:
		step, b.route = f.arena.bestStep(b.at.square(), f.footwork(b)), b.route[:0]
	default:
		step = f.hunt(b)
	}
	b.goal, b.ticksLeft, b.velocity = b.at.plus(step.times(squareSize)), 2, step.times(squareSize/2)
	if step.X != 0 && step.Y != 0 {
		b.ticksLeft, b.velocity = 3, step.times(squareSize/3)
	}
}

// footwork returns the way that a bot wants to go while it sees its enemy:
// around it, and in or out to the range that it keeps.
func (f *fight) footwork(b *bot) Point {
	if b.moveRand.IntN(stepsPerRange) == 0 {
		b.drawRange()
	}
	if b.moveRand.IntN(stepsPerSwerve) == 0 {
		b.circling = -b.circling
	}
	toward := f.enemyOf(b).at.minus(b.at)
	around := toward.sideways().times(b.circling)
	switch {
	case f.distance > b.keepRange+rangeSlack:
		return around.plus(toward)
	case f.distance < b.keepRange-rangeSlack:
		return around.minus(toward)
	}
	return around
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
	return Point{int(next)%stride - int(here)%stride, int(next)/stride - int(here)/stride}
}

// bestStep returns the free step, of eight, that is nearest in direction to
// wish. A diagonal step may not cut a corner.
func (a *arena) bestStep(from square, wish Point) Point {
	const straight, diagonal = 10, 7 // to make the steps equally long
	best, bestScore := Point{}, -1<<31
	step := Point{1, 0}
	for i, offset := range &compass {
		turned, beside := step.sideways(), compass[(i+1)&3]
		if !a.wall[from+offset] {
			if score := straight * wish.dot(step); score > bestScore {
				best, bestScore = step, score
			}
			both := step.plus(turned)
			if score := diagonal * wish.dot(both); score > bestScore && !a.wall[from+beside] && !a.wall[from+offset+beside] {
				best, bestScore = both, score
			}
		}
		step = turned
	}
	return best
}
