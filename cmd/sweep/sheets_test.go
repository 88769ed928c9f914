package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"sweep/cmd/sweep/internal/testkit"
)

// sheetGame reports the sum of the powers that it is given, and how many settings it was sent.
// Run once for each game, it reads the costs from its copy of a CSV file with semicolons.
const sheetGame = `import json, sys
if len(sys.argv) > 1:
    rows = [line.split(";") for line in open(sys.argv[1], encoding="utf-8-sig").read().splitlines()[1:]]
    print("winner=a total=%s sent=0" % sum(float(row[1].replace(",", ".")) for row in rows))
    sys.exit()
for line in sys.stdin:
    message, answer = json.loads(line), {}
    if message["type"] == "hello":
        rows, name = message["sheets"]["cards"], message["sheet_names"]["cards"]
    else:
        total = sum(message["settings"].get(row[name] + ".power", row["power"]) or 0 for row in rows)
        answer = {"winners": ["a"], "end": "done", "metrics": {"total": total, "sent": len(message["settings"])}}
    print(json.dumps({"id": message["id"], **answer}), flush=True)
`

const sheetExperiment = `game = "external"
games_per_cell = 4
[external]
command = ["python3", "game.py"]
sides = ["a", "b"]
ends = ["done"]
metrics = ["total", "sent"]
reuse = "folder"
[sheets.cards]
file = "cards.csv"
`

const sheetCards = "card,power,cost,notes\nFire Imp,1,1,\nogre,2.5,3,\"big, slow\"\nwisp,,2,\n"

// A sheetFolder has x.toml, its program and its sheet.
type sheetFolder struct {
	t        *testing.T
	dir, out string
}

func newSheetFolder(t *testing.T, experiment, cards string) sheetFolder {
	needPython(t)
	f := sheetFolder{t: t, dir: t.TempDir(), out: t.TempDir()}
	writeFile(t, f.dir, "x.toml", experiment)
	writeFile(t, f.dir, "game.py", sheetGame)
	writeFile(t, f.dir, "cards.csv", cards)
	return f
}

func (f sheetFolder) ask(command string, flags ...string) output {
	return sweep(append([]string{command, filepath.Join(f.dir, "x.toml"), "--out", f.out, "--no-plots", "--workers", "1"}, flags...)...)
}

// has wants a column of summary.csv to hold some values, which have spaces between them.
func (f sheetFolder) has(column, want string) {
	f.t.Helper()
	_, rows := testkit.ReadCSV(f.t, readFile(f.t, f.out, "summary.csv"))
	var got []string
	for _, row := range rows {
		got = append(got, row[column])
	}
	if strings.Join(got, " ") != want {
		f.t.Errorf("%s is %v, want %s", column, got, want)
	}
}

func TestAProgramGetsASheetsRowsAndThenOnlyWhatDiffers(t *testing.T) {
	f := newSheetFolder(t, "where = 'fire_imp.power < ogre.cost'\n"+sheetExperiment, sheetCards)
	o := f.ask("run", "--set", "fire_imp.power=[1, 2, 3]").want(t, 0)
	f.has("fire_imp.power", "1 2")
	f.has("total_max", "3.5 4.5")
	f.has("sent_max", "0 1")
	if strings.Contains(o.stderr, "no key of the file") {
		t.Error(o.stderr)
	}
	sweep("replay", f.out, "--cell", "2", "--game", "1").want(t, 0)
}

func TestOnlyAnEditToASheetRetiresItsGames(t *testing.T) {
	f := newSheetFolder(t, sheetExperiment, sheetCards)
	f.ask("run").want(t, 0)
	writeFile(t, f.dir, "cards.csv", "\ufeffCards;;;\r\ncard;power;cost;notes\r\nFire Imp ;1;1;\r\n;;;\r\nogre;2,50;3;big, slow\r\nwisp;;2;\r\n")
	for _, name := range []string{"cards.patched.csv", ".~lock.cards.csv#", "~$cards.csv"} {
		writeFile(t, f.dir, name, "anything")
	}
	sweep("replay", f.out, "--cell", "1", "--game", "1").want(t, 0)
	f.ask("run").want(t, 0, "Played no games")

	writeFile(t, f.dir, "cards.csv", strings.Replace(sheetCards, "2.5", "4", 1))
	sweep("replay", f.out, "--cell", "1", "--game", "1").want(t, 2, "has changed (cards.csv)")
	f.ask("run").want(t, 0)
	f.has("total_max", "5")
	sweep("log", f.out).want(t, 0).prints(t, "ogre.power: 2.5 → 4")
	sweep("diff", f.out).want(t, 0).prints(t, "ogre.power: 2.5 → 4")
}

