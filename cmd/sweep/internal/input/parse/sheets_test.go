package parse_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

const (
	cardsCSV    = "name,deck,cost,speed,edge\nimp,Fire,1,0.1,-1\norc,fire ,4,1.25,0\nelf,wood,9,,1\ncoin,,0,1,2\n"
	sheetHeader = "game = 'external'\n[external]\ncommand = ['game']\nsides = ['red', 'blue']\nends = ['done']\n[sheets.cards]\nfile = 'cards.csv'\n"
)

// readWithSheet reads an experiment file that lies beside cards.csv.
func readWithSheet(t *testing.T, text, cards string, set ...string) (*experiment.Experiment, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "cards.csv"), []byte(cards), 0o666); err != nil {
		t.Fatal(err)
	}
	source := study.Source{Path: filepath.Join(dir, "x.toml"), Text: text, Overrides: parse.Overrides{Set: set}}
	_, q, err := testkit.Load(&engine.Host{Games: testkit.Host.Games, Dir: dir}, "run", source)
	if err != nil {
		return nil, err
	}
	return q.Experiment, nil
}

func TestVaryMinMaxAndLockedGiveEachNumberItsChoices(t *testing.T) {
	e, err := readWithSheet(t, sheetHeader+`owner = "deck"
vary = { cost = 2, speed = { by = 0.25, step = 0.1 }, edge = 1 }
max = { cost = 5 }
locked = ["coin", "ORC.edge"]`, cardsCSV, "elf.edge=3")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, cell := range e.Sheets.Varied() {
		var choices []sim.Value
		for r, steps := cell.Range(), -cell.Range().Down; steps <= r.Up; steps++ {
			choices = append(choices, cell.Moved(steps, r.Step))
		}
		got = append(got, fmt.Sprint(cell.Row.Owner, " ", cell.Key, choices))
	}
	want := "Fire imp.cost[0 1 2 3]; Fire imp.speed[0 0.1 0.2 0.3]; Fire imp.edge[-2 -1 0]; " +
		"Fire orc.cost[2 3 4 5]; Fire orc.speed[1.05 1.15 1.25 1.35 1.45]; wood elf.cost[7 8 9]"
	if strings.Join(got, "; ") != want || fmt.Sprint(e.Sheets.Owners()) != "[Fire wood]" {
		t.Errorf("got %q, owned by %v", got, e.Sheets.Owners())
	}
}

func TestAnInventedCellMayChangeAnyOfTwentyThousandNumbers(t *testing.T) {
	var cards strings.Builder
	cards.WriteString("name,a,b,c,d,e,f,g,h,i,j\n")
	for i := range 2000 {
		fmt.Fprintf(&cards, "card%d,1,2,3,4,5,6,7,8,9,10\n", i)
	}
	parsed, err := readWithSheet(t, sheetHeader+"vary = { a = 1, j = 2 }", cards.String())
	if err != nil {
		t.Fatal(err)
	}
	stored, _ := parsed.Encode()
	e, err := experiment.Decode(stored)
	if err != nil {
		t.Fatal(err)
	}
	setting := e.Setting(&e.Cells[0])
	setting.Values["card1999.j"], setting.Values["card0.a"] = sim.IntValue(11), sim.IntValue(1)
	e = e.WithCells([]*experiment.Invented{{Number: 2, Setting: setting}})
	if got := fmt.Sprint(e.Scenario(&e.Cells[0]).Settings); got != "map[card1999.j:11]" || len(e.GridKeys()) != 0 || len(e.Sheets.Varied()) != 4000 {
		t.Errorf("it sends %s, and has %d keys", got, len(e.GridKeys()))
	}
	_, err = readWithSheet(t, sheetHeader, strings.NewReplacer(",j\n", ",j,k\n", "10\n", "10,11\n").Replace(cards.String()))
	if err == nil || !strings.Contains(err.Error(), "22,000 numbers, and the limit is 20,000") {
		t.Errorf("got %v", err)
	}
}

func TestACellCannotHaveARostersKey(t *testing.T) {
	_, err := readWithSheet(t, sheetHeader+"[roster]\nkey = 'cost'\nnames = ['x', 'y']", strings.Replace(cardsCSV, "orc", "Blue", 1))
	if err == nil || !strings.Contains(err.Error(), `cards.csv:3: column "cost": Blue.cost is also the roster's key`) {
		t.Errorf("got %v", err)
	}
}

func TestAFaultInASheetsTableNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"vary = { cots = 1 }":                      `has no column called "cots"; did you mean "cost"?`,
		"owner = 'dek'":                            `did you mean "deck"?`,
		"name = 'deck'":                            `cards.csv:3: column "deck": "fire" is the name of row 2 too`,
		"tab = 'Cards'":                            "has no tabs",
		"vary = { deck = 1 }":                      `cards.csv:2: column "deck": "Fire" is not a number`,
		"vary = ['cost']":                          "as in vary = { attack = 2 }",
		"vary = { speed = 0.5 }":                   "a step that fits",
		"vary = { cost = 5000 }":                   "the limit is 1000",
		"vary = { cost = 1 }\nmin = { speed = 1 }": "no column under vary",
		"vary = { cost = 1 }\nmin = 3\nmax = 2":    "this is above max",
		"locked = ['imp.cots']":                    `did you mean "imp.cost"?`,
		"[grid]\nimp.cots = 2":                     `did you mean "imp.cost"?`,
		"[grid]\nimp.cost = 'two'":                 `"two" is not allowed`,
		"[grid]\nimp.deck = 'wood'":                "is not a number, and cannot be set",
		"[grid]\nelf.speed = 1":                    "is blank",
		"owner = 'deck'\n[roster]\nkey = 'deck'\nnames = ['fire', 'wood']": `"fire" owns no row of a sheet; did you mean "Fire"?`,
		"owner = 'deck'\n[roster]\nkey = 'deck'\nnames = ['Fire', 'wod']":  `did you mean "wood"?`,
		"[grid]\ncards = 2": "call the sheet something else",
		"[sheets.seed]\nfile = 'cards.csv'\nname = 'cost'":                           "call the sheet something else",
		"[sheets.more]\nfile = 'cards.csv'":                                          "imp.deck is also a key of the sheet cards",
		"[sheets.more]\nfile = 'card.csv'":                                           "card.csv: there is no such file",
		"[agents]\nred = 'imp'\n[variants.imp]\npolicy = 'default'\nparams.cost = 1": "imp.cost is also a variant's parameter",
	} {
		if _, err := readWithSheet(t, sheetHeader+text, cardsCSV); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}
