//go:build full

package patch_test

import (
	"fmt"
	"testing"
)

// Oak leads elm by 5.2 points that only whole heroes can offset, and the pawns are locked. So what the
// search finds is mostly just out of band, and a proof of that is wrong.
func TestAProofIsWrongNoMoreOftenThanTheConfidenceAllows(t *testing.T) {
	const file = `game = 'cards'
confidence = 0.8
sheets.cards = { file = 'cards.csv', owner = 'deck', vary.power = 2, locked = ['oak_pawn', 'elm_pawn', 'ash_pawn'] }
roster.key = 'deck'
grid = { oak_edge = 2.6, elm_edge = -2.6 }
goals.matchup = { min = 0.45, max = 0.55 }
patch.budget = 40_000
`
	const seeds = 50
	edges := map[string]float64{"oak": 2.6, "elm": -2.6}
	for name, sheet := range map[string]string{"right": strongOak, "wrong": cards("oak_hero,elm,5,1", "elm_hero,ash,3,1")} {
		wrong, tempted := 0, 0
		for seed := range seeds {
			a := play(t, sheet, fmt.Sprintln(file, "seed =", seed))
			gap := widestGap(t, a, edges)
			if gap > 5 && a.CheckFailure() == "" {
				wrong++
			}
			if gap > 5 && gap < 6 {
				tempted++
			}
		}
		t.Logf("%s owners: %d of %d patches are just out of band, and %d proofs are wrong", name, tempted, seeds, wrong)
		if wrong > seeds/5 || name == "right" && tempted < seeds/2 {
			t.Errorf("%s owners: %d of %d proofs are wrong, and %d patches were close", name, wrong, seeds, tempted)
		}
	}
}