func TestASheetThatAProgramIsSaidNotToReadStillCounts(t *testing.T) {
	f := newSheetFolder(t, strings.Replace(sheetExperiment, `"folder"`, `"files"`, 1), sheetCards)
	f.ask("run").want(t, 0)
	writeFile(t, f.dir, "cards.csv", strings.Replace(sheetCards, "2.5", "4", 1))
	sweep("replay", f.out, "--cell", "1", "--game", "1").want(t, 0)
	f.ask("run").want(t, 0)
	f.has("total_max", "5")
}

func TestAGameThatIsRunOnceGetsACopyWithTheChanges(t *testing.T) {
	const cards = "card;power\r\nimp;1\r\nogre;2,5\r\n"
	f := newSheetFolder(t, strings.Replace(sheetExperiment, `"game.py"]`, `"game.py", "{cards}"]`+"\nprotocol = 'once'\nchance = false", 1), cards)
	f.ask("run", "--games", "1", "--set", "imp.power=[1, 1.25]").want(t, 0)
	f.has("total_max", "3.5 3.75")
	if readFile(t, f.dir, "cards.csv") != cards {
		t.Error("the sheet itself was written")
	}
	f.ask("run", "--set", `external.command=["python3", "game.py"]`).want(t, 2, "no {cards}")
}

