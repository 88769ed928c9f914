package audit_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
)

const twoRungs = "[audit]\nladder = ['plain', 'good']\n"

// pair starts a file in which the first side's score is 50% as given, and moves by
// 10 × (lever − 1) points when both sides are good.
func pair(lever string) string { return "game = 'pair'\n[grid]\nlever = " + lever + "\n" }

func TestEveryTestSeatsItsAgentsAndFindsTheTruth(t *testing.T) {
	o := runAudit(t, "game = 'searched'\nconfidence = 0.999\n[grid]\nlever = 2\n[audit]\nefforts = [1, 100]\nbudget = 50_000").exits(0)
	same(t, o.columns("cell", "test", "a", "b", "rung", "without", "change_side", "verdict"), `1,as_given,plain,plain,,,,fragile
1,level,search(effort=1),search(effort=1),1,,a,fragile
1,level,search(effort=100),search(effort=100),2,,a,fragile
1,best_response,search(effort=100),plain,2,,a,fragile
1,best_response,plain,search(effort=100),2,,b,fragile
1,step,search(effort=100),search(effort=1),2,,a,fragile
1,step,search(effort=1),search(effort=100),2,,b,fragile
1,without,search(effort=100) without bluff,search(effort=100),2,bluff,a,fragile
1,without,search(effort=100) without wave,search(effort=100),2,wave,a,fragile`)
	scores := []float64{0.5, 0.55, 0.65, 0.8, 0.35, 0.75, 0.45, 0.35, 0.65}
	changes := []float64{0, 0.05, 0.15, 0.3, 0.15, 0.2, 0.1, -0.3, 0}
	for i, r := range o.rows() {
		if !r.covers("score", scores[i]) || i > 0 && !r.covers("change", changes[i]) || r.number("score_high")-r.number("score_low") > 0.08 {
			t.Errorf("the score is %v and the change %v, but the row is %v", scores[i], changes[i], r)
		}
	}
	header, _, _ := strings.Cut(o.read("audit.csv"), "\n")
	same(t, header, "cell,lever,a,b,test,games,score,score_low,score_high,verdict,rung,without,change_side,change,change_low,change_high,replay_cell")
}

func TestLadders(t *testing.T) {
	for file, want := range map[string]string{
		"game = 'laddered'": "plain,plain good,good best,good",
		"game = 'laddered'\n[audit]\nladder.b = ['odd']": "plain,odd good,odd best,odd",
		"game = 'searched'": "search(effort=10),search(effort=10) search(effort=100),search(effort=100) search(effort=1000),search(effort=1000)",
		"game = 'searched'\n[audit]\nefforts = 7\nladder.A = 'good'":                                  "good,search(effort=7)",
		"game = 'pair'\n[agents]\nb = 'odd'\n[audit]\nladder.a = 'good'":                              "good,odd",
		"game = 'laddered'\n[agents]\na = 'best'\n[variants.best]\npolicy = 'odd'":                    "plain,plain good,good best (rung),good",
		"game = 'pair'\n[audit]\nladder = 'v'\n[variants.v]\npolicy = 'plain'\nparams.skill = [1, 2]": "v(skill=1),v(skill=1) v(skill=2),v(skill=2)",
	} {
		var levels []string
		o := runAudit(t, file, "--games", "100").exits(0)
		for _, r := range o.rows() {
			if r["test"] == "level" {
				levels = append(levels, r["a"]+","+r["b"])
			}
		}
		same(t, strings.Join(levels, " "), want)
		if strings.Contains(o.output, "do not play") {
			t.Errorf("a variant on the ladder is said not to play: %s", o.output)
		}
	}
}

func TestBadInputIsRefusedBeforeAnyGame(t *testing.T) {
	for file, want := range map[string]string{
		"game = 'pair'":                                     "pair has no ladder and no search",
		"game = 'pastime'\n" + twoRungs:                     "nobody wins pastime",
		pair("1") + "[audit]\nladder.z = 'good'":            "trial.toml:5",
		pair("1") + "[audit]\nladder.a = ['plain', 'goof']": `did you mean "good"`,
		pair("1") + "[audit]\nladder.a = ['good', 'good']":  "on this ladder twice",
		pair("1") + "[audit]\nladder.a = []":                "the list is empty",
		pair("1") + twoRungs + "efforts = [1, 2]":           "no side would use these",
		pair("1") + twoRungs + "tolerance = 5":              "5% is written 0.05",
		pair("1") + twoRungs + "budgets = 5":                `did you mean "budget"`,
		pair("[1, 2]") + twoRungs + "budget = 3":            "raise it to 4 or more",
		pair("{from = 0, to = 2, step = 0.001}") + twoRungs: "up to 1,000 cells, and this file has 2,001",
		"game = 'searched'\n[audit]\nefforts = [10, 5]":     "from the least to the greatest",
		"game = 'searched'\n[audit]\nefforts = []":          "list from 1 to 12 efforts",
		"game = 'searched'\n[audit]\nefforts = [2_000_000]": "cannot be played by search(effort=2000000)",
		"game = 'trio'\n[audit]\nladder.c = ['none']":       "a rung must be an agent",
		pair("1") + "[audit]\nladder = 'v'\n[variants.v]\npolicy = 'plain'\nparams.skill = {from = 1, to = 13}": "up to 12 rungs, and this has 13",
	} {
		dir := filepath.Join(t.TempDir(), "out")
		o := auditIn(t, dir, file)
		if _, err := os.Stat(dir); o.status != 2 || !strings.Contains(o.output, want) || err == nil {
			t.Errorf("%s\ngave status %d and %q, want %q and no folder", file, o.status, o.output, want)
		}
	}
}

