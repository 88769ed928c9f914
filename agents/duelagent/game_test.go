package duelagent_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"sweep/sim"
	"sweep/sim/duel"
	"sweep/sim/simtest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// atLimits sets each numeric parameter to one of its limits.
func atLimits(params []sim.Param, high func() bool) sim.Values {
	values := sim.Values{}
	for _, p := range params {
		if p.Kind == sim.KindInt || p.Kind == sim.KindNumber {
			if values[p.Name] = sim.NumberValue(p.Min); high() {
				values[p.Name] = sim.NumberValue(p.Max)
			}
		}
	}
	return values
}

func TestContract(t *testing.T) {
	highest := atLimits(duel.Game.Params, func() bool { return true })
	highest["turn_limit"], highest["board_size"] = sim.IntValue(40), sim.IntValue(5)
	simtest.Run(t, game, simtest.Options{NoAlloc: true, Games: 5, Settings: []sim.Values{
		atLimits(duel.Game.Params, func() bool { return false }),
		highest,
		{"map": sim.TextValue("corridors"), "board_size": sim.IntValue(60), "turn_limit": sim.IntValue(40)},
		{"map": sim.TextValue("corridors"), "board_size": sim.IntValue(6), "ammo": sim.NumberValue(0.02), "health": sim.IntValue(600)},
		{"map": sim.TextValue("open"), "scramble": sim.BoolValue(true), "loadout": sim.IntValue(3), "health": sim.IntValue(300)},
	}})
}

// TestMetricsAddUpAtTheLimits mixes the limits of every parameter, the policies'
// too. An overflow would break a sum or make a metric negative.
func TestMetricsAddUpAtTheLimits(t *testing.T) {
	var r sim.Rand
	coin := func() bool { return r.IntN(2) == 0 }
	entrant := func() sim.Entrant {
		p := game.Policies[r.IntN(len(game.Policies))]
		return sim.Entrant{Policy: p.Name, Params: atLimits(p.Params, coin)}
	}
	for i := range 300 {
		settings := atLimits(duel.Game.Params, coin)
		settings["turn_limit"], settings["map"], settings["scramble"] = sim.IntValue(250), sim.TextValue(layouts[i%3]), sim.BoolValue(coin())
		play(t, settings, entrant(), entrant(), 1, func(result sim.Result, metrics []int64) {
			get := func(name string) int64 { return metrics[game.Info.MetricIndex(name)] }
			var ticks, damage int64
			for _, name := range duel.Names() {
				ticks, damage = ticks+get(name+"_ticks"), damage+get(name+"_damage")
			}
			health := int64(settings.Int("health"))
			redDied, blueDied := get("blue_damage")+get("red_self_damage") >= health, get("red_damage")+get("blue_self_damage") >= health
			if ticks != 2*get("turns") || damage != get("red_damage")+get("blue_damage") || damage < 0 ||
				result.Winners.Has(0) != (blueDied && !redDied) || result.Winners.Has(1) != (redDied && !blueDied) {
				t.Fatalf("at %v: %+v with metrics %v", settings, result, metrics)
			}
		})
	}
}

func TestABotMayAskForAWeaponThatItLacks(t *testing.T) {
	for answer, want := range map[string]error{`"bfg"`: nil, `"plasma"`: sim.ErrMalformed, `3`: sim.ErrMalformed} {
		var view json.RawMessage
		bot := sim.Entrant{Remote: func(turn *sim.Turn) (json.RawMessage, error) {
			view, _ = turn.JSON()
			return json.RawMessage(answer), nil
		}}
		m, err := game.Open(sim.Values{"loadout": sim.IntValue(1), "turn_limit": sim.IntValue(2)}, bot, favourite("bfg"))
		if err != nil {
			t.Fatal(err)
		}
		_, err = m.Play(sim.Deal{Game: 1}, nil)
		if !errors.Is(err, want) || strings.Contains(string(view), `"refused":true`) != (want == nil) {
			t.Errorf("%s: the error is %v, want %v; the last view is %s", answer, err, want, view)
		}
	}
}

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("%s differs; if the rules or a policy were meant to change, run with -update. Got:\n%s", path, got)
	}
}

func TestGoldenTranscript(t *testing.T) {
	settings := sim.Values{"board_size": sim.IntValue(7), "health": sim.IntValue(150)}
	m, err := game.Open(settings, sim.Entrant{Policy: "voting"}, favourite("rocket_launcher"))
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	var last string
	_, err = m.Play(sim.Deal{Seed: 1, Game: 1}, func(f sim.Frame) {
		if err := json.NewEncoder(&got).Encode(f.Event); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&got, "  all: %s\n  red: %s\n", f.Show(sim.Everyone).Caption, f.Show(0).Caption)
		last = f.Show(sim.Everyone).Text
	})
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "testdata/transcript.txt", got.String()+last)
}

// TestGoldenTotals pins the random streams and the arithmetic on every machine.
func TestGoldenTotals(t *testing.T) {
	var got strings.Builder
	for i, red := range game.Policies {
		blue := game.Policies[(i+1)%len(game.Policies)]
		for _, layout := range layouts {
			settings := on(layout)
			if red.Name == "learner" {
				settings["scramble"], settings["loadout"] = sim.BoolValue(true), sim.IntValue(6)
			}
			wins, totals := 0, make([]int64, len(game.Info.Metrics))
			play(t, settings, sim.Entrant{Policy: red.Name}, sim.Entrant{Policy: blue.Name}, 50, func(r sim.Result, metrics []int64) {
				if r.Winners.Has(0) {
					wins++
				}
				for i, n := range metrics {
					totals[i] += n
				}
			})
			fmt.Fprintln(&got, red.Name, blue.Name, layout, wins, totals)
		}
	}
	golden(t, "testdata/totals.txt", got.String())
}
