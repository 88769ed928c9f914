package ctfagent_test

import (
	"testing"

	"sweep/sim"
	"sweep/sim/simtest"
)

var extremeSettings = []string{
	"board_size=3 walls=3 start=random",
	"board_size=3 major.vision=7 major.reach=7 major.diagonal_reach=7 turn_limit=1",
	"ammo=0 shields=0 turn_limit=1000000",
	"ammo=1000 shields=1000 major.vision=1 lieutenant.vision=1 private.vision=1 flag_holder=major",
	"board_size=64 walls=1365 start=random turn_limit=3",
	"board_size=16 walls=20 turn_limit=10 major.vision=7 major.reach=7 major.diagonal_reach=7" +
		" private.vision=7 private.reach=7 private.diagonal_reach=7",
}

func TestContract(t *testing.T) {
	options := simtest.Options{NoAlloc: true, Games: 12}
	for _, settings := range extremeSettings {
		options.Settings = append(options.Settings, values(settings))
	}
	simtest.Run(t, game, options)
}

func TestStrength(t *testing.T) {
	if rate := play(t, open(t, "", "hunter", "textbook"), 5000).winRate(); rate < 0.75 {
		t.Errorf("hunter wins %.3f against textbook, want at least 0.75", rate)
	}
	if rate := play(t, open(t, "", "textbook", "sentinel"), 5000).winRate(); rate > 0.45 {
		t.Errorf("textbook wins %.3f against sentinel, want at most 0.45", rate)
	}
}

// A parameter is worth sweeping only if both of its limits can be played and
// give different games.
func TestEveryParameterMatters(t *testing.T) {
	for _, policy := range game.Policies {
		for _, param := range policy.Params {
			at := func(limit float64) tally {
				agents := []string{"textbook", "textbook"}
				for side := range agents {
					if policy.Sides.Has(side) {
						agents[side] = policy.Name + " " + param.Name + "=" + sim.NumberValue(limit).String()
					}
				}
				return play(t, open(t, "walls=8", agents[0], agents[1]), 100)
			}
			if at(param.Min) == at(param.Max) {
				t.Errorf("%s's %s changes nothing", policy.Name, param.Name)
			}
		}
	}
}
