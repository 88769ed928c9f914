package words

import "testing"

func TestSuggestions(t *testing.T) {
	choices := []string{"shields", "ammo", "größe", "games_per_cell"}
	for typed, want := range map[string]string{"sheilds": "shields", "AMO": "ammo", "grösse": "größe", "games": "games_per_cell", "walls": "", "x": ""} {
		if got := Nearest(typed, choices); got != want {
			t.Errorf("%s suggests %q, want %q", typed, got, want)
		}
	}
}
