package parse_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
)

func TestRequireBecomesGoalsWhereGamesCanProveIt(t *testing.T) {
	_, q, err := testkit.Load(testkit.Host, "run", study.Source{Path: "test.toml", Text: "game = 'raffle'\ngrid.stall = [0, 1]"})
	if err != nil {
		t.Fatal(err)
	}
	e := q.Experiment
	for text, want := range map[string]struct{ goals, advice string }{
		"end_timeout / games <= 0.2":                       {goals: "end_timeout at most 20%"},
		"0.2 >= END_TIMEOUT/games":                         {goals: "end_timeout at most 20%"},
		"10 < turns_mean < 30 and turns_mean <= 25":        {goals: "turns from 10 to 25"},
		"turns_mean > 0":                                   {goals: "turns at least 0"},
		"wins / games >= 0.2 and win_rate <= 0.3":          {goals: "win_rate from 20% to 30%"},
		"score >= 0.2 and end_timeout == 0":                {"score at least 20%", "such as end_timeout / games <= 0.01"},
		"end_timeout <= 5":                                 {advice: "such as end_timeout / games"},
		"end_timeout / wins <= 0.5":                        {advice: "such as end_timeout / games"},
		"score_low >= 0.2":                                 {advice: "games cannot prove score_low >= 0.2"},
		"score >= 0.2 or turns_mean < 3":                   {advice: "games cannot prove score >= 0.2 or turns_mean < 3"},
		"turns_median >= 12":                               {advice: "such as turns_mean >= 12"},
		"prize_mean < 5":                                   {advice: "declare limits for prize"},
		"stall < 1":                                        {advice: "put it in where"},
		"turns_mean / games < 1 and turns_mean <= 2 * 3.5": {advice: "; and games cannot prove turns_mean <= 2 * 3.5"},
	} {
		r, err := parse.SplitRequire(e, text)
		var goals []string
		for _, g := range goal.Stated(e, r.Goals) {
			goals = append(goals, e.MeasureName(g.Measure)+" "+g.Range())
		}
		if err != nil || strings.Join(goals, "; ") != want.goals || !strings.Contains(r.Advice, want.advice) || (r.Rest == "") != (want.advice == "") {
			t.Errorf("%s gives %q, %+v, %v", text, goals, r, err)
		}
		// What is advised can be proved, once any limits that it asks for are declared.
		if _, example, found := strings.Cut(r.Advice, "such as "); found && !strings.ContainsAny(example, ",;") {
			if mended, err := parse.SplitRequire(e, example); err != nil || mended.Rest != "" {
				t.Errorf("%s is advised, and gives %+v, %v", example, mended, err)
			}
		}
	}
	if r, _ := parse.SplitRequire(e, "turns_mean < 40"); *r.Goals[0].Max >= 40 {
		t.Error("a mean that is always 40 would be proved less than that")
	}
	if _, err := parse.SplitRequire(e, "score > 0.6 and score < 0.4"); err == nil {
		t.Error("an empty range is accepted")
	}
}
