//go:build full

package patch_test

import (
	"fmt"
	"testing"
)

// In each case the best patch leaves one matchup 0.2 points out of band, so every proof is wrong.
func TestAProofIsWrongNoMoreOftenThanTheConfidenceAllows(t *testing.T) {
	const seeds, file = 50, `game = 'cards'
confidence = 0.8
seed = %d
sheets.cards = { file = 'cards.csv', owner = 'deck', vary.power = 2, locked = ['oak_pawn', 'elm_pawn', 'ash_pawn', %s] }
roster.key = 'deck'
grid = { oak_edge = %v, elm_edge = %v, ash_edge = %v }
goals.matchup = { min = 0.45, max = 0.55 }
patch.budget = 40_000
`
	for _, c := range []struct {
		name, sheet, locked string
		edges               map[string]float64
	}{
		{"right owners", strongOak, "", map[string]float64{"oak": 2.6, "elm": -2.6}},
		// To the search, a point for elm's hero mends oak v elm and spoils nothing.
		{"a wrong owner", cards("elm_hero,oak,3,1"), "'oak_hero', 'ash_hero'", map[string]float64{"oak": 2, "elm": -5.2, "ash": -2.4}},
	} {
		wrong := 0
		for seed := range seeds {
			a := play(t, c.sheet, fmt.Sprintf(file, seed, c.locked, c.edges["oak"], c.edges["elm"], c.edges["ash"]))
			if gap := widestGap(t, a, c.edges); gap <= 5 {
				t.Fatalf("%s: %v is only %v points off", c.name, a.Changes, gap)
			}
			if a.CheckFailure() == "" {
				wrong++
			}
		}
		t.Logf("%s: %d of %d proofs are wrong", c.name, wrong, seeds)
		if wrong > seeds/5 {
			t.Fail()
		}
	}
}
