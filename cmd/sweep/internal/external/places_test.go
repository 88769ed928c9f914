package external

import (
	"fmt"
	"strings"
	"testing"

	"sweep/sim"
)

func TestPlacesAreReadInEveryForm(t *testing.T) {
	info := &sim.Info{Sides: []sim.Side{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "empty"}}, Ends: []string{DefaultEnd}}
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
		result, err := fields.read(info, 0b111, nil)
		got := fmt.Sprintf("%v won by %03b", []int{result.Places.Of(0), result.Places.Of(1), result.Places.Of(2)}, result.Winners)
		if err != nil {
			got = err.Error()
		}
		if !fields.isResult(info) || !strings.Contains(got, want) {
			t.Errorf("%s gives %q, not %q", line, got, want)
		}
	}
}
