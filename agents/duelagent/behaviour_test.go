package duelagent_test

import (
	"math"
	"testing"

	"sweep/sim"
	"sweep/sim/duel"
)

// These tests use the settings of configs/duel*.toml.

var layouts = []string{"open", "rooms", "corridors"}

func on(layout string) sim.Values { return sim.Values{"map": sim.TextValue(layout)} }

func favourite(weapon string) sim.Entrant {
	return sim.Entrant{Policy: "favourite", Params: sim.Values{"weapon": sim.TextValue(weapon)}}
}

// play calls each after every game of a cell.
func play(t *testing.T, settings sim.Values, red, blue sim.Entrant, games int, each func(sim.Result, []int64)) {
	t.Helper()
	m, err := game.Open(settings, red, blue)
	if err != nil {
		t.Fatal(err)
	}
	for i := range int64(games) {
		result, err := m.Play(sim.Deal{Seed: 1, Game: i + 1}, nil)
		if err != nil {
			t.Fatal(err)
		}
		each(result, m.Metrics)
	}
}

// score returns red's mean score and its standard error.
func score(t *testing.T, settings sim.Values, red, blue sim.Entrant, games int) (mean, stdErr float64) {
	t.Helper()
	var wins, losses float64
	play(t, settings, red, blue, games, func(r sim.Result, _ []int64) {
		if r.Winners.Has(0) {
			wins++
		} else if r.Winners.Has(1) {
			losses++
		}
	})
	n := float64(games)
	lead := (wins - losses) / n
	return (1 + lead) / 2, math.Sqrt(((wins+losses)/n-lead*lead)/n) / 2
}

func TestTheBestFavouriteDependsOnTheMap(t *testing.T) {
	t.Parallel()
	best := func(layout string) (name string) {
		most := 0.0
		for _, weapon := range duel.Names() {
			total := 0.0
			for _, rival := range duel.Names() {
				mean, _ := score(t, on(layout), favourite(weapon), favourite(rival), 30)
				total += mean
			}
			if total > most {
				name, most = weapon, total
			}
		}
		return name
	}
	inOpen, inCorridors := best("open"), best("corridors")
	// Each must also beat the other at home, which a mere tie would not.
	open, _ := score(t, on("open"), favourite(inOpen), favourite(inCorridors), 400)
	corridors, _ := score(t, on("corridors"), favourite(inCorridors), favourite(inOpen), 400)
	if inOpen == inCorridors || open < 0.7 || corridors < 0.7 {
		t.Errorf("the %s is best in the open, scoring %.2f, and the %s in corridors, scoring %.2f", inOpen, open, inCorridors, corridors)
	}
}

func TestChoosingWellWins(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		red, blue string
		scramble  bool
		games     int
		atLeast   float64
	}{
		{"voting", "random", false, 300, 0.60},
		{"learner", "random", false, 500, 0.60},
		{"learner", "voting", true, 2500, 0.55},
	} {
		for _, layout := range layouts {
			settings := on(layout)
			settings["scramble"] = sim.BoolValue(c.scramble)
			mean, stdErr := score(t, settings, sim.Entrant{Policy: c.red}, sim.Entrant{Policy: c.blue}, c.games)
			if mean-3*stdErr < c.atLeast {
				t.Errorf("%s scores %.3f ± %.3f against %s at %v; want clearly over %.2f", c.red, mean, stdErr, c.blue, settings, c.atLeast)
			}
		}
	}
}
