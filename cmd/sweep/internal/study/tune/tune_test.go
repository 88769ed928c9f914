package tune_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/testkit"
)

// In the coin game the score is the policy's rate plus the bonus, but for draws,
// whose share is the tilt. The mean payout is ten times the win rate.
const coin = "game = 'coin'\n"

type row map[string]string

func (r row) number(column string) float64 {
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func rowsOf(a *answer.Answer, file string) (rows []row) {
	t := a.Tables[slices.IndexFunc(a.Tables, func(t answer.Table) bool { return t.File == file })]
	for values := range t.Rows {
		r := row{}
		for i, column := range t.Columns {
			r[column] = table.Field(values[i])
		}
		rows = append(rows, r)
	}
	return rows
}

func tune(t *testing.T, file string) (*answer.Answer, []row) {
	t.Helper()
	a := testkit.NewBench(t).Play("tune", file)
	return a, rowsOf(a, "tune.csv")
}

func says(t *testing.T, a *answer.Answer, phrases ...string) {
	t.Helper()
	text := strings.Join(append(a.WarningTexts("DIR"), a.Findings...), "\n")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the answer lacks %q:\n%s", phrase, text)
		}
	}
}

func between(t *testing.T, r row, column string, low, high float64) {
	t.Helper()
	if x := r.number(column); !(x >= low && x <= high) {
		t.Errorf("%s is not from %v to %v in %v", column, low, high, r)
	}
}

func total(rows []row) (games float64) {
	for _, r := range rows {
		games += r.number("games")
	}
	return games
}

// tunedCells runs tuned.toml, and returns its rows.
func tunedCells(t *testing.T, a *answer.Answer) []row {
	t.Helper()
	return rowsOf(testkit.NewBench(t).Play("run", a.Texts["tuned.toml"]), "summary.csv")
}

func TestAnObjectiveKeepsToItsBudget(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nbonus = [0, 0.1, -0.1]\n[tune]\nmaximize = 'score'\nbudget = 60_000")
	if rows[0]["bonus"] != "0.1" || len(rows) != 3 || a.CheckFailure() != "nothing was put to the test" {
		t.Errorf("rows %v; check %q", rows, a.CheckFailure())
	}
	between(t, rows[0], "score_low", 0.5, 0.6)
	between(t, rows[0], "score_high", 0.6, 0.7)
	if games := total(rows) + total(rowsOf(a, "trials.csv")) + total(rowsOf(a, "slices.csv")); games > 60_000 || games < 57_000 {
		t.Errorf("it played %v games", games)
	}
	says(t, a, "To maximize player's score, the search recommends bonus=0.1.")
}

func TestKeysThatChangeNothing(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nidle = { from = 0, to = 1e12 }\nface = ['heads', 'tails']\n[tune]\nminimize = 'score'\nbudget = 20_000")
	for _, r := range rows {
		between(t, r, "score_low", 0, 0.5)
		between(t, r, "score_high", 0.5, 1)
	}
	says(t, a, "To minimize player's score")
}

func TestTheDefaultGoalIsAFairScore(t *testing.T) {
	a, rows := tune(t, coin+`[balance]
target = 0.7
tolerance = 0.04
[grid]
bonus = { from = -0.4, to = 0.4, step = 0.001 }
idle = { from = 0, to = 100 }
[tune]
keep = 2`)
	between(t, rows[0], "bonus", 0.16, 0.24)
	if rows[0]["verdict"] != "met" || len(rows) != 2 || total(rowsOf(a, "trials.csv")) > 100_000 {
		t.Errorf("rows %v, after %v games", rows, total(rowsOf(a, "trials.csv")))
	}
	says(t, a, "To meet the goals, set bonus=", "That proves every goal.")
	if cells := tunedCells(t, a); len(cells) != 1 || cells[0]["bonus"] != rows[0]["bonus"] || cells[0]["idle"] != rows[0]["idle"] {
		t.Errorf("tuned.toml gives %v", cells)
	}
}

