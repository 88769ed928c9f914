package ctf_test

import (
	"fmt"

	"sweep/sim"
	"sweep/sim/ctf"
)

// A policy that shoots whoever is unshielded, and otherwise closes in.
func Example_policy() {
	rusher := sim.Policy[ctf.View, ctf.Move]{
		Name:  "rusher",
		Sides: []string{"attacker"},
		New: func(seat sim.Seat) (sim.Agent[ctf.View, ctf.Move], error) {
			return sim.Agent[ctf.View, ctf.Move]{Act: func(v *ctf.View) ctf.Move {
				if open := v.Targets() &^ v.Shielded(); open != 0 {
					return ctf.Move{Action: ctf.Shoot, To: v.At(open.First())}
				}
				walks := v.Walks()
				if flag, ok := v.Flag(); ok {
					walks = walks.Nearest(flag)
				} else if seen := v.Seen() & ctf.Defenders; seen != 0 {
					walks = walks.Nearest(v.At(seen.First()))
				}
				return walks.Pick(ctf.Walk, seat.Rand)
			}}, nil
		},
	}

	match, err := sim.Bind(ctf.Game, rusher).Open(nil, sim.Entrant{Policy: "rusher"}, sim.Entrant{Policy: "random"})
	if err != nil {
		panic(err)
	}
	result, err := match.Play(sim.Deal{Seed: 1, Game: 1}, nil)
	fmt.Println(ctf.Game.Ends[result.End], err)
	// Output: captured <nil>
}
