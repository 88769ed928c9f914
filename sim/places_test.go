package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"sweep/sim"
)

func TestPlacesDecideTheWinnersAndAreChecked(t *testing.T) {
	for _, c := range []struct {
		places  []int
		winners sim.Sides
		want    string
	}{
		{[]int{2, 1, 3}, 0, "won by 010"},
		{[]int{8, 8, 0}, 0, "won by 011"},
		{[]int{1, 2, 3}, 0b101, "won by 101"},
		{[]int{3, 2, 1}, 0b001, "to none of its Winners"},
		{[]int{1, 2, 3, 4}, 0, "a place to side 3, and no such side is playing"},
		{[]int{9}, 0, "places run from 1 to 8"},
	} {
		game := sim.Game[int, int]{
			Info:  sim.Info{Name: "race", Sides: []sim.Side{{Name: "a"}, {Name: "b"}, {Name: "c"}}, Ends: []string{"over"}},
			Moves: func(_ *int, moves []int) []int { return append(moves, 0) },
			New: func(sim.Values) (sim.Loop[int, int], error) {
				return func(*sim.Play[int, int]) sim.Result {
					result := sim.Result{Winners: c.winners}
					for side, place := range c.places {
						if place > 0 {
							result.Places.Set(side, place)
						}
					}
					return result
				}, nil
			},
		}
		random := sim.Entrant{Policy: "random"}
		match, err := sim.Bind(game).Open(nil, random, random, random)
		if err != nil {
			t.Fatal(err)
		}
		result, err := match.Play(sim.Deal{Game: 1}, nil)
		got := fmt.Sprintf("won by %03b", result.Winners)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v gives %q, not %q", c.places, got, c.want)
		}
	}
}