// More games would not help, and dropping any one goal would not either.
func TestGoalsInConflictGetNoAdvice(t *testing.T) {
	a, rows := tune(t, coin+`[grid]
bonus = { from = -0.4, to = 0.4, step = 0.01 }
tilt = [0, 0.1]
[goals]
score = { min = 0.7 }
win_rate = { max = 0.3 }
end_edge = { min = 0.5 }
[tune]
budget = 20_000`)
	if rows[0]["verdict"] != "missed" || a.CheckFailure() == "" || a.Next != nil || a.Warnings != nil {
		t.Errorf("rows %v; check %q; next %v; warnings %v", rows, a.CheckFailure(), a.Next, a.Warnings)
	}
	if !strings.Contains(a.Texts["tuned.toml"], "It is not proved to meet the goals.") {
		t.Errorf("tuned.toml is\n%s", a.Texts["tuned.toml"])
	}
}

func TestTheSuggestedBudgetProvesTheGoals(t *testing.T) {
	suggested := 0
	for seed := range 5 {
		file := fmt.Sprint(coin, "seed = ", seed, "\n[grid]\nbonus = [-0.2, 0, 0.2]\n[goals]\nscore = { min = 0.45, max = 0.55 }\n[tune]\nbudget = ")
		a, _ := tune(t, file+"5000")
		if a.CheckFailure() == "" || a.Next == nil {
			continue
		}
		suggested++
		a, _ = tune(t, file+strings.TrimPrefix(a.Next.Command, "sweep tune test.toml --games "))
		says(t, a, "To meet the goals, set bonus=0.")
	}
	if suggested == 0 {
		t.Error("no run suggested a budget")
	}
}

// In raffle, the mean of turns is the length.
const lengths = "game = 'raffle'\nside = 'north'\n[grid]\nlength = [10, 20, 30]\n"

func TestAnObjectiveStaysWithinAGoalOnAMetric(t *testing.T) {
	_, rows := tune(t, lengths+"[goals]\nturns = { max = 25 }\n[tune]\nmaximize = 'turns'\nbudget = 20_000")
	if rows[0]["length"] != "20" || rows[0]["verdict"] != "met" {
		t.Errorf("got %v", rows[0])
	}
}

func TestOnlyGoalsNeedLimits(t *testing.T) {
	file := lengths + "[goals]\nturns = { max = 25 }\n[balance]\nrequire = 'end_timeout / games < 0.5'\n[tune]\nmaximize = 'prize'"
	s, q, err := testkit.Load(testkit.Host, "tune", study.Source{Path: "x.toml", Text: file})
	if err != nil {
		t.Fatal(err)
	}
	plan, _ := s.Plan(q)
	var names []string
	for _, m := range plan.Proves {
		names = append(names, q.Experiment.MeasureName(m))
	}
	if want := []string{"turns", "end_timeout"}; !slices.Equal(names, want) {
		t.Errorf("it proves %v, want %v", names, want)
	}
}

// A crash takes the place of a loss, so the score of the other games is 100%.
// That is inside the goal, but the crashed games could have been losses.
func TestAGoalHoldsWhicheverWayCrashesWent(t *testing.T) {
	const file = "game = 'raffle'\nside = 'north'\non_error = 'count'\n[grid]\nn = 0.995\ne = 0\ns = 0\nstall = [0, 0.1]\ncrash = 0.005\n" +
		"[tune]\nkeep = 1\nbudget = 100_000\n[goals]\n"
	for goal, met := range map[string]bool{"score = { min = 0.997 }": false, "score = { min = 0.98 }": true} {
		a, rows := tune(t, file+goal)
		if rows[0]["score"] != "1" || (a.CheckFailure() == "") != met {
			t.Errorf("%s: got %v, and the check says %q", goal, rows[0], a.CheckFailure())
		}
	}
}

func TestASmallSpaceThatIsAllFairEndsEarly(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nidle = [1, 2]\n[goals]\nscore = { min = 0.4, max = 0.6 }")
	if games := total(rowsOf(a, "trials.csv")); len(rows) != 2 || games > 20_000 {
		t.Errorf("rows %v, after %v games", rows, games)
	}
}

func TestAMeasureThatNeverAppliesIsNamed(t *testing.T) {
	_, err := testkit.NewBench(t).Try(t.Context(), "tune", "game = 'raffle'\n[grid]\ngift = 0\nn = [0.1, 0.2]\n[goals]\nturns = { max = 30 }\nprize = { max = 1 }\n[tune]\nbudget = 1000")
	if err == nil || !strings.HasSuffix(err.Error(), "no setting that was tried gave a value for the mean prize") {
		t.Errorf("got %v", err)
	}
}

