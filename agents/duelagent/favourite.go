package duelagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/duel"
)

//go:embed favourite.go duelagent.go
var favouriteSource embed.FS

// Favourite holds one weapon while it can, and the blaster otherwise.
var Favourite = policy{
	Name: "favourite",
	Help: "holds one weapon while it can, and the blaster otherwise",
	Params: []sim.Param{{
		Name: "weapon", Help: "the weapon to hold",
		Kind: sim.KindText, Default: sim.TextValue("railgun"), Choices: duel.Names(),
	}},
	Source: favouriteSource,
	New: func(seat sim.Seat) (agent, error) {
		wanted, _ := duel.Lookup(seat.Params.Text("weapon"))
		fallback, _ := duel.Lookup("blaster")
		return agent{Act: func(v *duel.View) duel.Weapon {
			if v.Held == wanted || v.Has(wanted) {
				return wanted
			}
			return fallback
		}}, nil
	},
}.Ignoring("turn_limit")
