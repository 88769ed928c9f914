package roster_test

import (
	"math"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/cmd/sweep/internal/testkit/decks"
)

func TestTheMatrixEndsInTheField(t *testing.T) {
	a := decks.NewBench(t).Play("run", games+uneven)
	m := a.Figures[0].Data.(*answer.Matrix)
	for _, row := range rowsOf(t, a, roster.RosterFile) {
		last := m.Panels[0].Entries[3*slices.Index(m.Rows, row["name"])+2]
		if m.Columns[last.X] != "the field" || math.Abs(last.Value-number(row, "score")) > 1e-4 {
			t.Errorf("the last tile of %v is %+v", row, last)
		}
	}
}

func TestTheMatrixIsColouredOnlyByAGoalThatAllPairsShare(t *testing.T) {
	for goals, want := range map[string]bool{"": false, band: true, field: false, band + "goals.'oak v elm' = { min = 0.6 }": false} {
		m := decks.NewBench(t).Play("run", "games_per_cell = 10\n"+equal+goals).Figures[0].Data.(*answer.Matrix)
		if (m.Goal != nil) != want {
			t.Errorf("with %q the goal is %+v", goals, m.Goal)
		}
	}
}