func TestAnObjectiveWithNoLimitsHasNoBounds(t *testing.T) {
	a, rows := tune(t, "game = 'raffle'\n[grid]\nluck = [0, 0.1]\n[tune]\nmaximize = 'prize'\nbudget = 20_000")
	says(t, a, "the search recommends luck=0.1.", "the mean prize is about ")
	if rows[0]["prize_low"] != "" || len(a.Findings) != 2 || rows[0]["verdict"] != "met" {
		t.Errorf("got %v", rows[0])
	}
}

const tunedPlayer = "[agents]\nplayer = 'mine'\n[variants.mine]\npolicy = 'arc'\n"

func TestAcrossHoldsInEveryCase(t *testing.T) {
	for _, bonuses := range []string{"[-0.05, 0.15]", "[-0.05, 0, 0.05, 0.1, 0.15]"} {
		a, rows := tune(t, coin+"[grid]\nbonus = "+bonuses+"\n"+tunedPlayer+`params.rate = { from = 0.2, to = 0.8, step = 0.00001 }
[goals]
score = { min = 0.35, max = 0.65 }
[tune]
across = "bonus"
keep = 1
budget = 100_000`)
		between(t, rows[0], "mine.rate", 0.4, 0.5)
		between(t, rows[0], "score_low", 0.35, 0.45)
		between(t, rows[0], "score_high", 0.55, 0.65)
		cases := strings.Count(bonuses, ",") + 1
		says(t, a, fmt.Sprintf("Over the %d cases", cases), "That proves every goal.")
		if cells := tunedCells(t, a); rows[0]["bonus"] != "" || len(cells) != cases {
			t.Errorf("rows %v; tuned.toml gives %v", rows, cells)
		}
	}
}

// A rate above 0.5 scores best only because `where` would spare it the worse bonus.
func TestWhereLetsNoSettingEscapeACase(t *testing.T) {
	a, rows := tune(t, coin+"where = 'bonus != 0 and (bonus > 0 or mine.rate <= 0.5)'\n[grid]\nbonus = [-0.2, 0, 0.2]\n"+tunedPlayer+`params.rate = [0.3, 0.5, 0.7]
[goals]
score = { min = 0.2 }
[tune]
maximize = "score"
across = "bonus"
budget = 20_000`)
	if len(rows) != 2 || rows[0]["mine.rate"] != "0.5" {
		t.Errorf("rows %v", rows)
	}
	says(t, a, "Over the 2 cases", "That proves every goal.", "where allowed no setting that was drawn at bonus=0, so")
}

func TestBalancesTableIsNotIgnored(t *testing.T) {
	a, rows := tune(t, coin+`[grid]
tilt = [0.1, 0.4, 0.8]
idle = [1, 2]
[balance]
tolerance = 0.1
across = "idle"
require = "end_edge / games < 0.2"
[tune]
budget = 20_000`)
	if rows[0]["idle"] != "" || rows[0]["tilt"] != "0.1" {
		t.Errorf("rows %v", rows)
	}
	for _, r := range rows {
		if met := r["verdict"] == "met"; met != (r["tilt"] == "0.1") {
			t.Errorf("every tilt is fair, but only one meets require: %v", r)
		}
	}
	says(t, a, "Over the 2 cases")
}

func TestCheckRefusesARequireThatGamesCannotProve(t *testing.T) {
	kind, _ := catalog.Studies.Find("tune")
	source := study.Source{Path: "x.toml", Text: coin + "[grid]\nbonus = [0, 0.1]\n[balance]\nrequire = 'spins_max < 5'"}
	_, _, err := catalog.Studies.Load(&study.Question{Kind: kind, Check: true}, source, testkit.Host)
	if err == nil || !strings.Contains(err.Error(), "games cannot prove spins_max < 5") {
		t.Errorf("got %v", err)
	}
}

func TestTunedKeepsTheLadder(t *testing.T) {
	a, _ := tune(t, coin+"[grid]\nbonus = [0, 0.3]\n"+tunedPlayer+`[variants.sharp]
policy = "arc"
params.rate = [0.6, 0.9]
[audit]
ladder.player = ["mine", "sharp"]
budget = 2000
[goals]
score = { min = 0.35, max = 0.65 }
[tune]
budget = 4000`)
	audit := testkit.NewBench(t).Play("audit", a.Texts["tuned.toml"])
	if a.Next == nil || a.Next.Command != "sweep audit tuned.toml" || audit.CheckFailure() == "" {
		t.Errorf("next is %v, and the audit says %q", a.Next, audit.Findings)
	}
	says(t, audit, "sharp(rate=0.9)")
}