func saveWorkbook(t *testing.T, path string, rows ...[]any) {
	book := excelize.NewFile()
	for r, row := range rows {
		for c, value := range row {
			name, _ := excelize.CoordinatesToCellName(c+1, r+1)
			err := book.SetCellValue("Sheet1", name, value)
			if text, _ := value.(string); strings.HasPrefix(text, "=") {
				_ = book.SetCellValue("Sheet1", name, nil)
				err = book.SetCellFormula("Sheet1", name, text[1:])
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := book.SaveAs(path); err != nil {
		t.Fatal(err)
	}
}

func TestAFormulaFollowsTheNumbersThatItReads(t *testing.T) {
	f := newSheetFolder(t, strings.Replace(sheetExperiment, ".csv", ".xlsx", 1), "")
	saveWorkbook(t, filepath.Join(f.dir, "cards.xlsx"), []any{"card", "cost", "power"}, []any{"imp", 2, "=12/B2"}, []any{"ogre", 3, "=C2+B3"})
	f.ask("run", "--set", "imp.cost=[2, 4]").want(t, 0)
	f.has("total_max", "15 9")
	f.has("sent_max", "0 3")
	sweep("replay", f.out, "--cell", "2", "--game", "1").want(t, 0)
	f.ask("run", "--set", "imp.cost=0").want(t, 2, `tab "Sheet1", row 2: column "power"`, "#DIV/0!")
	f.ask("run", "--set", "imp.power=1").want(t, 2, "this is a formula")
}

func TestAGameInGoTakesTheNumbersThatItDeclares(t *testing.T) {
	const grid = "game = 'ctf'\ngames_per_cell = 200\n[grid]\nprivate.shields = [0, 3]\n"
	f := newSheetFolder(t, grid+"major.ammo = 1\nmajor.shields = 0\nprivate.ammo = 5\n", "Rank,Ammo,Shields,Price\nMajor,1,0,7\nPrivate,5,1,2\n")
	f.ask("run").want(t, 0)
	before := readFile(t, f.out, "summary.csv")
	writeFile(t, f.dir, "x.toml", grid+"[sheets.ranks]\nfile = 'cards.csv'\n")
	f.ask("run").want(t, 0, "Played no games", "no parameter for 2 numbers")
	_, rows := testkit.ReadCSV(t, before)
	f.has("wins", rows[0]["wins"]+" "+rows[1]["wins"])

	remove(t, f.dir, "cards.csv")
	sweep("replay", f.out, "--cell", "2", "--game", "1").want(t, 0)
}

func TestTuneSearchesWhatVariesAndItsAnswerRunsFromAnywhere(t *testing.T) {
	f := newSheetFolder(t, sheetExperiment+"vary = { power = 2 }\nmax = 4\nlocked = ['fire imp']\n[tune]\nmaximize = 'total'\n", sheetCards)
	f.ask("tune", "--games", "2000").want(t, 0)
	if tuned := readFile(t, f.out, "tuned.toml"); !strings.Contains(tuned, "3.5") || strings.Contains(tuned, "Imp") {
		t.Error(tuned)
	}
	again := t.TempDir()
	sweep("run", filepath.Join(f.out, "tuned.toml"), "--out", again, "--no-plots").want(t, 0)
	sheetFolder{t: t, out: again}.has("total_max", "4.5")
}

func TestTuneStartsFromTheSheetAndCountsItsLockedNumbersInATotal(t *testing.T) {
	f := newSheetFolder(t, sheetExperiment+"vary = { power = 2, cost = 2 }\nlocked = ['wisp']\n[tune]\nmaximize = 'total'\nkeep = 1\n"+
		"total = { keys = ['fire_imp.cost', 'ogre.cost', 'wisp.cost'], sum = 6 }", sheetCards)
	f.ask("tune", "--games", "400").want(t, 0).prints(t, "At today's setting, #2, the mean total is about 3.5")
	_, rows := testkit.ReadCSV(t, readFile(t, f.out, "trials.csv"))
	for _, row := range rows {
		if costs := row["Fire Imp.cost"] + row["ogre.cost"]; !strings.Contains("04 13 22 31", costs) || len(costs) != 2 {
			t.Errorf("it played %v", row)
		}
	}
}

func TestShardsOfASheetThatHasChangedAreNotMerged(t *testing.T) {
	f := newSheetFolder(t, "game = 'ctf'\ngames_per_cell = 10\n[sheets.ranks]\nfile = 'cards.csv'\n", "rank,ammo\nmajor,1\n")
	f.ask("run", "--shard", "1/1").want(t, 0)
	writeFile(t, f.dir, "cards.csv", "rank,ammo\nmajor,2\n")
	sweep("merge", "--out", t.TempDir(), f.out).want(t, 2, "cards.csv has changed since the shards ran")
}

func TestTheExampleSheetsHaveTheGamesOwnNumbers(t *testing.T) {
	for name, game := range map[string]string{"ranks": "ctf", "weapons": "duel"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file, out := filepath.Join(projectRoot, "configs", "sheets", name+".toml"), t.TempDir()
			text, _ := os.ReadFile(file)
			head, rest, _ := strings.Cut(string(text), "[sheets.")
			_, rest, _ = strings.Cut(rest, "\n\n")
			rest = strings.Replace(rest, "[roster]", `[roster]
names = ["blaster", "shotgun", "super_shotgun", "machinegun", "chaingun", "grenade_launcher", "rocket_launcher", "hyperblaster", "railgun", "bfg"]`, 1)
			sweep("run", writeFile(t, t.TempDir(), game+".toml", head+rest), "--games", "2", "--out", out, "--no-plots").want(t, 0)
			sweep("run", file, "--games", "2", "--out", out, "--no-plots").want(t, 0, "Played no games")
		})
	}
}

// In this game the deck whose cards have the most power wins.
const sheetRulesPython = `class Game:
    chance = False
    def start(self, setup, rng):
        decks = [setup.settings[side + ".deck"] for side in setup.sides]
        self.power = [sum(c["power"] for c in setup.sheets["cards"] if c["deck"] == deck) for deck in decks]
        self.over = False
    def mover(self): return 0
    def moves(self, side): return ["show"]
    def apply(self, move, rng): self.over = True
    def result(self): return [self.power.index(max(self.power))] if self.over else None
`

const sheetRulesJavaScript = `export class Game {
  static chance = false;
  start(setup) {
    const cards = (side) => setup.sheets.cards.filter((c) => c.deck === setup.settings[side + ".deck"]);
    this.power = setup.sides.map((side) => cards(side).reduce((sum, c) => sum + c.power, 0));
    this.over = false;
  }
  mover() { return 0; }
  moves() { return ["show"]; }
  apply() { this.over = true; }
  result() { return this.over ? [this.power.indexOf(Math.max(...this.power))] : null; }
}
`

func TestRulesGetTheSheetWithItsChangesAndARosterItsOwners(t *testing.T) {
	for file, rules := range map[string]string{"rules.py": sheetRulesPython, "rules.mjs": sheetRulesJavaScript} {
		t.Run(file, func(t *testing.T) {
			if _, err := exec.LookPath("node"); err != nil && file == "rules.mjs" {
				t.Skip("node is not installed")
			}
			f := newSheetFolder(t, "game = 'external'\ngames_per_cell = 2\n[external]\nrules = '"+file+"'\nsides = ['first', 'second']\n"+
				"[sheets.cards]\nfile = 'cards.csv'\nowner = 'deck'\n[roster]\nkey = 'deck'\n",
				"card,deck,power\nFire Imp,fire,1\nogre,fire,2\neel,water,4\n")
			writeFile(t, f.dir, file, rules)
			f.ask("run", "--set", "fire_imp.power=[1, 3]").want(t, 0)
			f.has("first.deck", "fire water fire water")
			f.has("wins", "0 2 2 0")
		})
	}
}
