// Package duelagent holds the built-in policies for the duel.
package duelagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/duel"
)

//go:embed *.go
var source embed.FS

type (
	policy = sim.Policy[duel.View, duel.Weapon]
	agent  = sim.Agent[duel.View, duel.Weapon]
)
