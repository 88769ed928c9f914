package duelagent_test

import (
	"testing"

	"sweep/agents/duelagent"
	"sweep/sim"
	"sweep/sim/duel"
)

func weapons(names ...string) (list []duel.Weapon) {
	for _, name := range names {
		w, _ := duel.Lookup(name)
		list = append(list, w)
	}
	return list
}

// seat returns a policy's Act, at the game's default settings.
func seat(t *testing.T, policy sim.Policy[duel.View, duel.Weapon], params sim.Values) func(*duel.View) duel.Weapon {
	t.Helper()
	settings, err := sim.Resolve(duel.Game.Params, nil)
	if err != nil {
		t.Fatal(err)
	}
	if params, err = sim.Resolve(policy.Params, params); err != nil {
		t.Fatal(err)
	}
	agent, err := policy.New(sim.Seat{Settings: duel.Game.KnownTo(0, settings), Params: params, Rand: new(sim.Rand)})
	if err != nil {
		t.Fatal(err)
	}
	return agent.Act
}

func TestFavouriteFallsBackToTheBlaster(t *testing.T) {
	act := seat(t, duelagent.Favourite, sim.Values{"weapon": sim.TextValue("bfg")})
	for want, available := range map[string][]duel.Weapon{"bfg": weapons("railgun", "bfg", "blaster"), "blaster": weapons("railgun", "blaster")} {
		if got := act(&duel.View{Available: available, Held: available[0]}); got.String() != want {
			t.Errorf("among %v it picks the %s", available, got)
		}
	}
}

func TestRandomPicksNowAndThen(t *testing.T) {
	act := seat(t, duelagent.Random, sim.Values{"interval": sim.IntValue(10)})
	v := &duel.View{Available: weapons("bfg", "blaster")}
	switches := 0
	for v.Tick = 1; v.Tick <= 20_000; v.Tick++ {
		if w := act(v); w != v.Held {
			v.Held, switches = w, switches+1
		}
	}
	// Half of the picks are the weapon in hand; the limits are 4 standard errors.
	if switches < 877 || switches > 1123 {
		t.Errorf("%d switches, want about 1000", switches)
	}
}

func TestEachFeatureSwaysTheVote(t *testing.T) {
	type place struct{ distance, restriction, health int }
	for _, c := range []struct {
		weight    string
		available []duel.Weapon
		places    [2]place // where each of the two should win
	}{
		{"distance_weight", weapons("hyperblaster", "machinegun"), [2]place{{100, 250, 2500}, {700, 250, 2500}}},
		{"restriction_weight", weapons("rocket_launcher", "machinegun"), [2]place{{350, 80, 2500}, {350, 500, 2500}}},
		{"health_weight", weapons("rocket_launcher", "machinegun"), [2]place{{350, 200, 2500}, {350, 200, 100}}},
	} {
		pick := func(p place, params sim.Values) duel.Weapon {
			return seat(t, duelagent.Voting, params)(&duel.View{
				Tick: 1, Available: c.available, EnemyInSight: true, EnemyDistance: p.distance, Restriction: p.restriction, Health: p.health,
			})
		}
		for i, p := range c.places {
			if got := pick(p, nil); got != c.available[i] {
				t.Errorf("at %+v it picks the %s, want the %s", p, got, c.available[i])
			}
		}
		off := sim.Values{c.weight: sim.IntValue(0)}
		if pick(c.places[0], off) != pick(c.places[1], off) {
			t.Errorf("the feature still counts with %s = 0", c.weight)
		}
	}
}

// TestLearnerLearnsBySituation runs a world in which one symbol is best near and
// another far, and a third hits hardest but hurts its holder more.
func TestLearnerLearnsBySituation(t *testing.T) {
	for _, available := range [][]duel.Weapon{weapons("blaster", "bfg", "shotgun"), weapons("shotgun", "blaster", "bfg")} {
		act := seat(t, duelagent.Learner, nil)
		v := &duel.View{Available: available, Held: available[0], EnemyInSight: true}
		right := 0
		for v.Tick = 1; v.Tick <= 2000; v.Tick++ {
			far := v.Tick / 100 % 2
			v.EnemyDistance = 100 + 600*far
			v.Held = act(v)
			v.Injuries = []duel.Injury{{Estimate: 2, Victim: duel.Enemy, Weapon: v.Held}, {Estimate: 50, Victim: duel.Self}}
			switch v.Held {
			case available[far]:
				v.Injuries[0].Estimate = 10
				right += v.Tick / 1001
			case available[2]:
				v.Injuries[0].Estimate, v.Injuries[1].Weapon = 40, v.Held
			}
		}
		if right < 900 {
			t.Errorf("among %v it holds the best weapon for %d of the last 1000 ticks", available, right)
		}
	}
}