func TestAnObjectiveAcrossAgentsIsTheirMean(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nbonus = [0, 0.1]\n"+tunedPlayer+"params.rate = [0.2, 0.6]\n[tune]\nmaximize = 'score'\nacross = 'player'\nbudget = 40_000")
	says(t, a, "an objective on average.")
	between(t, rows[0], "score", 0.46, 0.54)
	if rows[0]["bonus"] != "0.1" || rows[0]["player"] != "" {
		t.Errorf("rows %v", rows)
	}
}

func TestEachHasItsOwnAnswer(t *testing.T) {
	a, rows := tune(t, coin+"where = 'bonus < 0.3 and mine.rate < 0.85'\n[grid]\nbonus = [-0.2, 0.2, 0.3]\n"+tunedPlayer+`params.rate = { from = 0.2, to = 0.9, step = 0.1 }
[goals]
score = { min = 0.44, max = 0.56 }
[tune]
each = ["bonus"]
keep = 1
budget = 90_000`)
	says(t, a, "for 2 of the 2 cases", "drawn at bonus=0.3, so the answer leaves that out.")
	if len(rows) != 2 || rows[0]["mine.rate"] != "0.7" || rows[1]["mine.rate"] != "0.3" || rows[1]["rank"] != "1" || a.CheckFailure() != "" {
		t.Errorf("rows %v; check %q", rows, a.CheckFailure())
	}
	cells := tunedCells(t, a)
	if len(cells) != 2 {
		t.Fatalf("tuned.toml gives %v", cells)
	}
	for _, cell := range cells {
		between(t, cell, "score", 0.46, 0.54)
	}
}

func TestNearChangesOnlyWhatItMust(t *testing.T) {
	const file = coin + `[grid]
bonus = { from = -0.4, to = 0.4, step = 0.1 }
deep.idle = [0]
idle = { from = 0, to = 1e9 }
[goals]
score = { min = 0.65 }
[tune]
keep = 1
budget = 20_000
near = { idle = 77, deep.idle = 0, bonus = `
	a, _ := tune(t, file+"0.0 }")
	says(t, a, "set bonus=0.2, idle=77.", "Of the keys under near, that changes bonus from 0 to 0.2.")
	a, _ = tune(t, file+"0.3 }")
	says(t, a, "That keeps every value under near.")
}

func TestTradeOff(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\ntilt = { from = 0, to = 0.8, step = 0.1 }\nbonus = [0, 0.4]\n[tune]\nmaximize = ['win_rate', 'end_edge']\nkeep = 3\nbudget = 30_000")
	says(t, a, "tuned.toml holds #1, tilt=0, bonus=0.4.")
	if rows[2]["tilt"] != "0.8" || strings.Contains(strings.Join(a.Findings, " ")+a.Texts["tuned.toml"], "best") {
		t.Errorf("rows %v; findings %q", rows, a.Findings)
	}
	between(t, rows[1], "share_edge", 0.25, 0.55)
	if a.Figures[0].Name != "trade_off" {
		t.Errorf("the first chart is %s", a.Figures[0].Name)
	}
	if detail := a.Figures[0].Details[0]; !strings.HasPrefix(detail, "The aim is to maximize player's win rate and maximize the share") {
		t.Errorf("the chart says %q", detail)
	}
}

// North never wins, so the search cannot tell which setting is its end of the trade-off.
func TestNoFinalistOutdoesTheFirstOfATradeOff(t *testing.T) {
	for seed := range 5 {
		_, rows := tune(t, fmt.Sprint("game = 'raffle'\nside = 'north'\nseed = ", seed, `
[grid]
n = 0
length = { from = 0, to = 40 }
stall = { from = 0, to = 1, step = 0.1 }
[tune]
maximize = ["score", "turns"]
keep = 2
budget = 3000`))
		if slices.ContainsFunc(rows, func(r row) bool { return r.number("turns") > rows[0].number("turns") }) {
			t.Errorf("seed %d: %v", seed, rows)
		}
	}
}

