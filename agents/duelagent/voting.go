package duelagent

import (
	"embed"
	"math"

	"sweep/sim"
	"sweep/sim/duel"
)

//go:embed voting.go duelagent.go
var votingSource embed.FS

// Voting has built-in beliefs about each weapon's qualities. The situation votes
// for the qualities that it needs, and the weapon with the most votes wins.
var Voting = policy{
	Name: "voting",
	Help: "distance, health and restriction vote for the qualities that it believes weapons have",
	Params: []sim.Param{
		weight("power_weight", 1, "the standing vote for firepower"),
		weight("distance_weight", 1, "a near enemy's vote for punch, and a far one's for precision"),
		weight("restriction_weight", 1, "a cramped place's vote for weapons that fill a passage, and a roomy one's for fast shots"),
		weight("health_weight", 0.5, "lost health's vote for weapons that cannot hurt their holder"),
		weight("loyalty", 2, "votes added to the weapon in hand, since switching takes time"),
	},
	Source: votingSource,
	New:    newVoter,
}.Ignoring("turn_limit")

func weight(name string, def float64, help string) sim.Param {
	return sim.Number(name, def, 0, 100, help)
}

// qualities has marks from 0 to 10 for a weapon.
type qualities struct{ power, punch, precision, coverage, speed, safety int }

// beliefs are opinions, by name. They do not follow the game's parameters, and a
// weapon that is not here gets no votes.
var beliefs = map[string]qualities{
	"blaster":          {power: 0, punch: 2, precision: 1, coverage: 1, speed: 3, safety: 10},
	"shotgun":          {power: 1, punch: 3, precision: 3, coverage: 1, speed: 10, safety: 10},
	"super_shotgun":    {power: 2, punch: 7, precision: 2, coverage: 1, speed: 10, safety: 10},
	"machinegun":       {power: 5, punch: 5, precision: 7, coverage: 2, speed: 10, safety: 10},
	"chaingun":         {power: 10, punch: 9, precision: 9, coverage: 8, speed: 10, safety: 10},
	"grenade_launcher": {power: 5, punch: 6, precision: 3, coverage: 7, speed: 2, safety: 3},
	"rocket_launcher":  {power: 6, punch: 8, precision: 3, coverage: 8, speed: 3, safety: 5},
	"hyperblaster":     {power: 7, punch: 10, precision: 1, coverage: 8, speed: 3, safety: 10},
	"railgun":          {power: 4, punch: 4, precision: 7, coverage: 2, speed: 10, safety: 10},
	"bfg":              {power: 4, punch: 2, precision: 4, coverage: 6, speed: 1, safety: 0},
}

const (
	// The features run from 0 to full between these limits, in units.
	nearest, farthest  = 100, 600
	tightest, roomiest = 80, 400
	full               = 100

	weightScale = 100
	ballotTicks = 5 // between votes
)

// A ballot is the votes that a weapon gets: some always, and some for each point
// of a feature. Beliefs and weights never change, so they are multiplied only once.
type ballot struct{ standing, far, roomy, hurt int }

type voter struct {
	ballots    duel.PerWeapon[ballot]
	loyalty    int // votes
	fullHealth int

	// The features are running means, since a switch outlasts a passing moment.
	far, roomy int
}

func newVoter(seat sim.Seat) (agent, error) {
	scaled := func(name string) int { return seat.Params.Scaled(name, weightScale) }
	power, distance := scaled("power_weight"), scaled("distance_weight")
	restriction, health := scaled("restriction_weight"), scaled("health_weight")
	v := &voter{
		loyalty:    scaled("loyalty")*full + 1, // a tie is no reason to switch
		fullHealth: seat.Settings.Int("health"),
	}
	for name, marks := range beliefs {
		if w, ok := duel.Lookup(name); ok {
			// Distance moves votes from punch to precision, and room from coverage to speed.
			*v.ballots.At(w) = ballot{
				standing: full * (power*marks.power + distance*marks.punch + restriction*marks.coverage),
				far:      distance * (marks.precision - marks.punch),
				roomy:    restriction * (marks.speed - marks.coverage),
				hurt:     health * marks.safety,
			}
		}
	}
	return agent{Act: func(view *duel.View) duel.Weapon {
		if view.Tick%ballotTicks != 1 {
			return view.Held
		}
		v.observe(view)
		return v.elect(view)
	}}, nil
}

// observe updates the running means.
func (v *voter) observe(view *duel.View) {
	roomy := ramp(view.Restriction, tightest, roomiest)
	// A hidden enemy is expected to appear as far off as the walls allow.
	far := roomy
	if view.EnemyInSight {
		far = ramp(view.EnemyDistance, nearest, farthest)
	}
	if view.Tick == 1 {
		v.far, v.roomy = far, roomy
	}
	v.far, v.roomy = (v.far+far)/2, (v.roomy+roomy)/2
}

// elect returns the first of the weapons that have the most votes.
func (v *voter) elect(view *duel.View) duel.Weapon {
	hurt := full - ramp(view.Health, 0, v.fullHealth)
	best, most := view.Held, math.MinInt
	for _, w := range view.Available {
		b := v.ballots.At(w)
		votes := b.standing + b.far*v.far + b.roomy*v.roomy + b.hurt*hurt
		if w == view.Held {
			votes += v.loyalty
		}
		if votes > most {
			best, most = w, votes
		}
	}
	return best
}

// ramp rises from 0 at low to full at high.
func ramp(x, low, high int) int { return (min(max(x, low), high) - low) * full / (high - low) }
