package battleship

import (
	"encoding/json"
	"strconv"
	"testing"

	"sweep/sim"
)

// settings takes names and values in turn. A board_size or ammo is a number.
func settings(pairs ...string) sim.Values {
	values := sim.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values[pairs[i]] = sim.TextValue(pairs[i+1])
		if pairs[i] == "board_size" || pairs[i] == "ammo" {
			n, _ := strconv.Atoi(pairs[i+1])
			values[pairs[i]] = sim.IntValue(n)
		}
	}
	return values
}

// open seats a function on each side. A nil one leaves that side to play at random.
func open(t testing.TB, values sim.Values, shoot, place func(*View) Move) *sim.Match {
	t.Helper()
	var policies []sim.Policy[View, Move]
	entrants := []sim.Entrant{{Policy: "random"}, {Policy: "random"}}
	for side, act := range []func(*View) Move{shoot, place} {
		if act != nil {
			entrants[side].Policy = "test"
			policies = append(policies, sim.Policy[View, Move]{
				Name: "test", Sides: []string{Game.Sides[side].Name}, Source: source,
				New: func(sim.Seat) (sim.Agent[View, Move], error) { return sim.Agent[View, Move]{Act: act}, nil },
			})
		}
	}
	m, err := sim.Bind(Game, policies...).Open(values, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// script returns a shooter that fires at the squares in turn.
func script(squares ...Square) func(*View) Move {
	return func(v *View) Move { return Move{At: squares[v.Shots()]} }
}

func play(t testing.TB, m *sim.Match, record func(sim.Frame)) sim.Result {
	t.Helper()
	result, err := m.Play(sim.Deal{Seed: 1, Game: 1}, record)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func toJSON[T any](t testing.TB, v T) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// randomFleet returns up to most ships, which need not fit.
func randomFleet(rand *sim.Rand, size, most int) []int {
	fleet, longest := make([]int, 1+rand.IntN(most)), 1+rand.IntN(size)
	for i := range fleet {
		fleet[i] = 1 + rand.IntN(longest)
	}
	fleet, _ = parseFleet(spellFleet(fleet), size)
	return fleet
}
