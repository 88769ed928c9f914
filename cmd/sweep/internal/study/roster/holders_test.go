package roster_test

import (
	"math"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/study/splits"
	"sweep/cmd/sweep/internal/testkit/decks"
)

// Each deck has a token of its own, which does nothing, however strong the deck is.
const fiveDecks = "games_per_cell = 10000\n" + decks.File + "['oak', 'elm+10', 'ash-15', 'fir', 'yew+5']\ngrid.edge = 10\n"

func TestACardIsNamedOnceAndGetsNoCreditForItsDeck(t *testing.T) {
	a := decks.NewBench(t).Play("explain", fiveDecks+"grid.dud = 3\ngrid.gem = 6")
	rows := rowsOf(t, a, splits.HoldersFile)
	if len(rows) != 2*(3+5) {
		t.Errorf("the values are %s", column(rows, "value"))
	}
	for _, row := range rows {
		if row["fact"] == "played" && row["value"] == "rock" {
			if row["share"] != "0" || row["lift"] != "" {
				t.Errorf("rock is never played, but its row is %v", row)
			}
			continue
		}
		lift := map[string]float64{"dud": -0.03, "gem": 0.06}[row["value"]]
		if number(row, "lift_low") > lift || number(row, "lift_high") < lift || math.Abs(number(row, "lift")-lift) > 0.015 {
			t.Errorf("the lift is truly %v, but the row is %v", lift, row)
		}
	}
	said := strings.Join(a.Findings, "\n")
	for _, card := range []string{"dud", "gem", "rock"} {
		if strings.Count(said, card) != 1 {
			t.Errorf("%s should be named once:\n%s", card, said)
		}
	}
}