// Each bound is held to the truth, and to the chart. The score is a half and the bonus, but
// for the draws of the tilt.
func TestSlicesAreTrueAtTheSettingRecommended(t *testing.T) {
	a, rows := tune(t, coin+`[grid]
bonus = { from = -0.4, to = 0.4, step = 0.1 }
tilt = { from = 0, to = 1, step = 0.1 }
idle = { from = 0, to = 1000 }
[goals]
score = { min = 0.8 }
[tune]
keep = 1
budget = 100_000`)
	if legend := a.Figures[0].Data.(*answer.Curves).Legend; len(legend.Labels) != 2 {
		t.Errorf("the legend %+v leaves each series' colour to chance", legend)
	}
	var drawn []string
	for _, panel := range a.Figures[0].Data.(*answer.Curves).Panels {
		for _, series := range panel.Series {
			for _, point := range series.Points {
				drawn = append(drawn, fmt.Sprintf("%s %v %.4f", panel.X.Title, point.X.Value, point.Y.Value))
			}
		}
	}
	sliced := rowsOf(a, "slices.csv")
	for _, r := range sliced {
		truth := 0.5 + r.number("bonus")*(1-r.number("tilt"))
		between(t, r, "score_low", 0, truth)
		between(t, r, "score_high", truth, 1)
		for _, key := range []string{"bonus", "tilt", "idle"} {
			if (r[key] != rows[0][key]) != (r["moved"] == key) {
				t.Errorf("%v does not move one key from %v", r, rows[0])
			}
		}
		if point := fmt.Sprintf("%s %s %.4f", r["moved"], r[r["moved"]], r.number("score")); r["moved"] != "" && !slices.Contains(drawn, point) {
			t.Errorf("the chart lacks %s: %q", point, drawn)
		}
	}
	listing := a.Sections[len(a.Sections)-1].Grid.Rows
	if len(sliced) < 13 || len(listing) != 3 || listing[1][2] == "no change proved" || listing[2][2] != "no change proved" {
		t.Errorf("%d settings, listed as %q", len(sliced), listing)
	}
}

func TestTheFinalistsAreDrawnAsTheyWereChecked(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nbonus = { from = -0.4, to = 0.4, step = 0.1 }\n[tune]\nmaximize = 'score'\nkeep = 3\nbudget = 20_000")
	f := a.Figures[len(a.Figures)-1]
	points := f.Data.(*answer.Curves).Panels[0].Series[0].Points
	if f.Name != "finalists" || len(points) != len(rows) {
		t.Fatalf("%s has %d points for %d finalists", f.Name, len(points), len(rows))
	}
	for i, r := range rows {
		between(t, r, "score", points[i].Y.Value-1e-4, points[i].Y.Value+1e-4)
	}
}

func TestAGoldenAnswer(t *testing.T) {
	a, _ := tune(t, coin+"[grid]\nbonus = [-0.2, 0, 0.2]\ntilt = [0, 0.5]\nface = ['heads', 'tails']\n"+
		"[goals]\nscore = { min = 0.6 }\n[tune]\nacross = 'face'\nkeep = 2\nbudget = 60_000")
	testkit.Golden(t, "across", a)
}

func TestChoosesAmongAgentsAndTheirParameters(t *testing.T) {
	a, rows := tune(t, coin+`zip = ["bonus", "face"]
[grid]
bonus = [0.1, 0]
face = ["tails", "heads"]
[agents]
player = ["arc", "weak", "strong"]
house = "strong"
[variants.weak]
policy = "arc"
params.rate = [0.1, 0.2]
[variants.strong]
policy = "arc"
params.rate = [0.3, 0.8]
[tune]
maximize = "score"
budget = 10_000`)
	if r := rows[0]; r["player"] != "strong(rate=0.8)" || r["face"] != "tails" || r["weak.rate"] != "" {
		t.Errorf("got %v", r)
	}
	// Five agents, at two points of the zip, against two.
	if trials := rowsOf(a, "trials.csv"); len(trials) != 20 {
		t.Errorf("%d trials", len(trials))
	}
	between(t, tunedCells(t, a)[0], "score", 0.85, 0.95)
}

