package rate_test

import (
	"fmt"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit"
)

func TestGolden(t *testing.T) {
	file := league("race2", "", "edge = 80", 1200, 0, 100, 300) + "anchors = { 'r(elo=0)' = 1000 }\n"
	testkit.Golden(t, "league", newBench(t).Play("rate", file))
}

func TestEverySentenceHasACaseInWhichItWouldBeFalse(t *testing.T) {
	sides := func(grid, ratings string) string {
		const file = "game = 'race2'\n[grid]\n%s\n[variants.r]\npolicy = 'runner'\nparams.elo = %s\n[agents]\np1 = 'r'\np2 = 'runner'\n[rate]\nbudget = 2000\n"
		return fmt.Sprintf(file, grid, ratings)
	}
	cases := map[string]*answer.Answer{}
	for name, file := range map[string]string{
		"ladder":                league("race2", "", "edge = 80", 3000, 0, 150, 300),
		"twins":                 twins(1, 3000),
		"crashes":               league("race2", "on_error = 'count'", "edge = 80\ncrash = 0.3", 1000, 0, 100),
		"rout":                  league("race2", "", "", 200, -9000, 0),
		"four games":            league("race2", "", "", 4, 0, 10),
		"seat decides":          league("race2", "", "edge = 9000", 200, 0, 10),
		"ring":                  "game = 'hands'\n[variants.v]\npolicy = 'sign'\nparams.sign = [0, 1, 2]\n[rate]\nagents = ['v']\nbudget = 1200\n",
		"sides":                 sides("", "[100, 300]"),
		"equal sides":           sides("scale = 0", "[100, 300]"),
		"many settings":         league("race2", "", "edge = [0, 1, 2, 3, 4]", 1000, 0, 300),
		"last settings of luck": league("race2", "", "scale = [1, 0]\nedge = [0, 1, 2, 3]", 1600, 0, 300),
	} {
		cases[name] = newBench(t).Play("rate", file)
	}
	sentences := []testkit.Sentence{
		{Pattern: `^(With .*: )?r\(elo=300\) is the strongest, by \d+ \(.*\) Elo over `, True: "ladder", False: "twins"},
		{Pattern: `^Of 5 settings, the proved strongest is r\(elo=300\) in 5\.$`, True: "many settings", False: "last settings of luck"},
		{Pattern: `^Of 8 settings, .* in 4 and no agent in 4\.$`, True: "last settings of luck", False: "many settings"},
		{Pattern: `is the strongest, by \d`, True: "ladder", False: "crashes"},
		{Pattern: `is the strongest, by \d`, True: "ladder", False: "ring"},
		{Pattern: `is the strongest, by more than these games can measure\.$`, True: "rout", False: "four games"},
		{Pattern: `is the strongest as p1, by \d`, True: "sides", False: "equal sides"},
		{Pattern: `^No agent is proved the strongest: .* is not proved to beat `, True: "twins", False: "ladder"},
		{Pattern: `^No agent is proved the strongest as p1: .* is not proved stronger than `, True: "equal sides", False: "sides"},
		{Pattern: `^There is a cycle, which no ratings can show: `, True: "ring", False: "twins"},
		{Pattern: `^Playing \w+ is worth \d+ \(.*\) Elo over `, True: "ladder", False: "twins"},
		{Pattern: `^Playing `, True: "ladder", False: "crashes"},
		{Pattern: `^Playing `, True: "ladder", False: "sides"},
		{Pattern: `^No side is proved to have an advantage`, True: "twins", False: "ladder"},
		{Pattern: `^The games cannot fix the seats' advantage`, True: "seat decides", False: "ladder"},
		{Pattern: `^One number misleads for `, True: "ring", False: "ladder"},
		{Pattern: `^There is no rating for `, True: "rout", False: "seat decides"},
	}
	// The rest of package ratings' sentences need exact results, and have their cases in study/imported.
	ofRatings := []string{`is the strongest: it is proved to beat every other agent, though `, `^The anchors? `}
	testkit.CheckSentences(t, cases, sentences, slices.Concat(testkit.OverviewSentences, ofRatings)...)
}
