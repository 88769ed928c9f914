package duel

import (
	"fmt"
	"strings"

	"sweep/sim"
)

// limits returns those of every metric.
func limits() map[string]sim.Limits {
	upTo := func(formula string) sim.Limits {
		return sim.Limits{Low: sim.IntValue(0), High: sim.TextValue(formula)}
	}
	// A bot has some health left until its last tick.
	mostDamage := "health + " + mostDamageInTick()
	all := map[string]sim.Limits{"turns": upTo("turn_limit")}
	for _, side := range sideNames {
		all[side+damageSuffix] = upTo(mostDamage)
		all[side+"_self_damage"] = upTo(mostDamage)
		// A bot chooses once a tick, and is forced to change when a weapon runs dry.
		all[side+"_switches"] = upTo(fmt.Sprintf("turn_limit + %d", weaponCount-1))
	}
	for _, weapon := range Names() {
		all[weapon+ticksSuffix] = upTo("2 * turn_limit")
		all[weapon+damageSuffix] = upTo("2 * (" + mostDamage + ")")
	}
	return all
}

// mostDamageInTick returns a formula for the most that one bot can do to another, or to
// itself, in a tick. All that it has fired within a projectile's time of flight may land at
// once: that long at the highest rate of any gun, and one firing more. Any weapon may act as
// any gun, since they can be scrambled.
func mostDamageInTick() string {
	// The extra tick covers what a reload carries over, and the rounding of refire.
	const seconds = float64(flightLimit+1) / ticksPerSecond
	var firings, rates []string
	for _, name := range Names() {
		firing := strings.ReplaceAll("W.burst*W.pellets*max(W.damage+W.extra_damage,W.splash)", "W", name)
		firings = append(firings, firing)
		rates = append(rates, firing+"/"+name+".refire")
	}
	return fmt.Sprintf("%v * max(%s) + max(%s)", seconds, strings.Join(rates, ","), strings.Join(firings, ","))
}
