// Package duelagent holds the built-in policies for the duel.
package duelagent

import (
	"sweep/sim"
	"sweep/sim/duel"
)

type (
	policy = sim.Policy[duel.View, duel.Weapon]
	agent  = sim.Agent[duel.View, duel.Weapon]
)