func (o outcome) says(parts ...string) {
	o.Helper()
	for _, part := range parts {
		if !strings.Contains(o.output, part) {
			o.Errorf("the output lacks %q: %s", part, o.output)
		}
	}
}

// The other tests add deals after a verdict, and cells 1 and 2 share their top level.
func TestTheVerdictsScoresDifferByItsChange(t *testing.T) {
	figures := regexp.MustCompile(`scores ([\d.]+)% as given .* and ([\d.]+)% on the top rung .* a change of ([-+\d.]+) `)
	for seed := range 20 {
		file := fmt.Sprint("seed = ", seed, "\n", pair("2.2"), "[agents]\na = ['plain', 'odd']\n", twoRungs, "budget = 12_000")
		sentence := newBench(t).Play("audit", file).Findings[1]
		var given, top, change float64
		if _, err := fmt.Sscan(strings.Join(figures.FindStringSubmatch(sentence)[1:], " "), &given, &top, &change); err != nil {
			t.Fatal(err)
		}
		if math.Abs(top-given-change) > 0.151 {
			t.Errorf("seed %d: %s", seed, sentence)
		}
	}
}

func TestTheBestStepIsNamed(t *testing.T) {
	o := runAudit(t, pair("0")+"[audit]\nladder = ['plain', 'v', 'best']\n[variants.v]\npolicy = 'plain'\nparams.skill = 5").exits(0)
	o.says("In one step up the ladder, b gains 1", "by going from v to best.")
}

func TestTheAdvisedBudgetSettlesItAndReusesTheGames(t *testing.T) {
	file := pair("2.5") + twoRungs
	first := runAudit(t, file, "--games", "300").exits(0)
	advice := regexp.MustCompile(`--games (\d+) would`).FindStringSubmatch(first.output)
	if advice == nil {
		t.Fatal(first.output)
	}
	second := auditIn(t, first.dir, file, "--games", advice[1]).exits(0)
	second.says("The result is fragile", "reused")
	same(t, second.read("audit.csv"), runAudit(t, file, "--games", advice[1], "--workers", "3").read("audit.csv"))
}

func TestSeveralCellsLeadWithTheOneThatHoldsLeast(t *testing.T) {
	o := runAudit(t, pair("[1, 2.5, 1.5, 4]")+twoRungs+"budget = 240_000", "--check").exits(3)
	o.says("The result was audited in 4 cells: in 2 it is fragile; in 1 it is undecided; "+
		"in 1 it holds only as far as the top rung, where skill still pays.", "In cell 4 (lever=4), the result is fragile:",
		"In cell 4, alone on the top rung", "the result is fragile in 2 of 4 cells; the result is undecided in 1 of 4 cells")
	for _, r := range o.rows() {
		same(t, r["verdict"], map[string]string{"1": "holds", "2": "fragile", "3": "undecided", "4": "fragile"}[r["cell"]])
	}
}

// Skill moves tickets from c to b, and none to or from a.
func TestEverySideMustHoldUnlessOneIsNamed(t *testing.T) {
	const rest = "game = 'trio'\n[agents]\nc = ['plain', 'none']\n[audit]\nladder.b = 'best'\n"
	o := runAudit(t, "where = \"c == 'plain'\"\n"+rest).exits(0)
	if top := o.rows()[1]; top["verdict"] != "fragile" || top["change_side"] == "a" || math.Abs(top.number("change")) < 0.1 {
		t.Errorf("the top level is %v", top)
	}
	// With no third side, b takes its tickets from a.
	same(t, runAudit(t, "side = 'a'\n"+rest).exits(0).columns("test", "c", "verdict"), `as_given,plain,holds
level,plain,holds
best_response,plain,holds
as_given,none,fragile
level,none,fragile
best_response,none,fragile`)
}

