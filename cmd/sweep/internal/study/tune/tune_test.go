package tune_test

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/study"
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

func TestTheBestAtTheEdge(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nbonus = [0, 0.1, -0.1]\n[tune]\nmaximize = 'score'\nbudget = 20_000")
	if rows[0]["bonus"] != "0.1" || len(rows) != 3 || a.CheckFailure() != "" {
		t.Errorf("rows %v; check %q", rows, a.CheckFailure())
	}
	between(t, rows[0], "score_low", 0.5, 0.6)
	between(t, rows[0], "score_high", 0.6, 0.7)
	if games := total(rows) + total(rowsOf(a, "trials.csv")); games > 20_000 || games < 19_000 {
		t.Errorf("it played %v games", games)
	}
	says(t, a, "For the highest player score, the best setting found is bonus=0.1.", "In 1,00", "The player score is moved by bonus (about ",
		"The best is at the edge of the range: bonus is at its highest, 0.1. A wider range may do better.", "The search tried 3 settings in ")
}

func TestNoKeyMatters(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nidle = { from = 0, to = 1e12 }\nface = ['heads', 'tails']\n[tune]\nminimize = 'score'\nbudget = 20_000")
	for _, r := range rows {
		between(t, r, "score_low", 0, 0.5)
		between(t, r, "score_high", 0.5, 1)
	}
	says(t, a, "For the lowest player score", "No key matters")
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
	says(t, a, "To meet the goals, set bonus=", "That proves every goal, with 95% confidence.", "No clear difference was made by idle.",
		"The best lies inside the range of every key that matters.")
	if cells := tunedCells(t, a); len(cells) != 1 || cells[0]["bonus"] != rows[0]["bonus"] || cells[0]["idle"] != rows[0]["idle"] {
		t.Errorf("tuned.toml gives %v", cells)
	}
}

func TestGoalsInConflict(t *testing.T) {
	a, rows := tune(t, coin+`[grid]
bonus = { from = -0.4, to = 0.4, step = 0.01 }
[goals]
score = { min = 0.7 }
spins = { max = 15 }
payout = { max = 3 }
[tune]
budget = 20_000`)
	between(t, rows[0], "score", 0.35, 0.65)
	if rows[0]["verdict"] != "missed" || a.CheckFailure() == "" {
		t.Errorf("rows %v; check %q", rows, a.CheckFailure())
	}
	says(t, a, "No setting is proved to meet the goals. The nearest is bonus=", "So it misses the goal that the player score is at least 70%",
		"These goals conflict: the player score at least 70% and the mean payout at most 3.")
}

func TestAGoalOutOfReachAndOneUndecided(t *testing.T) {
	const grid = coin + "[grid]\nbonus = [-0.2, -0.1, 0]\n[tune]\nbudget = 5000\n[goals]\n"
	a, _ := tune(t, grid+"score = { min = 0.7 }")
	says(t, a, "One goal seems out of reach, whatever the others: the search found no setting with the player score at least 70%.", "A wider range may do better.")
	a, _ = tune(t, grid+"score = { min = 0.47, max = 0.53 }")
	says(t, a, "That leaves open whether the player score is from 47% to 53%.", "The budget ran out with the goals undecided.",
		"The nearest that it came is in tuned.toml.")
	if !strings.Contains(a.Texts["tuned.toml"], "It is not proved to meet the goals.") {
		t.Errorf("tuned.toml is\n%s", a.Texts["tuned.toml"])
	}
	a, _ = tune(t, coin+"[grid]\nbonus = [0, 0.1]\n[tune]\nbudget = 2")
	says(t, a, "the search is little better than a guess")
}

func TestTheSuggestedBudgetProvesTheGoals(t *testing.T) {
	const file = coin + "[grid]\nbonus = [-0.2, 0, 0.2]\n[goals]\nscore = { min = 0.45, max = 0.55 }\n[tune]\nbudget = "
	a, _ := tune(t, file+"5000")
	budget := regexp.MustCompile(`If further games go as these did, --games (\d+) would prove them`).FindStringSubmatch(strings.Join(a.WarningTexts("DIR"), " "))
	if budget == nil {
		t.Fatalf("the warnings are %q", a.WarningTexts("DIR"))
	}
	a, _ = tune(t, file+budget[1])
	says(t, a, "To meet the goals, set bonus=0.", "The answer is in tuned.toml, ready for sweep run.")

	a, _ = tune(t, coin+"[grid]\nbonus = [-0.2, 0]\n[goals]\nscore = { min = 0.499, max = 0.501 }\n[tune]\nbudget = 5000")
	says(t, a, "Raise it (--games), which keeps the games so far, or widen the goals.")
}

