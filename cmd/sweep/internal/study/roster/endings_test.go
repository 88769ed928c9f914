package roster_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// In joust, the deck lance wins only by a blow, and the deck shield only on time. Any other wins
// either way. A third of the games are drawn on time.
func joust(t *testing.T, file string) *answer.Answer {
	info := sim.Info{
		Name: "joust", Sides: []sim.Side{{Name: "red"}, {Name: "blue"}}, Ends: []string{"blow", "time"},
		Params: []sim.Param{sim.Text("red.deck", "", ""), sim.Text("blue.deck", "", "")},
	}
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: []*sim.Binding{sim.Bind(sim.Game[int, int]{
		Info: info, Source: fstest.MapFS{}, Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
		New: func(v sim.Values) (sim.Loop[int, int], error) {
			decks := []string{v["red.deck"].String(), v["blue.deck"].String()}
			return func(p *sim.Play[int, int]) sim.Result {
				winner := p.Rand.IntN(3)
				if winner == len(decks) {
					return sim.Result{End: 1}
				}
				end := slices.Index([]string{"lance", "shield"}, decks[winner])
				if end < 0 {
					end = p.Rand.IntN(2)
				}
				return sim.Result{Winners: sim.Only(winner), End: end}
			}, nil
		},
	})}}
	return b.Play("run", "game = 'joust'\ngames_per_cell = 300\n"+file)
}

func TestEndingsAreCountedByWinner(t *testing.T) {
	rows := rowsOf(t, joust(t, "roster = { key = 'deck', names = ['lance', 'shield', 'mace'], mirrors = true }"), overview.EndingsFile)
	lance, shield, mace := rows[0], rows[1], rows[2]
	if lance["end_time"] != "0" || shield["end_blow"] != "0" || number(mace, "end_blow") < 150 || number(mace, "end_time") < 150 {
		t.Errorf("the rows are %v", rows)
	}
	for _, row := range rows { // a third of 1,200 games, since the mirrors are left out
		if wins := number(row, "wins"); wins < 330 || wins > 470 {
			t.Errorf("the row is %v", row)
		}
	}

	a := joust(t, "grid.red.deck = 'lance'")
	rows = rowsOf(t, a, overview.EndingsFile)
	cell := rowsOf(t, a, "summary.csv")[0]
	if column(rows, "winner") != "red blue" || rows[0]["end_blow"] != cell["wins_red"] || rows[1]["wins"] != cell["wins_blue"] {
		t.Errorf("the rows are %v, for the cell %v", rows, cell)
	}

	a = joust(t, "grid = { red.deck = 'lance', blue.deck = 'shield' }")
	if a.Tables[0].File != "summary.csv" || len(a.Tables) > 1 {
		t.Error("where the ending says who won, there should be no table of both")
	}
}

func TestGamesStoredWithoutTheirEndingsAreNotMiscounted(t *testing.T) {
	games := tally.Tally{Games: 3, Winners: map[uint8]int64{1: 3}, WonBy: []int64{1, 0, 2, 0}}
	if got := games.WinsByEnd(0, 2, 3); !slices.Equal(got, []int64{1, 2, 0}) {
		t.Errorf("the wins are %v", got)
	}
	games.Merge(&tally.Tally{Games: 1, Winners: map[uint8]int64{1: 1}})
	if got := games.WinsByEnd(0, 2, 3); got != nil {
		t.Errorf("the wins are %v", got)
	}
}