func TestWhatIsRefusedOrCrashesIsNeverTheAnswer(t *testing.T) {
	a, rows := tune(t, coin+`zip = ["bonus", "deep.idle"]
[grid]
bonus = [0, 0.1, 0.2]
deep.idle = [0, 0, 1]
[agents]
player = ["arc", "mine"]
[variants.mine]
policy = "arc"
params = { rate = 0.7, panic_at = 5000 }
[tune]
maximize = "score"
budget = 20_000`)
	if len(rows) != 2 || rows[0]["bonus"] != "0.1" || rows[0]["player"] != "arc" || rows[1]["player"] != "arc" {
		t.Errorf("rows %v", rows)
	}
	says(t, a, "use where. The first: deep.idle", "Play failed in 2 cells", "dropped the coin", "sweep replay DIR --cell")

	_, err := testkit.NewBench(t).Try(t.Context(), "tune", coin+"[grid]\nbonus = [0, 0.1]\n"+tunedPlayer+"params.panic_at = 900_000")
	if err == nil || !strings.Contains(err.Error(), "dropped the coin") || !strings.Contains(err.Error(), "No setting that was tried could be played") {
		t.Errorf("got %v", err)
	}
}

func TestARaisedBudgetReusesTheSearch(t *testing.T) {
	const file = coin + "[grid]\nbonus = { from = -0.4, to = 0.4, step = 0.001 }\ntilt = [0, 0.1]\n[tune]\nmaximize = 'score'\nbudget = "
	b := testkit.NewBench(t)
	first := b.Play("tune", file+"30_000")
	again := b.Play("tune", file+"30_000")
	if played := b.Counts.Played.Load(); played != 0 || !slices.Equal(first.Findings, again.Findings) {
		t.Errorf("the same budget played %d more games", played)
	}
	b.Play("tune", file+"40_000")
	if reused := b.Counts.Reused.Load(); reused < 20_000 {
		t.Errorf("reused %d games", reused)
	}
}

func TestTheCheckHasDealsOfItsOwn(t *testing.T) {
	a, _ := tune(t, coin+"[grid]\nbonus = [0, 0.1]\n[tune]\nbudget = 2000")
	for _, cell := range rowsOf(a, "summary.csv") {
		between(t, cell, "first_landed", 1e9+1, 1e9+1)
	}
}

func TestBadBriefs(t *testing.T) {
	const grid = coin + "[grid]\nbonus = [0, 0.1]\nidle = { from = 1, to = 500 }\n[tune]\n"
	many := "game = 'external'\n[external]\ncommand = ['x']\nsides = ['a']\nends = ['b']\n[grid]\n"
	for i := range 61 {
		many += fmt.Sprintf("k%d = [1, 2]\n", i)
	}
	for file, want := range map[string]string{
		grid + "budgit = 1":                                                    `did you mean "budget"`,
		grid + "budget = 1":                                                    "too small to search with",
		grid + "keep = 0":                                                      "tune.keep",
		grid + "maximize = 'scor'":                                             `did you mean "score"`,
		grid + "maximize = []":                                                 "the list is empty",
		grid + "maximize = 'score'\nminimize = 'score'":                        "an objective already",
		grid + "maximize = ['score', 'spins', 'payout']":                       "between two measures",
		grid + "maximize = 'score'\nnear = { bonus = 0 }":                      "remove one of them",
		grid + "near = 3":                                                      "give the values to stay close to",
		grid + "near = { bonis = 0 }":                                          `did you mean "bonus"`,
		grid + "near = { idle = 0 }":                                           "not one of this key's values",
		grid + "near = { bonus = 0 }\neach = 'bonus'":                          "the search does not choose it",
		grid + "across = 'idle'":                                               "500 combinations of values, and the limit is 100",
		grid + "across = 'bonus'\neach = 'bonus'":                              "under across too",
		coin + "[grid]\nbonus = 0":                                             "nothing to choose",
		coin + "where = 'bonus > 1'\n[grid]\nbonus = [0, 0.1]":                 "holds for none",
		coin + "[grid]\ndeep.idle = [1, 2]":                                    "were refused",
		coin + "[[grid]]\nidle = 1\n[[grid]]\nidle = 2\n[tune]\neach = 'idle'": "a single [grid]",
		"where = 'idle == 1 + 10 * bonus'\n" + grid + "across = 'bonus'":       "at every value of across for none",
		many: "the limit is 60",
	} {
		_, _, err := testkit.Load(testkit.Host, "tune", study.Source{Path: "x.toml", Text: file})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", file, err, want)
		}
	}
}
