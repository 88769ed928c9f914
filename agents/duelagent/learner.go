package duelagent

import (
	"math"

	"sweep/sim"
	"sweep/sim/duel"
)

// Learner knows nothing of any weapon when a game starts. It tries each, and
// then holds the one whose damage events have been best in the situation.
var Learner = policy{
	Name: "learner",
	Help: "tries each weapon, then holds the one that has dealt the most damage in like situations",
	Params: []sim.Param{
		sim.Int("trial", 8, 1, 1000, "ticks with the enemy in sight for which it tries each weapon"),
		sim.Int("pooling", 30, 1, 1000, "ticks of evidence that a weapon's overall record counts as in each situation"),
		sim.Number("hope", 1.5, 0, 100, "what it expects of an untried weapon, as a multiple of its mean damage so far"),
		sim.Int("doubt", 10, 1, 1000, "ticks of evidence that this hope counts as"),
		sim.Number("loyalty", 0.25, 0, 10, "the share by which another weapon must look better before it switches"),
	},
	Source: source,
	New: func(seat sim.Seat) (agent, error) {
		l := &learner{
			trial:       int64(seat.Params.Int("trial")),
			pooling:     int64(seat.Params.Int("pooling")),
			loyalty:     int64(seat.Params.Scaled("loyalty", 100)),
			hope:        int64(seat.Params.Scaled("hope", 100)),
			doubt:       int64(seat.Params.Int("doubt")),
			switchTicks: seat.Settings.Int("switch_ticks"),
		}
		return agent{Reset: func() { l.memory = memory{} }, Act: l.act}, nil
	},
}

// A situation is a band of distance in a place that is cramped or not.
type situation int

const (
	situations = 6

	nearLimit, middleLimit = 200, 450 // units to the enemy
	crampedLimit           = 150      // units of restriction

	reviewTicks = 5   // between looks at the estimates
	rateScale   = 256 // estimates are in 1/rateScale of damage a tick
)

func situationOf(v *duel.View) (s situation) {
	if v.EnemyDistance > middleLimit {
		s = 4
	} else if v.EnemyDistance > nearLimit {
		s = 2
	}
	if v.Restriction < crampedLimit {
		s++
	}
	return s
}

// Evidence is damage dealt, less self-damage, over ticks with the enemy in sight.
type evidence struct{ damage, ticks int64 }

type record struct {
	overall evidence
	in      [situations]evidence
}

type learner struct {
	trial, pooling int64
	loyalty        int64 // per cent
	hope, doubt    int64
	switchTicks    int
	memory
}

// memory is all that is forgotten between games.
type memory struct {
	records   duel.PerWeapon[record]
	all       evidence
	spell     int64
	situation situation   // when the enemy was last seen
	inUse     duel.Weapon // the last weapon that was ready to fire
	waited    int         // ticks of the present switch
}

func (l *learner) act(v *duel.View) duel.Weapon {
	l.observe(v)
	if v.Tick > 1 {
		trying := l.spell < l.trial
		if v.Tick%reviewTicks != 0 || trying {
			return v.Held
		}
	}
	return l.choose(v)
}

func (l *learner) observe(v *duel.View) {
	if v.EnemyInSight {
		l.situation = situationOf(v)
	}
	if l.waited++; !v.Switching {
		l.inUse, l.waited = v.Held, 0
	}
	// A switch that takes longer than it should is waiting for the old weapon to
	// reload, which is that weapon's cost.
	if v.EnemyInSight && (!v.Switching || l.waited > l.switchTicks) {
		r := l.records.At(l.inUse)
		r.overall.ticks++
		l.all.ticks++
		if !v.Switching {
			l.spell++
		}
		r.in[l.situation].ticks++
	}
	for i := range v.Injuries {
		in := &v.Injuries[i]
		if in.Weapon == (duel.Weapon{}) {
			continue
		}
		damage := int64(in.Estimate)
		if in.Victim == duel.Self {
			damage = -damage
		}
		r := l.records.At(in.Weapon)
		r.overall.damage += damage
		l.all.damage += damage
		r.in[l.situation].damage += damage
	}
}

func (l *learner) choose(v *duel.View) duel.Weapon {
	hope := max(l.all.damage, 1) * rateScale * l.hope / (100 * max(l.all.ticks, 1))
	best, most := v.Held, int64(math.MinInt64)
	for _, w := range v.Available {
		r := l.records.At(w)
		overall := (r.overall.damage*rateScale + hope*l.doubt) / (r.overall.ticks + l.doubt)
		// Few ticks fall in any one situation, so lean on the overall record.
		here := r.in[l.situation]
		rate := (here.damage*rateScale + overall*l.pooling) / (here.ticks + l.pooling)
		if w == v.Held && v.Tick > 1 {
			rate += max(rate, 0)*l.loyalty/100 + 1 // a tie is no reason to switch
		}
		if rate > most {
			best, most = w, rate
		}
	}
	if best != v.Held {
		l.spell = 0
	}
	return best
}
