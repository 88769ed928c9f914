package program

import (
	"fmt"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

func TestPlacesAreReadInEveryForm(t *testing.T) {
	info := &sim.Info{Sides: []sim.Side{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "empty"}}, Ends: []string{experiment.DefaultEnd}}
	for line, want := range map[string]string{
		`{"winners": ["b"], "places": {"a": 2, "b": 1, "c": 2}}`: "[2 1 2] won by 010",
		`{"places": {"c": 1, "a": 2.0, "b": null}}`:              "[2 0 1] won by 100",
		`{"places": [3, 1, 1]}`:                                  "[3 1 1] won by 110",
		`{"places": ["c", ["a", "b"]]}`:                          "[2 2 1] won by 100",
		`places=b,c,a`:                                           "[3 1 2] won by 010",
		`winner=a places=1,3,2`:                                  "[1 3 2] won by 001",
		`{"winner": "a", "places": null}`:                        "[0 0 0] won by 001",
		`{"winner": "a", "places": []}`:                          "[0 0 0] won by 001",
		`{"places": [0, 1, 2]}`:                                  "puts a at 0; a place is a whole number from 1",
		`{"places": [1, 2]}`:                                     "a number for each of",
		`{"places": ["a", "a"]}`:                                 `has "a" twice`,
		`{"places": {"empty": 1}}`:                               `has "empty"; the sides in this game are`,
		`winner=a places=3,2,1`:                                  "has no winner first",
	} {
		fields := parsePrinted([]byte(line))
		result, err := (&resultReader{game: &experiment.ExternalGame{Info: *info, Ranked: true}, seated: 0b111}).read(fields.asAnswer(info, 0b111))
		got := fmt.Sprintf("%v won by %03b", []int{result.Places.Of(0), result.Places.Of(1), result.Places.Of(2)}, result.Winners)
		if err != nil {
			got = err.Error()
		}
		if !fields.isResult(info) || !strings.Contains(got, want) {
			t.Errorf("%s gives %q, not %q", line, got, want)
		}
	}
}

// Protocol 1 has always let a result carry fields of the game's own.
func TestPlacesBesideWinnersAreReadOnlyInALeague(t *testing.T) {
	game := &experiment.ExternalGame{Info: sim.Info{Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"x"}}}
	for fields, want := range map[string]sim.Sides{
		`"winners":["a"],"places":3`:                0b01,
		`"winners":["a"],"places":["Paris","Rome"]`: 0b01,
		`"winners":["b"],"places":{"a":0,"b":12}`:   0b10,
		`"winners":["a"],"places":[2,1]`:            0b01,
		`"winners":[],"places":[2,1]`:               0,
		`"places":[2,1]`:                            0b10,
	} {
		line := `{"id":1,"end":"x",` + fields + "}"
		for _, game.Ranked = range []bool{false, true} {
			played, err := NewTable(scripted(line+"\n", AsGame), game, nil, []Seat{{Policy: "p"}, {Policy: "p"}}, nil).Play(sim.Deal{Game: 1}, nil)
			once, onceErr := (&resultReader{game: game, seated: 0b11}).read(parsePrinted([]byte(line)).asAnswer(&game.Info, 0b11))
			if played != once || (err == nil) != (onceErr == nil) {
				t.Errorf("%s gives %v, %v, but run once %v, %v", line, played, err, once, onceErr)
			}
			if !game.Ranked && (err != nil || played.Winners != want) {
				t.Errorf("%s gives %v, %v", line, played, err)
			}
			if game.Ranked && err == nil && played.Places == 0 {
				t.Errorf("a league ignores the places of %s", line)
			}
		}
	}
}