func TestAUsersKeyKeepsItsColumn(t *testing.T) {
	first := runAudit(t, pair("1")+"test = 7\n"+twoRungs, "--games", "100").exits(0).rows()[0]
	same(t, first["test"]+" "+first["test_"], "7 as_given")
}

func TestAVariantsParameterIsBlankWhereItDoesNotPlay(t *testing.T) {
	o := runAudit(t, "game = 'pair'\n[agents]\na = 'v'\n[variants.v]\npolicy = 'plain'\nparams.skill = [1, 2]\n[audit]\nladder = 'good'", "--games", "100").exits(0)
	same(t, o.columns("cell", "a", "v.skill"), "1,v(skill=1),1\n1,good,\n1,good,\n1,v(skill=1),1\n2,v(skill=2),2\n2,good,\n2,good,\n2,v(skill=2),2")
}

func newBench(t *testing.T) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: games}
	return b
}

func TestTheBudgetIsKeptAndTheVerdictIsServedFirst(t *testing.T) {
	for lever, verdictShare := range map[string]float64{"1.5": 0.45, "4": 0.2} { // on the edge of the tolerance, and far beyond it
		const budget = 5000
		b, file := newBench(t), fmt.Sprint(pair(lever), twoRungs, "budget = ", budget)
		a := b.Play("audit", file)
		if played := b.Counts.Played.Load(); played > budget || played < budget*8/10 {
			t.Errorf("%d games were played", played)
		}
		if top := a.Cells.Featured[0]; float64(top.Games) < verdictShare*budget {
			t.Errorf("the top level got %d games", top.Games)
		}
		for _, row := range a.Cells.Rows {
			if row.Games < budget/10/4 {
				t.Errorf("cell %d got %d games", row.Cell.Number, row.Games)
			}
		}
		b.Play("audit", file)
		if again := b.Counts.Played.Load(); again != 0 {
			t.Errorf("%d games were played again", again)
		}
	}
}

func TestAnUnfinishedAuditGivesNoAdvice(t *testing.T) {
	b := newBench(t)
	b.Play("audit", pair("1.5")+twoRungs+"budget = 1000")
	b.Workers = 0
	a := b.Play("audit", pair("1.5")+twoRungs+"budget = 9000")
	if !a.Unfinished || len(a.Findings) != 1 || len(a.Warnings) != 1 || !strings.Contains(a.Findings[0], "over 200 deals") {
		t.Errorf("the findings are %q, and the warnings %v", a.Findings, a.Warnings)
	}
}

func TestRowsReplayAndReportGivesTheSameAnswer(t *testing.T) {
	o := runAudit(t, "game = 'laddered'", "--games", "500").exits(0)
	for _, r := range o.rows() {
		replayed := sweep(t, "replay", o.dir, "--cell", r["replay_cell"], "--game", r["games"], "--format", "html").exits(0)
		replayed.says("ell " + r["replay_cell"])
	}
	table, answer := o.read("audit.csv"), o.read("summary.json")
	sweep(t, "report", o.dir).exits(0)
	same(t, o.read("audit.csv"), table)
	same(t, o.read("summary.json"), answer)
	for _, want := range []string{">best v good<", ">as given, ±5 points<", ">a: good to best (step to 3)<"} {
		if !strings.Contains(o.read("plots/ladder.svg")+o.read("plots/changes.svg"), want) {
			t.Errorf("the charts lack %s", want)
		}
	}
}

func TestNoChartRepeatsItselfOrHasOneMark(t *testing.T) {
	// Each step is also a best response, and the three sides' ladders share a scale.
	a := newBench(t).Play("audit", "game = 'trio'\n[agents]\nc = 'plain'\n"+twoRungs+"budget = 500")
	if rows := a.Figures[1].Data.(*answer.Forest).Panels[0].Rows; len(rows) != 3 {
		t.Errorf("the changes are %v", rows)
	}
	panels := a.Figures[0].Data.(*answer.Curves).Panels
	if len(panels) != 3 || panels[0].Y.Title != panels[2].Y.Title {
		t.Errorf("the ladders are %v", panels)
	}
	if a := newBench(t).Play("audit", pair("1")+"[audit]\nladder.a = 'good'\nbudget = 500"); len(a.Figures) != 0 {
		t.Errorf("one rung of one side is drawn as %v", a.Figures)
	}
}

func TestGoldenAnswers(t *testing.T) {
	testkit.Golden(t, "moves", newBench(t).Play("audit", "game = 'searched'\n[audit]\nefforts = [1, 100]\nbudget = 20_000"))
	testkit.Golden(t, "cells", newBench(t).Play("audit", pair("[1, 2.5, 4]")+twoRungs+"budget = 40_000"))
}
