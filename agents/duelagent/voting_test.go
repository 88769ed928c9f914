package duelagent

import (
	"math"
	"testing"

	"sweep/sim"
	"sweep/sim/duel"
)

// The plain rule has each quality get its votes, and each weapon its marks times those.
func TestBallotsCountAsThePlainRuleDoes(t *testing.T) {
	var r sim.Rand
	for range 2000 {
		power, distance, restriction, health, loyalty := r.IntN(4), r.IntN(4), r.IntN(4), r.IntN(4), r.IntN(4)
		voter, err := Voting.New(sim.Seat{Settings: sim.Values{"health": sim.IntValue(full)}, Params: sim.Values{
			"power_weight": sim.IntValue(power), "distance_weight": sim.IntValue(distance), "restriction_weight": sim.IntValue(restriction),
			"health_weight": sim.IntValue(health), "loyalty": sim.IntValue(loyalty),
		}})
		if err != nil {
			t.Fatal(err)
		}
		view := duel.View{Tick: 1, Health: r.IntN(full), Restriction: r.IntN(500), EnemyInSight: true, EnemyDistance: r.IntN(700)}
		for range 4 {
			view.Held, _ = duel.Lookup(duel.Names()[r.IntN(len(beliefs))])
			view.Available = append(view.Available, view.Held)
		}
		far, roomy := ramp(view.EnemyDistance, nearest, farthest), ramp(view.Restriction, tightest, roomiest)
		want, most := view.Held, math.MinInt
		for _, w := range view.Available {
			m := beliefs[w.String()]
			votes := weightScale * (power*m.power*full + distance*(m.punch*(full-far)+m.precision*far) +
				restriction*(m.coverage*(full-roomy)+m.speed*roomy) + health*m.safety*(full-view.Health))
			if w == view.Held {
				votes += weightScale*loyalty*full + 1
			}
			if votes > most {
				want, most = w, votes
			}
		}
		if got := voter.Act(&view); got != want {
			t.Fatalf("%+v: got %v, want %v", view, got, want)
		}
	}
}
