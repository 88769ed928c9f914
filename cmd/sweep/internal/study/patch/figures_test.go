package patch_test

import (
	"math"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
)

func TestThePictureSaysWhatChangedAndWhetherItIsProved(t *testing.T) {
	f := play(t, spoiled, usual).Figures[0]
	said := f.Title + " " + strings.Join(f.Details, " ")
	if !f.Guarantee.Together || strings.Count(said, " from ") != 2 || !strings.Contains(said, "is proved") || strings.Contains(said, "not proved") {
		t.Errorf("%s says %q, with the guarantee %+v", f.Name, said, f.Guarantee)
	}
	f = play(t, strongOak, duo+budget+"goals.turns = { max = 1 }").Figures[0]
	if !strings.Contains(f.Title, "not proved") || strings.Contains(strings.Join(f.Details, " "), "is proved") {
		t.Errorf("out of reach, %q says %q", f.Title, f.Details)
	}
}

func TestThePictureOfEverySidesScoreNamesNoOneSide(t *testing.T) {
	f := play(t, strongOak, "game = 'melee'\n"+sheet+budget+"goals.score = { min = 0.28, max = 0.38 }").Figures[0]
	if forest := f.Data.(*answer.Forest); forest.Axis != "score" || len(forest.Panels[0].Rows) != 3 {
		t.Errorf("its axis is %q, and its rows are %+v", forest.Axis, forest.Panels[0].Rows)
	}
}

func TestEachGoalIsDrawnFromWhereItWas(t *testing.T) {
	a := play(t, strongOak, duo+budget+"goals.score = { min = 0.45, max = 0.55 }\ngoals.turns = { min = 26 }")
	for i, want := range rowsOf(t, a, "goals.csv") {
		f := a.Figures[i]
		row := f.Data.(*answer.Forest).Panels[0].Rows[0]
		if f.Name != "goal_"+want["goal"] || math.Abs(*row.Before-number(want["before"]))+math.Abs(row.Value-number(want["value"])) > 1e-3 {
			t.Errorf("%s goes from %v to %v, but its row is %v", f.Name, *row.Before, row.Value, want)
		}
	}
}