// In hands, left_sign is the left agent's parameter in every game.
func TestAnExactMeasureMayLieOnItsBound(t *testing.T) {
	const file = "game = 'hands'\n[agents]\nleft = 'mine'\n[variants.mine]\npolicy = 'sign'\nparams.sign = [0, 1, 2]\n[goals]\nleft_sign = { max = 1 }\n[tune]\nbudget = 20_000\n"
	for _, brief := range []string{"maximize = 'score'", "maximize = 'left_sign'", "near = { mine.sign = 2 }"} {
		if _, rows := tune(t, file+brief); rows[0]["mine.sign"] != "1" || rows[0]["verdict"] != "met" {
			t.Errorf("%s: got %v", brief, rows[0])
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

func TestTooFewGamesGiveAMetricNoBounds(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nbonus = [0, 0.1]\n[tune]\nmaximize = 'payout'\nbudget = 100")
	says(t, a, "In 5 games that had no part in the choice, the mean payout is about ")
	if rows[0]["payout_low"] != "" || rows[0]["verdict"] != "met" {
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
		says(t, a, fmt.Sprintf("That proves every goal in each of the %d cases", cases), "the player score is between ")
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
	says(t, a, "That proves every goal in each of the 2 cases", "where seems to allow no setting at bonus=0, so")
	if slices.ContainsFunc(a.Findings, func(text string) bool { return strings.Contains(text, "lies inside the range") }) {
		t.Errorf("the best is as high as where allows, but the findings are %q", a.Findings)
	}
}

func TestBalancesTableIsNotIgnored(t *testing.T) {
	a, rows := tune(t, coin+`[grid]
bonus = [0, 0.3]
idle = [1, 2]
[balance]
tolerance = 0.1
across = "idle"
require = "spins_mean < 5"
[tune]
budget = 20_000`)
	if rows[0]["idle"] != "" {
		t.Errorf("rows %v", rows)
	}
	says(t, a, "in each of the 2 cases", ") in every case.", "The search does not apply [balance]'s require")
}

func TestTunedKeepsTheLadder(t *testing.T) {
	a, _ := tune(t, coin+"[grid]\nbonus = [0, 0.3]\n"+tunedPlayer+`[variants.sharp]
policy = "arc"
params.rate = [0.6, 0.9]
[audit]
ladder.player = ["mine", "sharp"]
budget = 2000
[tune]
budget = 2000`)
	says(t, testkit.NewBench(t).Play("audit", a.Texts["tuned.toml"]), "The result is fragile", "sharp(rate=0.9)")
}

func TestAnObjectiveAcrossAgentsIsTheirMean(t *testing.T) {
	a, rows := tune(t, coin+"[grid]\nbonus = [0, 0.1]\n"+tunedPlayer+"params.rate = [0.2, 0.6]\n[tune]\nmaximize = 'score'\nacross = 'player'\nbudget = 40_000")
	says(t, a, ") on average.")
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
	says(t, a, "The best settings found are: at bonus=-0.2, mine.rate=0.7; at bonus=0.2, mine.rate=0.3.", "where seems to allow no setting at bonus=0.3, so the answer leaves that out.")
	if len(rows) != 2 || rows[1]["rank"] != "1" || a.CheckFailure() != "" {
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
	says(t, a, "The trade-off runs from tilt=0, bonus=0.4, for the highest player win rate, to tilt=0.8, bonus=0.4, for the highest share of games that end by edge.")
	between(t, rows[1], "share_edge", 0.25, 0.55)
	if a.Figures[0].Name != "trade_off" {
		t.Errorf("the first chart is %s", a.Figures[0].Name)
	}
	if detail := a.Figures[0].Details[0]; !strings.HasPrefix(detail, "Better is towards the top right.") {
		t.Errorf("the chart says %q", detail)
	}
	if progress := a.Figures[len(a.Figures)-1]; !strings.Contains(progress.Title, "setting on the trade-off") {
		t.Errorf("the chart of progress is called %q", progress.Title)
	}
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
	says(t, a, "Some settings are refused, and were left out. The first: deep.idle", "Play failed in 2 cells", "dropped the coin", "sweep replay DIR --cell")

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

// A game that was played twice would be in two of the store's blocks.
func TestNoBudgetPlaysAStoredGameAgain(t *testing.T) {
	for _, brief := range []string{"maximize = 'score'", "across = 'tilt'"} {
		b := testkit.NewBench(t)
		for i, budget := range []int{2000, 3100, 9000, 21_000, 23_000} {
			b.Play("tune", fmt.Sprint(coin, "[grid]\nbonus = [-0.1, 0, 0.1]\ntilt = [0, 0.1]\n[tune]\n", brief, "\nbudget = ", budget))
			if i > 0 && b.Counts.Reused.Load() == 0 {
				t.Errorf("%s: a budget of %d reused nothing", brief, budget)
			}
		}
		stored, err := journal.Open(b.Dir)
		if err != nil {
			t.Fatal(err)
		}
		defer stored.Close()
		for _, key := range stored.Keys() {
			blocks := slices.SortedFunc(slices.Values(stored.Entries(key)), func(x, y journal.Entry) int { return cmp.Compare(x.After, y.After) })
			for i := 1; i < len(blocks); i++ {
				note := blocks[i].Last == 1
				if !note && blocks[i].After < blocks[i-1].Last {
					t.Errorf("%s: games %v and %v were both played", brief, blocks[i-1].Span, blocks[i].Span)
				}
			}
		}
	}
}

// Every setting scores 50%, just outside the goal, and the search names the luckiest.
func TestMetIsSeldomWrong(t *testing.T) {
	const runs = 40
	wrong, uncovered := 0, 0
	for seed := range runs {
		_, rows := tune(t, fmt.Sprintf("%sseed = %d\nconfidence = 0.8\n[grid]\nidle = { from = 1, to = 6 }\n[goals]\nscore = { min = 0.5001 }\n[tune]\nbudget = 1000", coin, seed))
		if rows[0]["verdict"] == "met" {
			wrong++
		}
		if slices.ContainsFunc(rows, func(r row) bool { return r.number("score_low") > 0.5 || r.number("score_high") < 0.5 }) {
			uncovered++
		}
	}
	if wrong > runs/10 || uncovered > runs/5 {
		t.Errorf("of %d runs, %d were wrongly met, and %d had a bound that missed", runs, wrong, uncovered)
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
