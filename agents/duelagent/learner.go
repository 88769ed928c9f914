package duelagent

import (
	"embed"
	"math"

	"sweep/sim"
	"sweep/sim/duel"
)

//go:embed learner.go duelagent.go
var learnerSource embed.FS

// Learner knows nothing of any weapon when a game starts. It holds the one whose
// damage events have been best in the situation, and explores because it hopes
// for much from those that it has hardly tried.
var Learner = policy{
	Name: "learner",
	Help: "learns within each game which weapon deals the most damage in which situation",
	Params: []sim.Param{
		sim.Int("trial", 14, 1, 1000, "ticks with the enemy in sight for which it keeps a weapon at least"),
		sim.Number("hope", 1.7, 0, 100, "what it expects of an untried weapon, as a multiple of its mean damage so far"),
		sim.Int("hope_ticks", 6, 1, 1000, "ticks of evidence that this hope counts as"),
		sim.Int("pooling", 30, 1, 1000, "ticks of evidence that a weapon's overall record counts as in each situation"),
		sim.Number("loyalty", 0.4, 0, 10, "the share by which another weapon must look better before it switches"),
	},
	Source: learnerSource,
	New: func(seat sim.Seat) (agent, error) {
		l := &learner{
			trial:       seat.Params.Int("trial"),
			hope:        int64(seat.Params.Scaled("hope", 100)),
			hopeTicks:   int64(seat.Params.Int("hope_ticks")),
			pooling:     int64(seat.Params.Int("pooling")),
			loyalty:     int64(seat.Params.Scaled("loyalty", 100)),
			switchTicks: seat.Settings.Int("switch_ticks"),
		}
		return agent{Reset: func() { l.memory = memory{} }, Act: l.act}, nil
	},
}.Ignoring("turn_limit")

// A situation is a band of distance in a place that is cramped or not.
type situation int

const (
	situations = 6

	nearLimit, middleLimit = 250, 450 // units to the enemy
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

func (e *evidence) add(more evidence) { e.damage, e.ticks = e.damage+more.damage, e.ticks+more.ticks }

// rate returns the damage a tick, drawn towards a prior rate that counts as so
// many ticks of evidence.
func (e evidence) rate(prior, ticks int64) int64 {
	return (e.damage*rateScale + prior*ticks) / (e.ticks + ticks)
}

type record struct {
	overall evidence
	in      [situations]evidence
}

type learner struct {
	trial, switchTicks int
	hope, loyalty      int64 // per cent
	hopeTicks, pooling int64
	memory
}

// memory is all that is forgotten between games.
type memory struct {
	records   duel.PerWeapon[record]
	total     evidence
	situation situation // when the enemy was last seen
	choice    duel.Weapon
	inUse     duel.Weapon // the last weapon that was ready to fire
	waited    int         // ticks of the present switch
	owed      int         // ticks left of the present trial
}

func (l *learner) act(v *duel.View) duel.Weapon {
	l.observe(v)
	// At the start, and when ammo runs out, the game hands it the blaster.
	if v.Held == l.choice && (l.owed > 0 || v.Tick%reviewTicks != 0) {
		return v.Held
	}
	if best := l.best(v); best != l.choice {
		l.choice, l.owed = best, l.trial
	}
	return l.choice
}

func (l *learner) observe(v *duel.View) {
	if l.waited++; !v.Switching {
		l.inUse, l.waited = v.Held, 0
	}
	if v.EnemyInSight {
		l.situation = situationOf(v)
		// A switch that takes longer than it should is waiting for the old
		// weapon to reload, which is that weapon's cost.
		if !v.Switching || l.waited > l.switchTicks {
			l.note(l.inUse, evidence{ticks: 1})
		}
		if !v.Switching {
			l.owed--
		}
	}
	for i := range v.Injuries {
		switch in := &v.Injuries[i]; {
		case in.Weapon == duel.Weapon{}:
		case in.Victim == duel.Self:
			l.note(in.Weapon, evidence{damage: -int64(in.Estimate)})
		default:
			l.note(in.Weapon, evidence{damage: int64(in.Estimate)})
		}
	}
}

func (l *learner) note(w duel.Weapon, e evidence) {
	r := l.records.At(w)
	r.overall.add(e)
	r.in[l.situation].add(e)
	l.total.add(e)
}

func (l *learner) best(v *duel.View) duel.Weapon {
	hope := max(l.total.rate(0, 1), 1) * l.hope / 100
	best, most := v.Held, int64(math.MinInt64)
	for _, w := range v.Available {
		// Few ticks fall in any one situation, so lean on the overall record.
		r := l.records.At(w)
		rate := r.in[l.situation].rate(r.overall.rate(hope, l.hopeTicks), l.pooling)
		if w == l.choice {
			rate += max(rate, 0)*l.loyalty/100 + 1 // a tie is no reason to switch
		}
		if rate > most {
			best, most = w, rate
		}
	}
	return best
}
